// The score sheet. Its names stay in place as it scrolls, and stand on end where columns are narrow.
import { h } from "../../../web/static/dom.js";
import { player } from "../../../web/static/players.js";
import { last, number } from "../../../web/static/words.js";
import { screenKind } from "./page.js";

/** @typedef {import("../../../web/static/players.js").Player} Player */

/** In em: a digit, or a letter of a name, in a wide font. */
const LETTER = 0.66;

/**
 * A table with a column for each side.
 * @param {number[][]} sides @param {Player[]} players @param {number} labelWidth in letters @param {Child} body
 * @param {(names: HTMLElement, side: number) => Child} [heading] wraps a side's names
 */
export function sideBySide(sides, players, labelWidth, body, heading = (names) => names) {
  const width = screenKind() === "tv" ? innerWidth / 2.5 : Math.min(innerWidth, 720) - 44;
  const column = (width - labelWidth * LETTER * 13) / sides.length;
  const longest = Math.min(13, Math.max(...players.map(({ name }) => [...name].length)));
  const narrow = column < (longest * LETTER + 2) * 13;
  const names = sides.map((seats, side) =>
    h(
      "th",
      { scope: "col" },
      heading(
        h(
          "div.names",
          null,
          seats.map((seat) => player(players[seat])),
        ),
        side,
      ),
    ),
  );
  return h(
    "table.sheet",
    { class: { narrow }, vars: { column: `${column}px` } },
    h("thead", null, h("tr", null, h("td"), names)),
    body,
  );
}

/** @param {string} spec @param {Child} label @param {Child[]} cells */
export const line = (spec, label, cells) =>
  h(
    spec,
    null,
    h("th", { scope: "row" }, label),
    cells.map((cell) => h("td", null, cell)),
  );

/** A lone part, like a third farkle's cost, is told by its cell's note. @param {Server.ScorePart[][]} parts for each side */
export const isItemized = (parts) => parts.every((own) => own.length > 1);

/** A round's items, leaving out those that nobody scored. @param {Server.ScorePart[][]} parts for each side */
export const partLines = (parts) =>
  parts[0].map(
    ({ label }, at) =>
      parts.some((own) => own[at].points) &&
      line(
        "tr.part",
        label,
        parts.map(({ [at]: { points, many } }) =>
          points ? [many && h("small.many", null, `(${many}) `), number(points)] : "–",
        ),
      ),
  );

/** One round, item by item. @param {number[][]} sides @param {Player[]} players @param {{parts: Server.ScorePart[], points: number}[]} scores @param {number[]} totals */
export const itemizedRound = (sides, players, scores, totals) =>
  sideBySide(sides, players, 7, [
    h("tbody", null, partLines(scores.map(({ parts }) => parts))),
    h(
      "tfoot",
      null,
      line(
        "tr",
        "Round",
        scores.map(({ points }) => number(points)),
      ),
      line("tr", "Total", totals.map(number)),
    ),
  ]);

/** One round with a line for each side, for when they would not fit side by side. @param {number[][]} sides @param {Player[]} players @param {{points: number}[]} scores @param {number[]} totals */
export const briefRound = (sides, players, scores, totals) =>
  h(
    "table.sheet.brief",
    null,
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        h("td"),
        ["Round", "Total"].map((title) => h("th", { scope: "col" }, title)),
      ),
    ),
    h(
      "tbody",
      null,
      sides.map((seats, side) =>
        line(
          "tr",
          seats.map((seat) => player(players[seat])),
          [number(scores[side].points), h("b", null, number(totals[side]))],
        ),
      ),
    ),
  );

/** @param {Server.SheetRow} row */
function rowLines({ label, cells }) {
  const parts = cells.map((cell) => cell?.parts ?? []);
  const itemized = isItemized(parts);
  const written = cells.map(
    (cell) =>
      cell && [
        number(cell.points),
        !itemized &&
          cell.note && [h("small.note-long", null, cell.note), h("small.note-short", null, cell.short_note)],
      ],
  );
  return [line(itemized ? "tr.round" : "tr", label, written), itemized && partLines(parts)];
}

/** @param {Server.Sheet} sheet @param {Player[]} players */
export function scoreSheet({ sides, rows }, players) {
  if (!rows.length) return h("p.muted", null, "Nothing has been scored yet.");
  const totals = sides.map((_, side) => last(rows.filter((row) => row.cells[side]))?.cells[side]?.total ?? 0);
  return sideBySide(sides, players, rows[0].cells[0]?.parts.length ? 7 : 5, [
    h("tbody", null, rows.map(rowLines)),
    h("tfoot", null, line("tr", "Total", totals.map(number))),
  ]);
}
