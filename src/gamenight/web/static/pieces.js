// Dice and cards. templates/pieces.html draws the same markup on the server.
import { h, withAttributes } from "./dom.js";

/** @type {Record<string, string>} */
export const SUITS = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace", JK: "joker" };

/** @param {string} rank */
export const rankName = (rank) => RANKS[rank] ?? rank;

/** @param {string} name */
export const cardName = (name) => (name === "JK" ? "joker" : `${rankName(name[0])} of ${SUITS[name[1]]}`);

/** @param {string} id @param {string} [spec] */
export const sprite = (id, spec = "svg") => h(spec, { "aria-hidden": true }, h("use", { href: `#${id}` }));

/** @param {string} name one of those that sprites.html lists */
export const icon = (name) => sprite(`icon-${name}`, "svg.icon");

/** @param {string} name */
function drawCard(name) {
  const [rank, suit] = name === "JK" ? ["Jkr", name] : [name[0].replace("T", "10"), name[1]];
  return h(
    `span.card.suit-${suit}`,
    { role: "img", "aria-label": cardName(name), "data-rank": rank },
    h("b", null, rank),
    h(
      "svg",
      { "aria-hidden": true },
      h("use.sign", { href: `#sign-${suit}` }),
      h("use.face", { href: `#face-${name}` }),
    ),
  );
}

/** A table draws dozens of cards on every tap, and copying one is quicker than building it. @type {Record<string, HTMLElement>} */
const DECK = {};

/** @param {string} name @param {Record<string, unknown>} [attributes] */
export const card = (name, attributes) =>
  withAttributes(/** @type {HTMLElement} */ ((DECK[name] ??= drawCard(name)).cloneNode(true)), attributes);

export const cardBack = () => h("span.card.back");

/** @param {number} face @param {Record<string, unknown>} [attributes] */
export const die = (face, attributes) =>
  h("svg.die", { role: "img", "aria-label": face, ...attributes }, h("use", { href: `#die-${face}` }));
