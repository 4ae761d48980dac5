// The stock and the discard pile.
import { h } from "../../../web/static/dom.js";
import { card, cardBack, cardName } from "../../../web/static/pieces.js";
import { count, last } from "../../../web/static/words.js";
import { action } from "../../../play/static/table/render.js";
import { cardsInHand, isTaking } from "./staging.js";
import { tapPile } from "./taps.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */

/** @param {string} title @param {number} cards @param {string | false} below */
const caption = (title, cards, below) =>
  h(
    "span.caption",
    null,
    h("span", null, title, " ", h("b", null, cards)),
    h("small", null, below || "\u00a0"),
  );

/** @param {HandAndFoot} table */
function stock({ view, myTurn, move, number, selection }) {
  const mayDraw = myTurn && view.phase === "draw" && !isTaking(selection);
  const face = [
    view.stock_size ? cardBack() : h("span.card.gap"),
    caption("Stock", view.stock_size, mayDraw && "Tap to draw"),
  ];
  return action("button.piece.pile.stock", face, mayDraw && (() => move("draw")), {
    means: number,
    class: { wanted: mayDraw },
    "data-spot": "stock",
    "aria-label": `Draw from the stock, ${count(view.stock_size, "card")}`,
  });
}

/** What a tap on the pile would do now, if anything. @param {HandAndFoot} table */
function pileInvitation(table) {
  const { view, myTurn, selection } = table;
  if (!myTurn) return "";
  if (view.phase === "draw") return view.take_with && !isTaking(selection) ? "Tap to take" : "";
  if (selection.picked.length !== 1) return "";
  return view.in_foot[view.seat ?? 0] && cardsInHand(table).length === 1 ? "Go out!" : "Discard here";
}

/** @param {HandAndFoot} table */
function pile(table) {
  const { view, events, myTurn, selection, number, you } = table;
  const { top, frozen } = view;
  const taking = isTaking(selection);
  const invitation = pileInvitation(table);
  const discarder = last(events.filter(({ kind }) => kind === "discard"))?.seat;
  const standing = taking ? "Being taken" : frozen ? "Frozen" : view.pile_blocked && "Blocked";
  const from = discarder === you ? "hand" : `seat-${discarder}`;
  const face = [
    top && !taking ? card(top, { key: `${view.pile_size} ${top}`, "data-from": from }) : h("span.card.gap"),
    caption("Pile", view.pile_size, invitation || standing),
  ];
  const label = [`Pile of ${view.pile_size}`, top && `${cardName(top)} on top`, standing, invitation];
  return action(
    "button.piece.pile",
    face,
    myTurn && (view.phase !== "draw" || Boolean(top)) && (() => tapPile(table)),
    {
      means: number,
      class: { wanted: invitation && !(view.phase === "draw" && selection.suggested === "draw"), frozen },
      "data-spot": "pile",
      "aria-label": label.filter(Boolean).join(", "),
    },
  );
}

/** @param {HandAndFoot} table */
export const piles = (table) =>
  h(
    "div.piles",
    { key: "piles" },
    stock(table),
    pile(table),
    h(
      "p.round",
      null,
      "Round ",
      h("b", null, `${table.view.round + 1} of ${table.view.options.minimums.length}`),
    ),
  );
