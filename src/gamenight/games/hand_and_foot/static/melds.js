// Melds and books on the table. The board's layout spreads a meld's cards, or squares them under a count.
import { h } from "../../../web/static/dom.js";
import { card } from "../../../web/static/pieces.js";
import { count, listing } from "../../../web/static/words.js";
import { tap } from "../../../play/static/table/render.js";
import { byRank, CONSTANTS, isBook, isWild, plural, WILDS } from "./cards.js";
import { added, spots } from "./staging.js";
import { couldGoOn, tapBooks, tapMeld, tapNewMeld } from "./taps.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */

/** @param {string} rank @param {string[]} cards */
const meldLabel = (rank, cards) =>
  `Meld of ${cards.length} ${plural(rank)}${rank === WILDS ? "" : `, ${count(cards.filter(isWild).length, "wild")}`}`;

/** Wilds lie underneath, so that the rank shows when it is squared. @param {string[]} cards @param {string} from */
export function laidCards(cards, from = "") {
  const wilds = cards.filter(isWild);
  const order = [...wilds, ...cards.filter((name) => !isWild(name))];
  return h(
    "span.laid",
    { key: "laid", "aria-hidden": true },
    order.map((name, at) =>
      card(name, {
        key: `${name} ${order.slice(0, at).filter((twin) => twin === name).length}`,
        "data-from": from || null,
        class: { top: at === order.length - 1 },
      }),
    ),
    h("span.many", null, `×${cards.length}`),
    wilds.length > 0 &&
      wilds.length < cards.length &&
      h(
        "span.wilds",
        null,
        wilds.map(() => h("i")),
      ),
  );
}

/** @param {string[]} cards */
const placedCards = (cards) =>
  cards.length > 0 &&
  h(
    "span.placed",
    { key: "placed", "aria-hidden": true },
    cards.map((name, at) => card(name, { key: `${at} ${name}`, "data-from": "hand" })),
  );

/** @param {HandAndFoot} table @param {import("./staging.js").Spot} spot @param {number} nth of its rank @param {string} from */
function ownMeld(table, spot, nth, from) {
  const placed = added(table.view, spot.placement);
  const all = [...spot.laid, ...placed];
  return h(
    "button.piece.meld",
    {
      key: `${spot.rank} ${nth}`,
      "data-rank": spot.rank,
      "data-spot": placed.length > 0 && "placed",
      "aria-label": `${meldLabel(spot.rank, all)}${placed.length ? `, ${placed.length} not laid down yet` : ""}`,
      class: {
        wanted:
          couldGoOn(table, spot.rank) &&
          all.length < CONSTANTS.book &&
          table.selection.suggested !== "discard",
      },
      onclick: tap(() => tapMeld(table, spot)),
    },
    spot.laid.length > 0 && laidCards(spot.laid, from),
    placedCards(placed),
  );
}

/** Books of a kind are squared into one stack: red for clean, black for dirty. @param {Server.HandAndFootView} view @param {number} team @param {HandAndFoot} [table] if cards can be added to them */
function bookStacks({ melds, meld_kinds }, team, table) {
  const placed =
    table?.selection.placed
      .filter(({ onBook }) => onBook)
      .flatMap((placement) => added(table.view, placement)) ?? [];
  const stacks = ["clean", "sevens", "dirty", "wild"].flatMap((kind) => {
    const books = melds[team].filter((meld, at) => isBook(meld) && meld_kinds[team][at] === kind);
    const label = `${count(books.length, `${kind} book`)}: ${listing(books.map(({ rank }) => plural(rank)))}`;
    const attributes = {
      key: `${kind} ${books.length}`,
      role: "img",
      "aria-label": label,
      class: { deep: books.length > 1 },
    };
    return books.length
      ? [
          h(
            `span.books.${kind}`,
            attributes,
            h("b", null, books.length),
            h("small", null, kind === "sevens" ? "7s" : kind),
          ),
        ]
      : [];
  });
  if (!table || !stacks.length) return h("span.book-stacks", { key: "books" }, stacks);
  return h(
    "button.piece.book-stacks",
    { key: "books", onclick: tap(() => tapBooks(table)) },
    stacks,
    placedCards(placed),
  );
}

/** @param {Server.HandAndFootView} view @param {number} team @param {string} from */
export const othersMelds = (view, team, from) =>
  h(
    "div.melds",
    null,
    h(
      "div.open-melds",
      null,
      view.melds[team]
        .filter((meld) => !isBook(meld))
        .sort((one, other) => byRank(one.rank, other.rank))
        .map(({ rank, cards }) =>
          h(
            "span.meld",
            { key: rank, role: "img", "aria-label": meldLabel(rank, cards) },
            laidCards(cards, from),
          ),
        ),
    ),
    bookStacks(view, team),
  );

/** @param {HandAndFoot} table @param {number} team @param {string} from */
export function ownMelds(table, team, from) {
  const open = spots(table).sort((one, other) => byRank(one.rank, other.rank));
  const { picked } = table.selection;
  const starts =
    picked.length >= CONSTANTS.smallest_meld && !open.some((spot) => couldGoOn(table, spot.rank));
  return h(
    "div.melds",
    null,
    h(
      "div.open-melds",
      null,
      h(
        "button.new-meld",
        { key: "new", class: { wanted: starts }, onclick: tap(() => tapNewMeld(table)) },
        "New meld",
      ),
      open.map((spot, at) =>
        ownMeld(table, spot, at - open.findIndex(({ rank }) => rank === spot.rank), from),
      ),
    ),
    bookStacks(table.view, team, table.view.options.add_to_books ? table : undefined),
  );
}
