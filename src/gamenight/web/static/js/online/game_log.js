// Catching up: the score sheet, and what happened in plain words.
import { h } from "../dom.js";
import { getStory } from "../api.js";
import { explain } from "../notes.js";
import { open } from "../overlay.js";
import { scoreSheet } from "../sheet.js";
import { tap } from "../render.js";
import { state } from "./state.js";

/** @param {Server.ToldMove[]} plays @param {Server.Notice[]} notices @param {number[]} mine */
function log(plays, notices, mine) {
  const lines = [
    ...plays.flatMap(({ number, events }) => events.map(({ text }) => ({ at: number, text }))),
    ...notices.map(({ after, text }) => ({ at: after + 0.5, text })),
  ].sort((a, b) => a.at - b.at);
  // A turn that is under way does not count as the last one.
  const own = plays.map(({ seat }) => seat !== null && mine.includes(seat));
  const since = plays[own.lastIndexOf(true, own.lastIndexOf(false))]?.number ?? 0;
  /** @param {typeof lines} some */
  const list = (some) =>
    h(
      "ul.log",
      null,
      some.map(({ text }) => h("li", null, text)),
    );
  const [recent, earlier] = [lines.filter(({ at }) => at > since), lines.filter(({ at }) => at <= since)];
  return [
    h("h3", null, since ? "Since your last turn" : "So far"),
    recent.length ? list(recent) : h("p.muted", null, "Nothing yet."),
    earlier.length > 0 && [h("h3", null, "Before that, latest first"), list(earlier.reverse())],
  ];
}

/** @param {Update} update @param {string[]} names */
export async function openGameLog({ mine }, names) {
  const story = await getStory().catch(explain);
  if (!story) return;
  let showSheet = false;
  /** @param {string} label @param {boolean} sheet */
  const tab = (label, sheet) =>
    h("button.chip", { "aria-pressed": sheet === showSheet, onclick: tap(() => (showSheet = sheet)) }, label);
  open("The game so far", () => [
    h("div.row", null, tab("What happened", false), tab("Score sheet", true)),
    showSheet
      ? scoreSheet(story.sheet, names)
      : [
          state.game.recap?.(
            story.plays.flatMap(({ events }) => events),
            names,
          ),
          log(story.plays, story.notices, mine),
        ],
  ]);
}
