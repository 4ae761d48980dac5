// What a tap on a meld, the books, the stock or the pile does with the picked cards.
import { rankName } from "../../../web/static/pieces.js";
import { count, last } from "../../../web/static/words.js";
import { clearNote, say } from "../../../play/static/table/notes.js";
import { confirm } from "../../../play/static/table/overlay.js";
import {
  CONSTANTS,
  isBook,
  isWild,
  nameOf,
  openMeld,
  ownMelds,
  ownTeam,
  plural,
  rankOf,
  WILDS,
} from "./cards.js";
import * as staging from "./staging.js";
import { verdict } from "./verdict.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */
/** @typedef {import("./staging.js").Spot} Spot */

/** @param {HandAndFoot} table */
const pickedRanks = ({ selection }) => [...new Set(selection.picked.filter((id) => !isWild(id)).map(rankOf))];

/** @param {HandAndFoot} table @param {string} rank */
export const couldGoOn = (table, rank) =>
  table.selection.picked.length > 0 && pickedRanks(table).every((own) => own === rank);

/** Whether the team's hopes of the clean books that it lacks rest on this meld. @param {HandAndFoot} table @param {Spot} spot */
function isNeededClean(table, spot) {
  const { view } = table;
  const own = staging.cardsOn(view, spot);
  const clean = staging
    .spots(table)
    .map((other) => staging.cardsOn(view, other))
    .filter((cards) => !cards.some(isWild));
  const asLong = clean.filter((cards) => cards.length >= own.length).length - 1;
  return spot.laid.length > 0 && !own.some(isWild) && asLong < view.books_needed[ownTeam(view)][0];
}

/** @param {HandAndFoot} table @param {Spot} spot @param {string[]} ids */
function placeWithCare(table, spot, ids) {
  const go = () => staging.place(table, spot, ids);
  if (!staging.fitting(table, spot, ids).some(isWild) || !isNeededClean(table, spot)) return go();
  const why = "This is the meld nearest to the clean book that you still need to go out.";
  return confirm(`Put a wild on the ${plural(spot.rank)}?`, why, "Put it there", go);
}

/** @param {HandAndFoot} table @param {Spot} spot */
export function tapMeld(table, spot) {
  const { view, selection } = table;
  clearNote();
  if (!selection.picked.length)
    return spot.placement
      ? staging.takeBack(selection, spot.placement)
      : say("news", "First tap cards in your hand, then the meld.");
  if (!couldGoOn(table, spot.rank)) {
    const fit = spot.rank === WILDS ? "2s and jokers" : `${plural(spot.rank)} and wilds`;
    return say("bad", `Only ${fit} go on the ${plural(spot.rank)}.`, "melds");
  }
  if (staging.cardsOn(view, spot).length < CONSTANTS.book)
    return placeWithCare(table, spot, selection.picked);
  if (view.options.add_to_books) return spot.placement?.cards.push(...selection.picked.splice(0));
  return say("bad", "That makes a book already. Three more can start a new meld.", "books");
}

/** Naturals of several ranks each find their own meld, but a wild could belong to any of them. @param {HandAndFoot} table */
export function tapNewMeld(table) {
  const { picked } = table.selection;
  const ranks = pickedRanks(table);
  clearNote();
  if (!picked.length) return say("news", "First tap three or more of a kind in your hand.");
  if (!ranks.length && table.view.options.wild_book)
    return staging.place(table, staging.spotFor(table, WILDS), picked);
  if (!ranks.length)
    return say("bad", "Tap the meld that the wild is for, or pick cards to go with it.", "melds");
  if (ranks.includes("3")) return say("bad", "3s are never melded.", "melds");
  if (ranks.length === 1) return placeWithCare(table, staging.spotFor(table, ranks[0]), picked);
  if (picked.some(isWild)) return say("bad", "With a wild, place one meld at a time.");
  for (const rank of ranks)
    staging.place(
      table,
      staging.spotFor(table, rank),
      picked.filter((id) => rankOf(id) === rank),
    );
}

/** Where the rules let books grow. @param {HandAndFoot} table */
export function tapBooks(table) {
  const { view, selection } = table;
  const placed = last(selection.placed.filter(({ onBook }) => onBook));
  clearNote();
  if (!selection.picked.length)
    return placed
      ? staging.takeBack(selection, placed)
      : say("news", "First tap cards in your hand, then Add to books.");
  /** @param {string} rank */
  const hasBook = (rank) =>
    ownMelds(view).some((meld) => meld.rank === rank && isBook(meld)) && !openMeld(view, rank);
  const fit = selection.picked.filter((id) => hasBook(rankOf(id)));
  return fit.length
    ? staging.placeOnBooks(table, fit)
    : say("bad", "None of those cards goes on a book.", "books");
}

/** @param {HandAndFoot} table */
function take(table) {
  const { view, selection } = table;
  const rank = rankOf(view.top ?? "");
  if (staging.isTaking(selection)) {
    selection.placed = selection.placed.filter((placement) => placement.rank !== rank);
    return;
  }
  if (view.why_no_take) return say("bad", ...view.why_no_take);
  const own = pickedRanks(table).join() === rank && selection.picked.length === 2;
  const spare = staging.beginTake(table, own ? selection.picked.map(nameOf) : (view.take_with ?? []));
  if (spare.length)
    say("news", `That fills the book, so ${count(spare.length, "card")} will stay in your hand.`);
}

/** Any cards that are on the table are laid down first, as they are shown. @param {HandAndFoot} table @param {string} name */
function discard(table, name) {
  const { view, selection, move } = table;
  const go = () =>
    selection.placed.length ? move(staging.asMove(selection), `discard ${name}`) : move(`discard ${name}`);
  const said = selection.placed.length ? verdict(table) : undefined;
  if (said?.reason) return say("bad", said.reason, said.rule);
  const left = staging.cardsInHand(table).length;
  if (left === 1) return go();
  if (isWild(name))
    return confirm(
      "Discard a wild?",
      "Wilds finish books, and this one would freeze the pile.",
      "Discard it",
      go,
    );
  const mustKeep = view.in_foot[view.seat ?? 0] && left <= 2;
  if (mustKeep || !staging.cardsOn(view, staging.spotFor(table, rankOf(name))).length) return go();
  return confirm(
    `Discard the ${rankName(name[0])}?`,
    "It would go on one of your own melds.",
    "Discard it",
    go,
  );
}

/** @param {HandAndFoot} table */
export function tapPile(table) {
  const { picked } = table.selection;
  clearNote();
  if (table.view.phase === "draw") return take(table);
  if (picked.length === 1) return discard(table, nameOf(picked[0]));
  return say(
    "news",
    picked.length ? "Pick just one card to discard." : "First tap the card to discard, then the pile.",
  );
}
