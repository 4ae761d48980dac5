// Melds on the table. Each is one card over seven marks: white for naturals, gold if only placed, purple for wilds.
import { h } from "../../../web/static/dom.js";
import { card, icon } from "../../../web/static/pieces.js";
import { count, last } from "../../../web/static/words.js";
import { tap } from "../../../play/static/table/render.js";
import { byRank, CONSTANTS, isBook, isWild, plural, WILDS } from "./cards.js";
import { added, spots } from "./staging.js";
import { couldGoOn, tapBooks, tapMeld, tapNewMeld } from "./taps.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */

/** @param {string[]} cards */
const naturals = (cards) => cards.filter((name) => !isWild(name));

/** @param {string} rank @param {string[]} cards */
const meldLabel = (rank, cards) =>
  `Meld of ${cards.length} ${plural(rank)}${rank === WILDS ? "" : `, ${count(cards.filter(isWild).length, "wild")}`}`;

/** A new top card glides in from `from` whenever the meld grows. @param {string[]} laid @param {string[]} placed @param {string | false} from */
function face(laid, placed, from) {
  const all = [...laid, ...placed];
  const vars = { laid: naturals(laid).length, naturals: naturals(all).length, all: all.length };
  return [
    card(last(naturals(all)) ?? all[0], { key: all.length, "aria-hidden": true, "data-from": from }),
    h("span.marks", { key: `marks ${all.length}`, vars, "data-shown": placed.length > 0 && "" }),
  ];
}

/** @param {HandAndFoot} table @param {import("./staging.js").Spot} spot @param {number} nth of its rank @param {string | false} from */
function ownMeld(table, spot, nth, from) {
  const placed = added(table.view, spot.placement);
  const all = [...spot.laid, ...placed];
  const invites = couldGoOn(table, spot.rank) && table.selection.suggested !== "discard";
  return h(
    "button.piece.meld",
    {
      key: `${spot.rank} ${nth}`,
      "data-rank": spot.rank,
      "data-spot": placed.length > 0 && "placed",
      "aria-label": `${meldLabel(spot.rank, all)}${placed.length ? `, ${placed.length} not laid down yet` : ""}`,
      class: { placed: placed.length, wanted: invites && all.length < CONSTANTS.book },
      onclick: tap(() => tapMeld(table, spot)),
    },
    face(spot.laid, placed, placed.length ? (spot.placement?.take === undefined ? "hand" : "pile") : from),
  );
}

/** @param {Server.Group[]} melds @param {string | false} from */
export const laidMelds = (melds, from) =>
  h(
    "div.melds",
    null,
    [...melds]
      .sort((one, other) => byRank(one.rank, other.rank))
      .map(({ rank, cards }) =>
        h(
          "span.meld",
          { key: rank, role: "img", "aria-label": meldLabel(rank, cards) },
          face(cards, [], from),
        ),
      ),
  );

/** @param {HandAndFoot} table @param {number} team @param {string | false} from */
export function ownMelds(table, team, from) {
  const { view, selection } = table;
  const open = spots(table).sort((one, other) => byRank(one.rank, other.rank));
  const starts =
    selection.picked.length >= CONSTANTS.smallest_meld && !open.some((spot) => couldGoOn(table, spot.rank));
  const onBooks = selection.placed.filter(({ onBook }) => onBook).length;
  return h(
    "div.melds",
    null,
    h(
      "button.new-meld",
      { key: "new", class: { wanted: starts }, onclick: tap(() => tapNewMeld(table)) },
      icon("plus"),
      "New meld",
    ),
    open.map((spot, at) => ownMeld(table, spot, at - open.findIndex(({ rank }) => rank === spot.rank), from)),
    view.options.add_to_books &&
      view.melds[team].some(isBook) &&
      h(
        "button.to-books",
        { key: "books", class: { placed: onBooks }, onclick: tap(() => tapBooks(table)) },
        onBooks ? `${onBooks} on books` : "Add to books",
      ),
  );
}
