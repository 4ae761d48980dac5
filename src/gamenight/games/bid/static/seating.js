// The players around the table, each with their bid, their tricks and the card that they have played.
import { h } from "../../../web/static/dom.js";
import { card, cardBack, sprite, SUITS } from "../../../web/static/pieces.js";
import { plate } from "../../../web/static/players.js";
import { count, last, number, range } from "../../../web/static/words.js";
import { isWide } from "../../../play/static/table/page.js";
import { bidsSoFar } from "./words.js";

/** @typedef {Table<Server.BidView>} BidTable */

/** Clockwise from the viewer, who sits at the bottom. @param {number} players @param {number} viewer */
function edges(players, viewer) {
  const others = range(players - 1).map((step) => (viewer + 1 + step) % players);
  const beside = isWide() && players > 6 ? 1 : 0;
  const side = players < 3 ? 0 : isWide() || players < 6 ? 1 : players < 8 ? 2 : 3;
  const nextToLeft = others.splice(0, beside);
  const left = others.splice(0, side);
  const nextToRight = others.splice(others.length - beside);
  const right = others.splice(others.length - side);
  return { near: [...nextToLeft, viewer, ...nextToRight], left: left.reverse(), far: others, right };
}

/** Tricks taken, laid on the outlines of the tricks bid. @param {number} bid @param {number} taken */
const trickPile = (bid, taken) =>
  h(
    "span.tricks",
    { "aria-hidden": true, vars: { many: Math.max(bid, taken, 1) } },
    range(Math.max(bid, taken)).map((at) =>
      at < taken ? h("i", { class: { taken: true, over: at >= bid } }) : h("i"),
    ),
  );

/** @param {Server.BidView} view @param {number} seat */
function progress({ bids, taken, phase, turn }, seat) {
  const bid = bids[seat];
  if (bid === null) return h("small", null, seat === turn ? "Bidding…" : "To bid");
  const words =
    phase === "bid"
      ? ["Bid ", h("b", null, bid)]
      : [h("span.unseen", null, "Took "), h("b", null, `${taken[seat]} of ${bid}`)];
  return [h("span", null, words), trickPile(bid, taken[seat])];
}

/** A finished trick stays until the next card is led, unless it can be seen to sweep to its taker. @param {BidTable} table @param {number} seat */
function playedCard({ view, seats }, seat) {
  const trick = (!view.trick.cards.length && last(view.tricks)) || view.trick;
  const place = (seat - trick.leader + seats.length) % seats.length;
  const name = trick.cards[place];
  const over = trick.taker !== null;
  const label = over ? seat === trick.taker && "won" : place === 0 && "led";
  return h(
    "div.played",
    null,
    name &&
      h(
        "span.laid",
        {
          key: `${name} ${over}`,
          "data-from": place === trick.cards.length - 1 && `card-${name} seat-${seat}`,
          "data-to": over && `seat-${trick.taker}`,
        },
        card(name),
        label && h("span.tag", { class: { gold: over } }, label),
      ),
  );
}

/** @param {BidTable} table @param {number} seat */
function place(table, seat) {
  const { view, seats } = table;
  const dealer = seat === view.dealer && h("span.tag", null, "dealer");
  return h(
    "div.place",
    { key: seat },
    plate(
      seats[seat],
      seat,
      seat === view.turn,
      h("span.progress", null, progress(view, seat)),
      h("span.progress", null, h("small", null, `Score ${number(view.scores[seat])}`), dealer),
    ),
    view.phase === "play" && playedCard(table, seat),
  );
}

/** @param {Server.BidView} view */
const trump = ({ turned, trump }) =>
  h(
    "div.trump",
    { key: "trump" },
    turned ? card(turned) : trump ? sprite(`suit-${trump}`) : cardBack(),
    h("p", null, trump ? [h("small", null, "Trump"), h("b", null, SUITS[trump])] : h("b", null, "No trump")),
  );

/** @param {Server.BidView} view */
const round = (view) =>
  h(
    "p.round",
    { key: "round" },
    h("b", null, `Round ${view.round + 1} of ${view.schedule.length}`),
    h("small", null, `${count(view.cards, "card")} each`),
    h("small", null, bidsSoFar(view.bids, view.cards)),
  );

/** @param {BidTable} table */
export function seating(table) {
  const { view, seats } = table;
  // The deal lies in the middle of a wide table, and on either side of the viewer at a narrow one.
  const sides = Object.entries(edges(seats.length, view.seat ?? 0)).map(([edge, along]) => {
    const places = along.map((seat) => place(table, seat));
    return h(
      `div.edge.${edge}`,
      { key: edge },
      edge === "near" && !isWide() ? [trump(view), places, round(view)] : places,
    );
  });
  return h("div.ring", { key: "ring" }, isWide() && h("div.deal", null, trump(view), round(view)), sides);
}
