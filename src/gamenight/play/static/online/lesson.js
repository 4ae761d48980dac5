// Tables that do not count. A lesson has words and marks on what to tap, and the server keeps to its script.
// A practice table plays on from a move of a finished game.
import { confetti } from "../../../web/static/confetti.js";
import { h } from "../../../web/static/dom.js";
import { currentNote, note } from "../table/notes.js";
import { open } from "../table/overlay.js";
import { brief, latestNews } from "./game_log.js";
import { unreadRound } from "./round_end.js";
import { state } from "./state.js";

/** @param {Server.LessonStatus} lesson */
const differences = ({ differences, rules_name }) => [
  h(
    "p",
    null,
    "The lesson goes by the rules that this game comes with. Yours, ",
    h("bdi", null, `“${rules_name}”`),
    ", differ:",
  ),
  h(
    "ul",
    null,
    differences.map(({ title, taught, own }) =>
      h("li", null, `${title}: `, h("b", null, own), h("span.muted", null, ` (not ${taught})`)),
    ),
  ),
];

/** @param {Update} update */
const sendsToHint = ({ lesson, hints }) => Boolean(lesson?.by_hint && hints);

/** A nudge or a hint takes its place, since a phone has room for only one. @param {Update} update @param {Table<View>} table */
export function lessonNote(update, table) {
  const { lesson } = update;
  if (!lesson || currentNote()) return null;
  const asking = lesson.moves.length > 0 && !unreadRound();
  const step = Math.max(1, lesson.done + Number(asking));
  const compare = () => open("Your rules differ", () => differences(lesson));
  return h(
    "div.note.notice.lesson-step",
    { key: "lesson", role: "status", vars: { done: lesson.done / lesson.steps } },
    lesson.differences.length > 0 && h("button", { onclick: compare }, "Your rules differ"),
    h(
      "p",
      null,
      h("span.step", null, `Step ${step} of ${lesson.steps}`),
      " ",
      asking
        ? [lesson.idea, " ", h("b", null, sendsToHint(update) ? "Tap Hint." : lesson.do)]
        : [
            lesson.meanwhile,
            !unreadRound() && h("span.just-now", null, " ", brief(latestNews(state.game, table))),
          ],
    ),
  );
}

/** @param {Update} update @param {Table<View>} table @param {string[]} moves */
function nextTaps(update, table, moves) {
  if (unreadRound()) return [".dock button"];
  if (!moves.length) return [];
  const taps = state.game.nextTaps(table, moves);
  const untouched = JSON.stringify(table.selection) === JSON.stringify(state.game.emptySelection());
  return sendsToHint(update) && untouched ? ['.bar [data-key="Hint"]'] : taps;
}

/** @param {Element} frame just drawn, and not yet on the page @param {Update} update @param {Table<View>} table */
export function markNextTaps(frame, update, table) {
  if (!update.lesson) return;
  // Whatever else invites a tap would compete with the marks.
  frame
    .querySelectorAll(".wanted, .dock .primary")
    .forEach((other) => other.classList.remove("wanted", "primary"));
  for (const selector of nextTaps(update, table, update.lesson.moves)) {
    const control = frame.querySelector(selector);
    control?.classList.add("marked");
    control?.classList.toggle("primary", control.matches(".actions *"));
    control?.setAttribute("aria-description", "Tap this next");
  }
}

/** @param {Server.LessonStatus} lesson */
export const lessonEnd = (lesson) => [
  confetti(),
  h(
    "div.panel.stack.learned",
    null,
    h("h3", null, "What you learned"),
    h(
      "ul",
      null,
      lesson.learned.map((line) => h("li", null, line)),
    ),
    lesson.differences.length > 0 && differences(lesson),
  ),
];

/** Until the first move of a practice table. @param {Update} update @param {Table<View>} table */
export const practiceNote = ({ practice, practice_begun }, { you, names }) =>
  practice &&
  !practice_begun &&
  you !== null &&
  !currentNote() &&
  note(
    "hint",
    `You have ${names[you]}’s seat at move ${practice.move}, against bots. This game does not count.`,
  );

/** Says that a table does not count. @param {Update} update @param {string} words */
export function labeled({ practice, learning, lesson, finished }, words) {
  const label = practice ? "Practice" : learning && (finished || !lesson) && "Lesson";
  return label ? [label, words.replace(/^Your /, "your ")].filter(Boolean).join(": ") : words;
}
