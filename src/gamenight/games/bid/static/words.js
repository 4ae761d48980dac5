// What the table and the scorepad both say.
import { count, sum } from "../../../web/static/words.js";

/** @param {(number | null)[]} bids @param {number} cards */
export const bidsSoFar = (bids, cards) =>
  bids.every((bid) => bid === null)
    ? "No bids yet"
    : `${sum(bids.map(Number))} of ${count(cards, "trick")} bid`;
