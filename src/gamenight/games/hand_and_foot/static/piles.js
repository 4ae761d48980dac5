// The stock, the discard pile and the scores.
import { h } from "../../../web/static/dom.js";
import { card, cardBack, cardName } from "../../../web/static/pieces.js";
import { emblem } from "../../../web/static/players.js";
import { count, listing, number } from "../../../web/static/words.js";
import { action } from "../../../play/static/table/render.js";
import { latest } from "./cards.js";
import { cardsInHand, isTaking } from "./staging.js";
import { tapPile } from "./taps.js";
import { verdict } from "./verdict.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */

/** @param {string} title @param {number} cards @param {string | false} below */
const caption = (title, cards, below) =>
  h(
    "span.caption",
    null,
    h("small", null, title),
    h("b", null, cards),
    h("small.cue", null, below || "\u00a0"),
  );

/** @param {HandAndFoot} table */
function stock({ view, myTurn, move, number, selection }) {
  const mayDraw = myTurn && view.phase === "draw" && !isTaking(selection);
  const face = [
    view.stock_size ? cardBack() : h("span.card.gap"),
    caption("Stock", view.stock_size, mayDraw && "Draw"),
  ];
  return action("button.piece.pile.stock", face, mayDraw && (() => move("draw")), {
    means: number,
    class: { wanted: mayDraw },
    "data-spot": "stock",
    "aria-label": `Draw from the stock, ${count(view.stock_size, "card")}`,
  });
}

/** What a tap on the pile would do now, if the rules allow it. @param {HandAndFoot} table */
function pileInvitation(table) {
  const { view, myTurn, selection } = table;
  if (!myTurn) return "";
  if (view.phase === "draw") return view.take_with && !isTaking(selection) ? "Take" : "";
  if (selection.picked.length !== 1 || (selection.placed.length && !verdict(table)?.outcome)) return "";
  return view.in_foot[view.seat ?? 0] && cardsInHand(table).length === 1 ? "Go out!" : "Discard";
}

/** @param {HandAndFoot} table */
function pile(table) {
  const { view, myTurn, selection, number, you } = table;
  const { top, frozen } = view;
  const taking = isTaking(selection);
  const invitation = pileInvitation(table);
  const discarder = latest(table, "discard")?.seat;
  const standing = taking ? "Taking" : view.pile_blocked ? "Blocked" : frozen && "Frozen";
  const from = discarder === you ? "hand" : `seat-${discarder}`;
  const face = [
    top && !taking ? card(top, { key: `${view.pile_size} ${top}`, "data-from": from }) : h("span.card.gap"),
    caption("Pile", view.pile_size, invitation || standing),
  ];
  const label = [`Pile of ${view.pile_size}`, top && `${cardName(top)} on top`, standing, invitation];
  const mayTap = myTurn && (view.phase !== "draw" || Boolean(top));
  return action("button.piece.pile", face, mayTap && (() => tapPile(table)), {
    means: number,
    class: { wanted: invitation && !(view.phase === "draw" && selection.suggested === "draw"), frozen },
    "data-spot": "pile",
    "data-sends": view.phase !== "draw" && "",
    "aria-label": label.filter(Boolean).join(", "),
  });
}

/** @param {HandAndFoot} table */
function scores({ view, seats, names, you, openScores }) {
  const round = h("b", null, `Round ${view.round + 1} of ${view.options.minimums.length}`);
  if (!openScores) return h("p.scores", null, round);
  const totals = view.teams.map((team) => {
    const total = number(view.scores[team[0]]);
    const label = `${listing(team.map((seat) => names[seat]))} ${total}`;
    return h(
      "span.total",
      { role: "img", "aria-label": label },
      emblem(seats[team.find((seat) => seat === you) ?? team[0]]),
      total,
    );
  });
  const content = [
    round,
    view.round > 0 ? [h("span.unseen", null, "Scores"), totals] : h("u", null, "Scores"),
  ];
  return h("button.opens-sheet.scores", { onclick: openScores }, content);
}

/** @param {HandAndFoot} table */
export const piles = (table) => h("div.piles", { key: "piles" }, stock(table), pile(table), scores(table));
