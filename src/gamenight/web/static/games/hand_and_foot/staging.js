// Cards picked from the hand but not yet played. The server judges them; this only groups and counts.
import { last, sum, without } from "../../js/words.js";
import { CONSTANTS, isWild, openMeld } from "./cards.js";

/**
 * The last group is where the next wild goes. One with no rank holds wilds that have no meld yet.
 * @typedef {{groups: Server.Group[], taking: boolean}} Staged
 * @typedef {Table<Server.HandAndFootView, Staged>} HandAndFoot
 */

/** @returns {Staged} */
export const emptySelection = () => ({ groups: [], taking: false });

/** @param {Staged} staged */
export const stagedCards = (staged) => staged.groups.flatMap((group) => group.cards);

/** @param {Staged} staged */
export const clear = (staged) => Object.assign(staged, emptySelection());

/** Make this rank's group the one that wilds go to, and give it any that were waiting. @param {Staged} staged @param {string} rank */
export function aimAt(staged, rank) {
  const joining = staged.groups.filter((group) => group.rank === rank || (!group.rank && rank !== "3"));
  // The order of the taps is kept: it decides which cards close a book and which start the next meld.
  const cards = joining.flatMap((group) => group.cards);
  staged.groups = [
    ...staged.groups.filter((group) => !joining.includes(group) && group.cards.length),
    { rank, cards },
  ];
}

/** @param {Staged} staged @param {string} name */
export function pick(staged, name) {
  if (!isWild(name)) aimAt(staged, name[0]);
  else if (!staged.groups.length || last(staged.groups)?.rank === "3") aimAt(staged, "");
  last(staged.groups)?.cards.push(name);
}

/** @param {Staged} staged @param {Server.Group} group */
export function takeBack(staged, group) {
  group.cards.pop();
  staged.groups = staged.groups.filter((other) => other.cards.length);
}

/** @param {Staged} staged @param {Server.HandAndFootView} view */
export function beginTake(staged, view) {
  const rank = view.top?.[0] ?? "";
  staged.taking = true;
  if (!staged.groups.some((group) => group.rank === rank && group.cards.length >= 2)) {
    staged.groups = staged.groups.filter((group) => group.rank !== rank);
    aimAt(staged, rank);
    const spare = without(view.hand, stagedCards(staged));
    view.take_with?.filter((name) => spare.includes(name)).forEach((name) => pick(staged, name));
  }
}

/** @param {Staged} staged @param {Server.HandAndFootView} view */
export const worth = (staged, view) =>
  sum(
    [...stagedCards(staged), ...(staged.taking && view.top ? [view.top] : [])].map(
      (name) => CONSTANTS.points[name],
    ),
  );

/** What is staged, as a move. Cards that would overfill a book start the next meld. @param {Staged} staged @param {Server.HandAndFootView} view */
export function asMove(staged, view) {
  const top = staged.taking ? view.top?.[0] : undefined;
  const first = top ? [staged.groups.find((group) => group.rank === top) ?? { rank: top, cards: [] }] : [];
  const parts = [
    ...first,
    ...staged.groups.filter((group) => group.rank !== top && group.cards.length),
  ].flatMap(({ rank, cards }) => {
    let room = CONSTANTS.book - (openMeld(view, rank)?.cards.length ?? 0);
    if (rank === top) room = Math.max(2, room - 1);
    const [pieces, rest] = [/** @type {string[][]} */ ([]), [...cards]];
    for (; rest.length - room >= CONSTANTS.smallest_meld; room = CONSTANTS.book)
      pieces.push(rest.splice(0, room));
    return [...pieces, rest].map((piece) => [`${rank}:`, ...piece].join(" "));
  });
  return `${top ? "take" : "meld"} ${parts.join(" / ")}`;
}

/** @param {Staged} staged @param {string} move */
export function stageMove(staged, move) {
  const [verb, ...words] = move.split(" ");
  clear(staged);
  staged.taking = verb === "take";
  for (const word of words) {
    if (word.endsWith(":")) aimAt(staged, word[0]);
    else if (word !== "/") pick(staged, word);
  }
}

/** Drop a selection that the hand can no longer make. @param {Staged} staged @param {Server.HandAndFootView} view */
export function check(staged, view) {
  if (without(stagedCards(staged), view.hand).length || (staged.taking && view.phase !== "draw"))
    clear(staged);
}
