// The taps that lead to a lesson's move, from whatever has been picked or placed.
import { without } from "../../../web/static/words.js";
import { idsFor, nameOf, rankOf } from "./cards.js";
import { cardsInHand, cardsOn, groupsOf, isTaking, placedCards, spotFor } from "./staging.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */

const PILE = '[data-spot="pile"]';
const PUT_BACK = ".put-back";

/** The cards still to pick, or the way back if a wrong one is picked. @param {HandAndFoot} table @param {string[]} names */
function toPick(table, names) {
  const { picked } = table.selection;
  const wanted = idsFor(names, [...picked, ...cardsInHand(table)]);
  if (without(picked, wanted).length) return [PUT_BACK];
  return without(wanted, picked).map(
    (id) => `.fan > :is([data-key="${id}"], .deep[data-rank="${rankOf(id)}"])`,
  );
}

/** @param {HandAndFoot} table @param {string[]} moves */
export function nextTaps(table, [move]) {
  const { view, selection } = table;
  const [verb, ...words] = move.split(" ");
  if (verb === "draw") return [selection.placed.length ? PUT_BACK : '[data-spot="stock"]'];
  if (verb === "discard") {
    const cards = selection.placed.length ? [PUT_BACK] : toPick(table, words);
    return cards.length ? cards : [PILE];
  }
  const groups = groupsOf(words);
  const isAsked = (/** @type {import("./staging.js").Placement} */ { rank, cards }) =>
    idsFor(groups.find((group) => group.rank === rank)?.names ?? [], cards).length === cards.length;
  if (!selection.placed.every(isAsked)) return [PUT_BACK];
  if (verb === "take" && !isTaking(selection)) return [PILE];
  const left = groups.flatMap(({ names }) => names);
  for (const id of placedCards(selection)) left.splice(left.indexOf(nameOf(id)), 1);
  if (!left.length) return [".actions > :last-child"];
  const cards = toPick(table, left);
  if (cards.length) return cards;
  const spot = spotFor(table, groups[0].rank);
  return [
    groups.length === 1 && cardsOn(view, spot).length ? `button.meld[data-rank="${spot.rank}"]` : ".new-meld",
  ];
}
