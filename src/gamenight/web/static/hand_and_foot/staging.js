// Cards picked from the hand but not yet played. The server judges them; this only groups and counts.
import { last, sum, without } from "../js/words.js";
import { FACTS, isWild, openMeld, rankOf } from "./cards.js";

/** The last group is where the next wild goes. One with no rank holds wilds that have no meld yet. @type {Group[]} */
let groups = [];
let takingPile = false;

export const staged = () => groups;
export const stagedCards = () => groups.flatMap((group) => group.cards);
export const taking = () => takingPile;

export function clear() {
  [groups, takingPile] = [[], false];
}

/** Make this rank's group the one that wilds go to, and give it any that were waiting. @param {string} rank */
export function aimAt(rank) {
  const joining = groups.filter((group) => group.rank === rank || (!group.rank && rank !== "3"));
  // The order of the taps is kept: it decides which cards close a book and which start the next meld.
  const cards = joining.flatMap((group) => group.cards);
  groups = [...groups.filter((group) => !joining.includes(group) && group.cards.length), { rank, cards }];
}

/** @param {string} name */
export function pick(name) {
  if (!isWild(name)) aimAt(name[0]);
  else if (!groups.length || last(groups)?.rank === "3") aimAt("");
  last(groups)?.cards.push(name);
}

/** @param {Group} group */
export function takeBack(group) {
  group.cards.pop();
  groups = groups.filter((other) => other.cards.length);
}

/** The cards with which the hand could take the pile, or null if it could not. @param {HandAndFootView} view */
export function cardsToTakeWith(view) {
  const { top, hand, frozen, options } = view;
  if (!top || isWild(top) || top[0] === "3") return null;
  const [naturals, wild] = [hand.filter((name) => rankOf(name) === top[0]), hand.find(isWild)];
  if (naturals.length >= 2) return naturals.slice(0, 2);
  if (!frozen && options.take_onto_meld && openMeld(view, top[0])) return [];
  return !frozen && options.take_with_wild && naturals.length && wild ? [naturals[0], wild] : null;
}

/** @param {HandAndFootView} view */
export function beginTake(view) {
  const rank = view.top?.[0] ?? "";
  takingPile = true;
  if (!groups.some((group) => group.rank === rank && group.cards.length >= 2)) {
    groups = groups.filter((group) => group.rank !== rank);
    aimAt(rank);
    const spare = without(view.hand, stagedCards());
    cardsToTakeWith(view)
      ?.filter((name) => spare.includes(name))
      .forEach(pick);
  }
}

/** @param {HandAndFootView} view */
export const worth = (view) =>
  sum([...stagedCards(), ...(takingPile && view.top ? [view.top] : [])].map((name) => FACTS.points[name]));

/** What is staged, as a move. Cards that would overfill a book start the next meld. @param {HandAndFootView} view */
export function asMove(view) {
  const top = takingPile ? view.top?.[0] : undefined;
  const first = top ? [groups.find((group) => group.rank === top) ?? { rank: top, cards: [] }] : [];
  const parts = [...first, ...groups.filter((group) => group.rank !== top && group.cards.length)].flatMap(
    ({ rank, cards }) => {
      let room = FACTS.book - (openMeld(view, rank)?.cards.length ?? 0);
      if (rank === top) room = Math.max(2, room - 1);
      const [pieces, rest] = [/** @type {string[][]} */ ([]), [...cards]];
      for (; rest.length - room >= FACTS.smallest_meld; room = FACTS.book) pieces.push(rest.splice(0, room));
      return [...pieces, rest].map((piece) => [`${rank}:`, ...piece].join(" "));
    },
  );
  return `${top ? "take" : "meld"} ${parts.join(" / ")}`;
}

/** @param {string} move */
export function stageMove(move) {
  const [verb, ...words] = move.split(" ");
  clear();
  takingPile = verb === "take";
  for (const word of words) {
    if (word.endsWith(":")) aimAt(word[0]);
    else if (word !== "/") pick(word);
  }
}

/** Drop a selection that the hand can no longer make. @param {HandAndFootView} view */
export function check(view) {
  if (without(stagedCards(), view.hand).length || (takingPile && view.phase !== "draw")) clear();
}
