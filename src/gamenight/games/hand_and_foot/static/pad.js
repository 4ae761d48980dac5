import { h } from "../../../web/static/dom.js";
import { number } from "../../../web/static/words.js";
import { draftKey, openBox, sideName } from "../../../play/static/pads/boxes.js";
import { isBegun } from "../../../play/static/pads/drafts.js";
import { startPad } from "../../../play/static/pads/start.js";
import { editor } from "./pad_count.js";

/** @typedef {Pad<Server.HandAndFootPadView, Server.TeamCount>} HandAndFootPad */

/** @param {HandAndFootPad} pad @returns {[string, string]} */
const prompt = ({ view: { round, options, starter }, shortNames }) => [
  `Round ${round + 1} of ${options.minimums.length}`,
  `${shortNames[starter]} plays first. Meld ${options.minimums[round]} to open.`,
];

/** @param {HandAndFootPad} pad */
function controls(pad) {
  const { teams, round, rounds } = pad.view;
  const buttons = teams.map((_, side) => {
    const box = { slot: `${round}.${side}`, row: round, side };
    const counted = rounds[round][side];
    const verb = counted
      ? "Change the count for "
      : isBegun(draftKey(box))
        ? "Finish counting for "
        : "Count for ";
    return h(
      counted ? "button" : "button.primary",
      { onclick: () => openBox(box), means: round },
      h("small", null, verb),
      sideName(pad, side),
    );
  });
  return { dock: h("div.count-buttons", { class: { many: teams.length > 3 } }, buttons) };
}

/** @param {HandAndFootPad} before @param {HandAndFootPad} now @returns {Moment | undefined} */
function moment(before, now) {
  const { round, rounds, options } = now.view;
  if (round <= before.view.round) return;
  const out = rounds[round - 1].findIndex((score) => score?.tally.went_out);
  const detail = `${out < 0 ? "Nobody" : sideName(now, out)} went out. Now meld ${options.minimums[round]} to open.`;
  if (round + 1 === options.minimums.length) return { title: "Last round!", detail, mood: "tense" };
  return { title: `Round ${round} is over`, detail, mood: "good" };
}

startPad({
  firstQuestion: "Who plays first?",
  orderSlot: () => "0.order",
  prompt,
  written: ({ points, note }) => [number(points), note.endsWith("went out") && h("small", null, "went out")],
  controls,
  editor,
  moment,
});
