// Dice and cards. templates/pieces.html draws the same markup on the server.
import { h } from "./dom.js";

/** @type {Record<string, string>} */
export const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace", JK: "joker" };

/** @param {string} rank */
export const rankName = (rank) => RANKS[rank] ?? rank;

/** @param {string} name */
export const cardName = (name) => (name === "JK" ? "joker" : `${rankName(name[0])} of ${SUITS[name[1]]}`);

/** @param {string} id */
export const sprite = (id) => h("svg", { "aria-hidden": true }, h("use", { href: `#${id}` }));

/** @param {string} name @param {Record<string, unknown>} [attributes] */
export function card(name, attributes) {
  const suit = name === "JK" ? name : name[1];
  return h(
    `span.card.suit-${suit}`,
    { role: "img", "aria-label": cardName(name), ...attributes },
    h("b", null, name === "JK" ? "Jkr" : name[0].replace("T", "10")),
    sprite(`suit-${suit}`),
  );
}

export const cardBack = () => h("span.card.back");

/** @param {number} face @param {Record<string, unknown>} [attributes] */
export const die = (face, attributes) =>
  h("svg.die", { role: "img", "aria-label": face, ...attributes }, h("use", { href: `#die-${face}` }));

/** A name, with what there is to know about who is behind it. @param {Server.SeatStatus} seat */
export function player(seat) {
  const note = seat.bot ? (seat.person ? "stand-in" : "bot") : seat.person && !seat.present ? "away" : "";
  return h("span.player", null, h("bdi", null, seat.name), note && h("small", null, note));
}
