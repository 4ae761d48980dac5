import { h } from "../../js/dom.js";
import { startTable } from "../../js/online/start.js";
import { say } from "../../js/notes.js";
import { confirm } from "../../js/overlay.js";
import { card, rankName } from "../../js/pieces.js";
import { action, tap } from "../../js/render.js";
import { count, last, listing, without } from "../../js/words.js";
import { isWild, openMeld, ownMelds, rankOf, stack } from "./cards.js";
import { itemized } from "./itemized.js";
import * as staging from "./staging.js";
import { board } from "./board.js";
import { tips } from "./tips.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */

// Every rank has a place of its own, so a card is always where it was, however large the hand grows.
const PLACES = [..."3456789TJQKA2", "JK"];

/** Melds that were staged while waiting outlast the draw. @param {Server.ToldEvent[]} cause */
const keepsSelection = (cause) => cause[0]?.kind === "draw" && !cause.some(({ kind }) => kind === "round");

/** @param {HandAndFoot} table @param {string} move */
const select = ({ selection }, move) => staging.stageMove(selection, move);

/** @param {HandAndFoot} table */
function prompt({ view }) {
  if (view.phase !== "draw") return "meld, then discard";
  return view.take_with ? "draw or take the pile" : "draw two cards";
}

/** @param {HandAndFoot} table */
function hand({ view, selection }) {
  const held = without(view.hand, staging.stagedCards(selection));
  const places = PLACES.map((rank) => {
    const cards = held.filter((name) => rankOf(name) === rank);
    const fresh = Math.min(cards.length, view.fresh.filter((name) => rankOf(name) === rank).length);
    return h(
      "button.piece",
      {
        key: rank,
        "data-rank": rank,
        disabled: !cards.length,
        "aria-label": `${rankName(rank)}s${cards.some(isWild) ? " (wild)" : ""}: ${cards.length}${fresh ? `, ${fresh} new` : ""}`,
        onclick: tap(() => staging.pick(selection, cards[0])),
      },
      cards.length
        ? stack(cards, { key: `cards ${fresh > 0}`, "data-from": fresh ? "stock" : null })
        : h("span.card.gap", {
            "aria-hidden": true,
            "data-rank": rank === "JK" ? "★" : rank.replace("T", "10"),
          }),
      fresh > 0 && h("span.ribbon.new", { key: "new" }, fresh > 1 ? `${fresh} new` : "new"),
      !fresh && cards.some(isWild) && h("span.ribbon.wild", { key: "wild" }, "wild"),
    );
  });
  return h(
    "div.ranks",
    { key: "hand", role: "group", "aria-label": `Your ${count(view.hand.length, "card")}` },
    places,
  );
}

/** @param {HandAndFoot} table */
function tray({ view, selection }) {
  const [groups, top] = [selection.groups, selection.taking && view.top];
  if (!groups.length && !top)
    return h("div.staging.empty", { key: "tray" }, h("p", null, "Tap cards to meld or discard them."));
  const pieces = groups.map((group) => {
    const cards = [...(top && top[0] === group.rank ? [top] : []), ...group.cards];
    if (!cards.length) return h("p", null, `Tap a wild for the ${rankName(group.rank)}s.`);
    const label = `Take back one: ${count(cards.length, "card")}${group.rank ? ` for the ${rankName(group.rank)}s` : ""}`;
    return h(
      "button.group",
      {
        key: group.rank,
        class: { aimed: group === last(groups) },
        "aria-label": label,
        onclick: tap(() => staging.takeBack(selection, group)),
      },
      cards.length > 4 ? stack(cards) : cards.map((name) => card(name)),
    );
  });
  const loose = groups.some((group) => !group.rank) && h("p", null, "Tap a meld for it.");
  const [worth, opening] = [staging.worth(selection, view), !ownMelds(view).length];
  const total = opening
    ? [h("b", null, `${worth}${worth >= view.minimum ? " ✓" : ""}`), `of ${view.minimum}`]
    : [h("b", null, worth), "points"];
  return h(
    "div.staging",
    { key: "tray", "data-spot": "staged" },
    h("div.groups", null, pieces, loose),
    h("p.total", { role: "status" }, total),
    h("button", { onclick: tap(() => staging.clear(selection)) }, "Clear"),
  );
}

/** @param {HandAndFoot} table @param {string} name */
function discard({ view, move }, name) {
  const go = () => move(`discard ${name}`);
  if (view.hand.length === 1) return go();
  if (isWild(name))
    return confirm(
      "Discard a wild?",
      "Wilds finish books, and this one would freeze the pile.",
      "Discard it",
      go,
    );
  const spare = view.in_foot[view.seat ?? 0] && view.hand.length <= 2;
  if (openMeld(view, name[0]) && !spare)
    return confirm(
      `Discard the ${rankName(name[0])}?`,
      "It would go on one of your own melds.",
      "Discard it",
      go,
    );
  return go();
}

/** @param {HandAndFoot} table */
function lay({ view, selection, move }) {
  if (selection.groups.some((group) => !group.rank))
    return say("bad", "Tap the meld that the wild is for.", "melds");
  const go = () => move(staging.asMove(selection, view));
  const clean = ownMelds(view).filter((meld) => !meld.cards.some(isWild));
  const lacksClean = view.books_needed[(view.seat ?? 0) % view.teams.length][0] > 0;
  const spoils =
    clean.length === 1 &&
    clean[0] === openMeld(view, clean[0].rank) &&
    clean[0].cards.length > 4 &&
    selection.groups.some((group) => group.rank === clean[0].rank && group.cards.some(isWild));
  return lacksClean && spoils
    ? confirm(
        "Put a wild on your only clean meld?",
        "You still need a clean book to go out.",
        "Lay it anyway",
        go,
      )
    : go();
}

/** @param {HandAndFoot} table */
function actions(table) {
  const { view, selection, myTurn, move } = table;
  const cards = staging.stagedCards(selection);
  if (!myTurn || view.phase === "draw") {
    const mayTake = myTurn && view.take_with !== null;
    return selection.taking
      ? [
          action("button.big", "Not now", () => staging.clear(selection)),
          action("button.primary.big", "Lay and take", myTurn && (() => lay(table))),
        ]
      : [
          action("button.big", "Take the pile", mayTake && (() => staging.beginTake(selection, view))),
          action("button.primary.big", "Draw two", myTurn && (() => move("draw"))),
        ];
  }
  const single = cards.length === 1;
  const fits =
    !single ||
    selection.groups.some(
      ({ rank }) =>
        openMeld(view, rank) ||
        (view.options.add_to_books && ownMelds(view).some((meld) => meld.rank === rank)),
    );
  const out = single && view.hand.length === 1 && view.in_foot[view.seat ?? 0];
  return [
    action("button.big", "Lay down", cards.length > 0 && fits && (() => lay(table)), {
      class: { primary: cards.length > 0 && fits },
    }),
    action("button.big", out ? "Go out!" : "Discard", single && (() => discard(table, cards[0])), {
      class: { primary: single && (out || !fits) },
    }),
  ];
}

/** @param {HandAndFoot} table */
function dock(table) {
  staging.check(table.selection, table.view);
  return [tray(table), hand(table), h("div.actions", { key: "actions" }, actions(table))];
}

/** @param {HandAndFoot} table */
function roundResult({ view, names, events }) {
  const ending = last(events.filter(({ kind }) => kind === "out" || kind === "stock-out"));
  const tables = view.last_round.map((score, team) =>
    itemized(listing(view.teams[team].map((seat) => names[seat])), score, view.scores[team]),
  );
  return [ending && h("p.banner", null, ending.text), h("div.round-scores", null, tables)];
}

startTable({
  emptySelection: staging.emptySelection,
  keepsSelection,
  select,
  prompt,
  board,
  dock,
  tips,
  roundResult,
});
