// The list of everything written on a scorepad, from which any entry can be corrected.
import { h } from "../dom.js";
import { last } from "../words.js";

/** @param {Pad<unknown>} pad @param {PadUi<unknown, unknown, unknown>} game @param {(slot: string) => void} correct */
export function entries(pad, game, correct) {
  const counted = new Set(["first", "end", ...pad.lines.map(({ slot }) => slot)]);
  const held = Object.keys(pad.slots)
    .filter((slot) => !counted.has(slot))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((slot) => ({ slot, text: game.describe(pad, slot) }));
  const rows = [...pad.lines, ...held].reverse().map(({ slot, text }) => {
    const invalid = slot === pad.snag?.slot;
    return h(
      "li",
      { key: slot },
      h(
        "button",
        { class: { invalid }, onclick: () => correct(slot) },
        h("span.grow", null, text),
        !counted.has(slot) &&
          h("span.tag", { class: { bad: invalid } }, invalid ? "cannot be" : "kept, on hold"),
      ),
    );
  });
  return [
    h(
      "p.muted",
      null,
      last(rows)
        ? "Tap an entry to change it. All that follows is worked out again."
        : "Nothing has been entered yet.",
    ),
    h("ul.entries", null, rows),
    "first" in pad.slots && h("button", { onclick: () => correct("first") }, `Change: ${game.firstQuestion}`),
  ];
}
