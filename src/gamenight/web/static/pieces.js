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

/** @param {string} id @param {string} [spec] */
export const sprite = (id, spec = "svg") => h(spec, { "aria-hidden": true }, h("use", { href: `#${id}` }));

/** @param {string} name one of those that sprites.html lists */
export const icon = (name) => sprite(`icon-${name}`, "svg.icon");

/** A table draws some hundreds of cards on every tap, and copying one is quicker than building it. @type {Map<string, HTMLElement>} */
const FACES = new Map();

/** @param {string} name @param {Record<string, unknown>} [attributes] */
export function card(name, attributes) {
  const [rank, suit] = name === "JK" ? ["Jkr", name] : [name[0].replace("T", "10"), name[1]];
  const face =
    FACES.get(name) ??
    h(
      "span",
      null,
      h("b", null, rank),
      sprite(`sign-${suit}`, "svg.sign"),
      sprite(`face-${name}`, "svg.face"),
    );
  FACES.set(name, face);
  return h(
    `span.card.suit-${suit}`,
    { role: "img", "aria-label": cardName(name), "data-rank": rank, ...attributes },
    [...face.cloneNode(true).childNodes],
  );
}

export const cardBack = () => h("span.card.back");

/** @param {number} face @param {Record<string, unknown>} [attributes] */
export const die = (face, attributes) =>
  h("svg.die", { role: "img", "aria-label": face, ...attributes }, h("use", { href: `#die-${face}` }));
