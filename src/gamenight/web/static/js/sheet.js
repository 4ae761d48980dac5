import { h } from "./dom.js";
import { last, listing, number } from "./words.js";

/** @param {Server.Sheet} sheet @param {string[]} names */
export function scoreSheet({ sides, rows }, names) {
  if (!rows.length) return h("p.muted", null, "Nothing has been scored yet.");
  const totals = sides.map((_, side) => last(rows.filter((row) => row.cells[side]))?.cells[side]?.total ?? 0);
  const lines = rows.map(({ label, cells }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, label),
      cells.map((cell) =>
        h("td", null, cell && [number(cell.points), cell.note && h("small", null, cell.note)]),
      ),
    ),
  );
  return h(
    "div.scroller.sheet",
    { tabindex: 0, role: "group", "aria-label": "Score sheet" },
    h(
      "table",
      null,
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          h("td"),
          sides.map((seats) => h("th", { scope: "col" }, listing(seats.map((seat) => names[seat])))),
        ),
      ),
      h("tbody", null, lines),
      h(
        "tfoot",
        null,
        h(
          "tr",
          null,
          h("th", { scope: "row" }, "Total"),
          totals.map((total) => h("td", null, number(total))),
        ),
      ),
    ),
  );
}
