// The whole score sheet, on which any box or name can be tapped and fixed.
import { h } from "../../../web/static/dom.js";
import { padPlayers } from "../../../web/static/players.js";
import { number } from "../../../web/static/words.js";
import { screenKind } from "../table/page.js";
import { isItemized, line, partLines, sideBySide } from "../table/sheet.js";
import { boxButton, boxOf, removeButton, sideName } from "./boxes.js";
import { openSide } from "./players.js";
import { sidesAtTable } from "./scores.js";
import { openPanel, redoButton } from "./sending.js";

/** @param {Pad<unknown>} pad @param {() => void} [afterSaving] */
export function sheetOfBoxes(pad, afterSaving) {
  const sides = [...new Set([...sidesAtTable(pad), ...pad.sheet.sides.keys()])];
  const rows = pad.grid.map(({ label, cells }, row) => {
    const parts = sides.map((side) => cells[side]?.score?.parts ?? []);
    const boxes = sides.map((side) => boxButton(pad, row, side, afterSaving));
    return [line("tr", label, boxes), isItemized(parts) && partLines(parts)];
  });
  const totals = sides.map((side) => number(pad.scores[pad.sheet.sides[side][0]]));
  const others = pad.lines.filter(({ slot }) => !boxOf(pad, slot));
  return [
    h("p.how", null, "Tap a score or a name to change it."),
    h(
      "div.boxes",
      { class: { few: sides.length <= (screenKind() === "large" ? 8 : 4) } },
      sideBySide(
        sides.map((side) => pad.sheet.sides[side]),
        padPlayers(pad),
        pad.grid[0]?.label.length > 3 ? 7 : 5,
        [h("tbody", null, rows), h("tfoot", null, line("tr", "Total", totals))],
        (names, at) =>
          h(
            "button",
            { "aria-label": sideName(pad, sides[at]), onclick: () => openSide(pad, sides[at]) },
            names,
          ),
      ),
    ),
    others.map(({ slot, text }) =>
      h(
        "div.other-entry",
        { key: slot, role: "group", "aria-label": text },
        h(
          "span.grow",
          null,
          text,
          pad.faults.some((fault) => fault.slot === slot && !fault.counts) && " (does not count)",
        ),
        removeButton(pad, slot, "Remove"),
      ),
    ),
  ];
}

export function openSheet() {
  openPanel(
    "Score sheet",
    (pad) => [
      sheetOfBoxes(pad, openSheet),
      pad.redo &&
        h("div.other-entry", null, h("span.grow", null, `Undone: ${pad.redo.text}`), redoButton(pad)),
    ],
    openSheet,
  );
  // Most slips are in the latest rounds.
  document.querySelector(".overlay tfoot th")?.scrollIntoView({ block: "nearest" });
}
