import { h } from "../../../web/static/dom.js";
import { count, range, sum } from "../../../web/static/words.js";

/** @param {(number | null)[]} bids @param {number} cards */
export const bidsSoFar = (bids, cards) =>
  bids.every((bid) => bid === null)
    ? "No bids yet"
    : `${sum(bids.map(Number))} of ${count(cards, "trick")} bid`;

/**
 * The numbers that can be bid, with the dealer's barred one struck out and explained.
 * @param {number} cards @param {number | null} barred @param {(bid: number, attributes: Record<string, unknown>) => Child} button
 */
export function bidChoices(cards, barred, button) {
  const buttons = range(cards + 1).map((bid) =>
    bid === barred
      ? h("button.barred", { disabled: true, "aria-label": `${bid}, barred` }, bid)
      : button(bid, { "aria-label": count(bid, "trick") }),
  );
  return [
    barred !== null &&
      h(
        "p.why-barred",
        null,
        `The dealer may not bid ${barred}: the bids would add up to the ${count(cards, "trick")}.`,
      ),
    h("div.bids", { role: "group", "aria-label": "Bids" }, buttons),
  ];
}
