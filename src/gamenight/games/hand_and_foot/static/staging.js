// Cards that are picked in the hand, or placed on the table but not yet laid down.
// The server judges them, through verdict.js. This only keeps them where they were put, and writes that as a move.
import { sum, without } from "../../../web/static/words.js";
import { CONSTANTS, heldCards, idsFor, isBook, isWild, nameOf, openMeld, ownMelds, rankOf } from "./cards.js";

/**
 * The cards placed on one meld. The first of a rank joins the team's open meld, and any later one starts anew.
 * `take` is how many of its cards take the pile, whose top card joins them.
 * @typedef {{rank: string, cards: string[], take?: number, onBook?: boolean}} Placement
 * @typedef {{picked: string[], placed: Placement[], suggested: string}} Staged `suggested` is a hint's first word
 * @typedef {Table<Server.HandAndFootView, Staged>} HandAndFoot
 * @typedef {{rank: string, laid: string[], placement?: Placement}} Spot a meld as this player sees it
 */

/** @returns {Staged} */
export const emptySelection = () => ({ picked: [], placed: [], suggested: "" });

/** @param {Staged} staged */
export const clear = (staged) => Object.assign(staged, emptySelection());

/** @param {Staged} staged */
export const placedCards = ({ placed }) => placed.flatMap(({ cards }) => cards);

/** @param {Staged} staged */
export const isTaking = ({ placed }) => placed.some(({ take }) => take !== undefined);

/** @param {HandAndFoot} table */
export const cardsInHand = ({ view, selection }) => without(heldCards(view), placedCards(selection));

/** What a placement adds to its meld, by name. @param {Server.HandAndFootView} view @param {Placement} [placement] */
export const added = ({ top }, placement) => [
  ...(top && placement?.take !== undefined ? [top] : []),
  ...(placement?.cards ?? []).map(nameOf),
];

/** The team's open melds, and the new ones, each with what has been placed on it. @param {HandAndFoot} table */
export function spots({ view, selection }) {
  /** @type {Spot[]} */
  const melds = ownMelds(view).flatMap((meld) =>
    isBook(meld) ? [] : [{ rank: meld.rank, laid: meld.cards }],
  );
  for (const placement of selection.placed.filter(({ onBook }) => !onBook)) {
    const open = melds.find((spot) => spot.rank === placement.rank && !spot.placement);
    if (open) open.placement = placement;
    else melds.push({ rank: placement.rank, laid: [], placement });
  }
  return melds;
}

/** @param {Server.HandAndFootView} view @param {Spot} spot */
export const cardsOn = (view, { laid, placement }) => [...laid, ...added(view, placement)];

/** The meld of this rank that has room, or else a new one. @param {HandAndFoot} table @param {string} rank @returns {Spot} */
export const spotFor = (table, rank) =>
  spots(table).find((spot) => spot.rank === rank && cardsOn(table.view, spot).length < CONSTANTS.book) ?? {
    rank,
    laid: [],
  };

/** Those of these cards that a meld has room for, naturals first. @param {HandAndFoot} table @param {Spot} spot @param {string[]} ids */
export const fitting = ({ view }, spot, ids) =>
  [...ids.filter((id) => !isWild(id)), ...ids.filter(isWild)].slice(
    0,
    Math.max(0, CONSTANTS.book - cardsOn(view, spot).length),
  );

/** Any cards that would overfill the meld stay picked. @param {HandAndFoot} table @param {Spot} spot @param {string[]} ids */
export function place(table, spot, ids) {
  const { selection } = table;
  const going = fitting(table, spot, ids);
  if (spot.placement) spot.placement.cards.push(...going);
  else if (going.length) selection.placed.push({ rank: spot.rank, cards: going });
  selection.picked = without(selection.picked, going);
}

/** One at a time, since three together would start a new meld. @param {HandAndFoot} table @param {string[]} ids */
export function placeOnBooks({ selection }, ids) {
  selection.placed.push(...ids.map((id) => ({ rank: rankOf(id), cards: [id], onBook: true })));
  selection.picked = without(selection.picked, ids);
}

/** The last card placed goes back to the hand. @param {Staged} staged @param {Placement} placement */
export function takeBack(staged, placement) {
  // A later meld of this rank could begin only because this one was full.
  const later = staged.placed
    .slice(staged.placed.indexOf(placement) + 1)
    .filter(({ rank, onBook }) => rank === placement.rank && !onBook);
  const emptied = placement.cards.length <= (placement.take ?? 1);
  placement.cards.pop();
  staged.placed = without(staged.placed, emptied ? [...later, placement] : later);
}

/**
 * Stage the pile's top card with these cards. Others of its rank that were placed or picked follow them, or start
 * a new meld if it is full. Returns those that can do neither. @param {HandAndFoot} table @param {string[]} names
 */
export function beginTake(table, names) {
  const { view, selection } = table;
  const rank = rankOf(view.top ?? "");
  const waiting = [
    ...selection.placed.flatMap((placement) => (placement.rank === rank ? placement.cards : [])),
    ...selection.picked.filter((id) => rankOf(id) === rank),
  ];
  selection.placed = selection.placed.filter((placement) => placement.rank !== rank);
  const free = () => idsFor(names, [...waiting, ...cardsInHand(table)]);
  if (free().length < names.length) selection.placed = [];
  const cards = free();
  selection.placed.unshift({ rank, cards, take: cards.length });
  selection.picked = without(waiting, cards);
  if (spotFor(table, rank).placement) place(table, spotFor(table, rank), selection.picked);
  if (selection.picked.length >= CONSTANTS.smallest_meld)
    place(table, spotFor(table, rank), selection.picked);
  return selection.picked.splice(0);
}

/** @param {HandAndFoot} table */
export const worth = ({ view, selection }) =>
  sum(selection.placed.flatMap((placement) => added(view, placement)).map((name) => CONSTANTS.points[name]));

/** @param {Staged} staged */
export function asMove(staged) {
  // A take comes first, then cards for books, which would join any new meld of their rank if that came before.
  const order = (/** @type {Placement} */ { take, onBook }) => (take !== undefined ? 0 : onBook ? 1 : 2);
  const groups = [...staged.placed]
    .sort((one, other) => order(one) - order(other))
    .map(({ rank, cards }) => [`${rank}:`, ...cards.map(nameOf)].join(" "));
  return `${isTaking(staged) ? "take" : "meld"} ${groups.join(" / ")}`;
}

/** The groups of a meld or a take. @param {string[]} words all but its first */
export const groupsOf = (words) =>
  words
    .join(" ")
    .split(" / ")
    .map((group) => ({ rank: group[0], names: group.split(" ").slice(1) }));

/** Show a hinted move as if the player had placed it. @param {HandAndFoot} table @param {string} move */
export function stageMove(table, move) {
  const { view, selection } = table;
  const [verb, ...words] = move.split(" ");
  clear(selection);
  selection.suggested = verb;
  if (verb === "discard") selection.picked = idsFor(words, cardsInHand(table));
  if (verb !== "meld" && verb !== "take") return;
  groupsOf(words).forEach(({ rank, names }, at) => {
    const cards = idsFor(names, cardsInHand(table));
    const spot = spotFor(table, rank);
    if (verb === "take" && at === 0) selection.placed.push({ rank, cards, take: Math.min(2, cards.length) });
    else if (!cardsOn(view, spot).length && cards.length < CONSTANTS.smallest_meld)
      placeOnBooks(table, cards);
    else if (spot.placement) spot.placement.cards.push(...cards);
    else selection.placed.push({ rank, cards });
  });
}

/** What was staged while waiting outlasts others' moves and the draw, and is judged afresh. @param {HandAndFoot} before @param {HandAndFoot} now */
export function keepsSelection({ view: was, selection }, { view }) {
  // A card for a book would join a meld that a partner has just begun, so it is shown there.
  for (const { rank, cards } of selection.placed.filter(
    ({ rank, onBook }) => onBook && openMeld(view, rank),
  )) {
    selection.placed = selection.placed.filter((other) => other.cards !== cards);
    const earlier = selection.placed.find((other) => other.rank === rank && !other.onBook);
    if (earlier) earlier.cards.push(...cards);
    else selection.placed.push({ rank, cards });
  }
  const played = was.turn === was.seat && (was.phase === "play" || isTaking(selection));
  return was.round === view.round && !played && !without(was.hand, view.hand).length;
}
