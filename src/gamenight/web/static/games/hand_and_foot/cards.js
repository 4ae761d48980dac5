import { h } from "../../js/dom.js";
import { card } from "../../js/pieces.js";
import { page } from "../../js/state.js";

/** @type {Server.HandAndFootConstants} */
export const CONSTANTS = JSON.parse(page.constants);

/** @param {string} name */
export const rankOf = (name) => (name === "JK" ? name : name[0]);

/** @param {string} name */
export const isWild = (name) => name === "JK" || name[0] === "2";

/** @param {Server.Group} meld */
export const isBook = (meld) => meld.cards.length >= CONSTANTS.book;

/** @param {Server.HandAndFootView} view */
export const ownMelds = (view) => (view.seat === null ? [] : view.melds[view.seat % view.teams.length]);

/** @param {Server.HandAndFootView} view @param {string} rank */
export const openMeld = (view, rank) => ownMelds(view).find((meld) => meld.rank === rank && !isBook(meld));

/**
 * Cards of one rank, squared up, with how many there are and how many of them are wild.
 * @param {string[]} cards @param {Record<string, unknown>} [attributes]
 */
export function stack(cards, attributes) {
  const naturals = cards.filter((name) => !isWild(name));
  const wilds = naturals.length && cards.length - naturals.length;
  return h(
    "span.stack-of-cards",
    { "aria-hidden": true, class: { deep: cards.length > 1, deeper: cards.length > 2 }, ...attributes },
    card(naturals[0] ?? cards[0]),
    cards.length > 1 && h("span.badge", null, cards.length),
    wilds > 0 && h("span.badge.wilds", null, `★${wilds}`),
  );
}
