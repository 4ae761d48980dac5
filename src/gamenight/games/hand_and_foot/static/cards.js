import { rankName } from "../../../web/static/pieces.js";
import { page } from "../../../play/static/table/page.js";

/** @type {Server.HandAndFootConstants} */
export const CONSTANTS = JSON.parse(page.constants);

/** The rank of a meld of wilds alone. */
export const WILDS = "W";

/** The order of ranks in a hand and on the table. */
const RANKS = [..."3456789TJQKA2", "JK", WILDS];

/** A card's name, or a held card's id, which starts with it. @param {string} name */
export const rankOf = (name) => (name.startsWith("JK") ? "JK" : name[0]);

/** @param {string} name */
export const isWild = (name) => ["JK", "2"].includes(rankOf(name));

/** @param {string} one @param {string} other */
export const byRank = (one, other) => RANKS.indexOf(one) - RANKS.indexOf(other);

/** @param {string} rank */
export const plural = (rank) => (rank === WILDS ? "wilds" : `${rankName(rank)}s`);

/** @param {Server.Group} meld */
export const isBook = (meld) => meld.cards.length >= CONSTANTS.book;

/** @param {Server.HandAndFootView} view */
export const ownTeam = ({ seat, teams }) => teams.findIndex((seats) => seats.includes(seat ?? -1));

/** @param {Server.HandAndFootView} view */
export const ownMelds = (view) => view.melds[ownTeam(view)] ?? [];

/** @param {Server.HandAndFootView} view @param {string} rank */
export const openMeld = (view, rank) => ownMelds(view).find((meld) => meld.rank === rank && !isBook(meld));

/** An event of the move that has just been made. @param {Table<unknown>} table @param {string} kind */
export const latest = ({ events, number }, kind) =>
  events.find((event) => event.kind === kind && event.number === number);

/** Each held card gets an id, its name and a count, since several decks hold twins. @param {Server.HandAndFootView} view */
export const heldCards = ({ hand }) =>
  hand
    .map((name, at) => `${name}${hand.slice(0, at).filter((other) => other === name).length}`)
    .sort((one, other) => byRank(rankOf(one), rankOf(other)));

/** @param {string} id */
export const nameOf = (id) => id.slice(0, 2);

/** Ids from `ids` for these names, leaving out any that is not there. @param {string[]} names @param {string[]} ids */
export function idsFor(names, ids) {
  /** @type {string[]} */
  const found = [];
  for (const name of names)
    found.push(...ids.filter((id) => nameOf(id) === name && !found.includes(id)).slice(0, 1));
  return found;
}
