import { h } from "../../../web/static/dom.js";
import { rankName } from "../../../web/static/pieces.js";
import { count, last, listing } from "../../../web/static/words.js";
import { startTable } from "../../../play/static/online/start.js";
import { open, openRules } from "../../../play/static/table/overlay.js";
import { screenKind } from "../../../play/static/table/page.js";
import { action, tap } from "../../../play/static/table/render.js";
import { briefRound, itemizedRound } from "../../../play/static/table/sheet.js";
import { board, layouts, recap } from "./board.js";
import { ownMelds, plural, rankOf } from "./cards.js";
import { hand } from "./hand.js";
import { nextTaps } from "./lesson.js";
import * as staging from "./staging.js";
import { askAgain, verdict } from "./verdict.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */

const MOST_COLUMNS_ON_A_PHONE = 5;

/** @param {HandAndFoot} table */
function prompt({ view }) {
  if (view.phase !== "draw") return "meld, then discard";
  return view.take_with ? "draw, or take the pile" : "draw from the stock";
}

/** @param {HandAndFoot} table */
function nextStep({ view, myTurn, selection }) {
  if (myTurn && view.phase === "draw")
    return view.take_with ? "Tap the stock to draw, or the pile to take it." : "Tap the stock to draw.";
  if (!myTurn && !view.hand.length) return "You pick up your Foot on your next turn.";
  if (!selection.picked.length)
    return myTurn ? "Tap cards, then tap where they go." : "You can set out melds while you wait.";
  return myTurn && selection.picked.length === 1
    ? "Now tap a meld, or the pile to discard."
    : "Now tap a meld, or New meld.";
}

/** It offers only what the rules have accepted. Otherwise it says what is missing. @param {HandAndFoot} table */
function layButton(table) {
  const { view, selection, myTurn, move, number } = table;
  const said = verdict(table);
  if (said?.reason)
    return h(
      "button.missing",
      { onclick: () => openRules(said.rule) },
      h("small", { role: "status" }, said.reason),
    );
  if (said && !said.outcome) return h("button", { onclick: tap(askAgain) }, "No answer. Try again");
  const taking = staging.isTaking(selection);
  const due = myTurn && (taking || view.phase === "play");
  const laying = said?.outcome === "out" ? "Go out!" : taking ? "Take the pile" : "Lay down";
  const label = due ? laying : myTurn ? "Draw first" : "Wait for your turn";
  const gain =
    said?.outcome === "foot" ? ", then your Foot" : ownMelds(view).length ? "" : ", enough to open";
  const detail = count(staging.worth(table), "point") + (said ? gain : "");
  const lay = due && said && (() => move(staging.asMove(selection)));
  return action("button.primary.lay", [label, h("small", { role: "status" }, detail)], lay, {
    key: "lay",
    means: number,
  });
}

/** @param {HandAndFoot} table */
function actions(table) {
  const { picked, placed } = table.selection;
  const onclick = tap(() => staging.clear(table.selection));
  return [
    picked.length + placed.length > 0 && h("button.put-back", { key: "back", onclick }, "Put back"),
    placed.length ? layButton(table) : h("p.guide", null, nextStep(table)),
  ];
}

/** @param {string[]} cards */
function inWords(cards) {
  const ranks = cards.map(rankOf);
  const phrases = [...new Set(ranks)].map((rank) => {
    const many = ranks.filter((other) => other === rank).length;
    const number = ["two", "three", "four", "five"][many - 2] ?? many;
    return many > 1 ? `${number} ${plural(rank)}` : `${"8A".includes(rank) ? "an" : "a"} ${rankName(rank)}`;
  });
  return listing(phrases);
}

/** @param {HandAndFoot} table @param {Server.ToldEvent} event */
function retell({ view, you }, { kind, seat }) {
  // A Foot that was picked up as the turn began is among the new cards too.
  const justDrawn = kind === "draw" && seat === you && view.turn === you && view.fresh.length <= 5;
  return justDrawn && view.fresh.length ? `You drew ${inWords(view.fresh)}.` : undefined;
}

/** @param {HandAndFoot} table @param {Server.ToldEvent[]} events @returns {Moment | undefined} */
function moment({ view }, events) {
  /** @param {string} wanted */
  const event = (wanted) => last(events.filter(({ kind }) => kind === wanted));
  const book = event("book");
  const out = event("out");
  if (event("deal") && view.round > 0 && view.round === view.options.minimums.length - 1)
    return {
      title: "Last round!",
      detail: `${out?.text ?? ""} Next it takes ${view.minimum} to open.`,
      mood: "tense",
    };
  if (out) return { title: "Out!", detail: out.text, mood: "good" };
  return book && { title: "A book!", detail: book.text, mood: "good" };
}

/** @param {HandAndFoot} table */
function roundResult({ view, seats, events, you }) {
  const ending = last(events.filter(({ kind }) => kind === "out" || kind === "stock-out"));
  const totals = view.teams.map(([seat]) => view.scores[seat]);
  const itemized = () => itemizedRound(view.teams, seats, view.last_round, totals);
  const brief = view.teams.length > MOST_COLUMNS_ON_A_PHONE && !["large", "tv"].includes(screenKind());
  return [
    ending && h("p.banner", null, ending.to_you[you ?? -1] ?? ending.text),
    h("div.panel.paper", null, brief ? briefRound(view.teams, seats, view.last_round, totals) : itemized()),
    brief && h("button", { onclick: () => open("This round, item by item", itemized) }, "Item by item"),
  ];
}

startTable({
  emptySelection: staging.emptySelection,
  keepsSelection: staging.keepsSelection,
  select: staging.stageMove,
  prompt,
  board,
  layouts,
  scene: ({ view }) => view.turn,
  dock: (table) => [hand(table), h("div.actions", { key: "actions" }, actions(table))],
  nextTaps,
  sounds: { draw: "card", meld: "card", discard: "card", take: "card", deal: "shuffle", shuffle: "shuffle" },
  moment,
  retell,
  roundResult,
  recap,
});
