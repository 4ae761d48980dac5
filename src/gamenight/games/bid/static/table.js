import { h } from "../../../web/static/dom.js";
import { card, cardName, SUITS } from "../../../web/static/pieces.js";
import { prefs } from "../../../web/static/prefs.js";
import { count, range } from "../../../web/static/words.js";
import { startTable } from "../../../play/static/online/start.js";
import { fan, rowsFor } from "../../../play/static/table/fan.js";
import { isWide } from "../../../play/static/table/page.js";
import { action, tap } from "../../../play/static/table/render.js";
import { lastTrick, roundResult } from "./results.js";
import { seating } from "./seating.js";

/** The selection is the move that one more tap will make. @typedef {Table<Server.BidView, {move: string}>} Bid */

/** @param {Bid} table */
function prompt({ view }) {
  if (view.phase === "bid") return "make your bid";
  const led = view.trick.cards[0]?.[1];
  return !led ? "lead a card" : view.playable[0][1] === led ? `follow with ${SUITS[led]}` : "play any card";
}

/**
 * A card or a bid. A tap picks it or, with one-tap play, plays it.
 * @param {Bid} table @param {string} spec @param {string} move @param {boolean} allowed
 * @param {Record<string, unknown>} attributes @param {Child} face
 */
function choice({ selection, move: send, number }, spec, move, allowed, attributes, face) {
  const shared = { ...attributes, "data-move": move, "aria-pressed": selection.move === move };
  if (prefs().one_tap) return action(spec, face, allowed && (() => send(move)), { ...shared, means: number });
  const onclick = tap(() => (selection.move = selection.move === move ? "" : move));
  return h(spec, { ...shared, disabled: !allowed, onclick }, face);
}

/** The numbers stay on the table all through the bidding, so that nothing moves when one's turn comes. @param {Bid} table */
function numbers(table) {
  const { view, myTurn, you, seats } = table;
  if (you === null || view.phase !== "bid") return null;
  const buttons = range(view.cards + 1).map((bid) =>
    myTurn && bid === view.barred
      ? h("button.token.barred", { disabled: true, "aria-label": `${bid}, not allowed` }, bid)
      : choice(table, "button.token", `bid ${bid}`, myTurn, { "aria-label": count(bid, "trick") }, bid),
  );
  const most = isWide() || (seats.length === 2 && view.cards > 15) ? 6 : 4;
  const columns = Math.ceil(buttons.length / Math.ceil(buttons.length / most));
  return h("div.bids", { key: "bids", role: "group", "aria-label": "Bids", vars: { columns } }, buttons);
}

/** @param {Bid} table */
function confirmation({ view, myTurn, selection, move, number }) {
  const [verb, what] = selection.move.split(" ");
  if (myTurn && what) {
    const label = verb === "bid" ? `Bid ${what}` : `Play the ${cardName(what)}`;
    return action("button.primary.big", label, () => move(selection.move), { means: number });
  }
  const step = view.phase === "bid" ? "Tap how many tricks you will take." : "Tap a white card to pick it.";
  return h("p.guide", null, myTurn ? step : "Wait for your turn.");
}

/** @param {Bid} table */
function dock(table) {
  const { view } = table;
  const playing = table.myTurn && view.phase === "play";
  const hand = view.hand.map((name) => {
    const allowed = playing && view.playable.includes(name);
    const attributes = { key: name, "data-spot": `card-${name}`, class: { idle: playing && !allowed } };
    return choice(table, "button.piece", `play ${name}`, allowed, attributes, card(name));
  });
  return [
    fan(hand, "Your hand", rowsFor(view.cards)),
    h("div.actions", { key: "actions" }, confirmation(table)),
  ];
}

startTable({
  emptySelection: () => ({ move: "" }),
  select: ({ selection }, move) => (selection.move = move),
  prompt,
  board: (table) => seating(table, numbers(table)),
  layouts: ({ view }) => [view.phase],
  dock,
  nextTaps: ({ selection }, [move]) => [
    selection.move === move ? ".actions button" : `[data-move="${move}"]`,
  ],
  sounds: { play: "card", deal: "shuffle" },
  moment({ view }, events) {
    const lastRound = events.some(({ kind }) => kind === "deal") && view.round === view.schedule.length - 1;
    return lastRound
      ? { title: "Last round!", detail: "One more deal decides it.", mood: "tense" }
      : undefined;
  },
  roundResult,
  choices: ["one_tap"],
  recap: lastTrick,
});
