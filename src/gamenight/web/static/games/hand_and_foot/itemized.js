import { h } from "../../js/dom.js";
import { number } from "../../js/words.js";

/** One team's round, line by line. @param {string} title @param {Server.TeamScore} score @param {number} [total] */
export function itemized(title, { items, points }, total) {
  /** @param {string} label @param {number} value */
  const row = (label, value) => h("tr", null, h("th", { scope: "row" }, label), h("td", null, number(value)));
  const table = h(
    "table",
    null,
    h("caption", null, title),
    h(
      "tbody",
      null,
      items.map(([label, value]) => row(label, value)),
    ),
    h("tfoot", null, row("This round", points), total !== undefined && row("Game total", total)),
  );
  return h("div.itemized.panel", null, table);
}
