// The players around the table, each with their bid and their tricks, and the trick that lies between them.
import { h, memo } from "../../../web/static/dom.js";
import { card, cardBack, icon, sprite, SUITS } from "../../../web/static/pieces.js";
import { plate } from "../../../web/static/players.js";
import { capitalized, count, last, number, range, sum } from "../../../web/static/words.js";
import { isWide, screenKind } from "../../../play/static/table/page.js";
import { bidsSoFar } from "./words.js";

/** @typedef {Table<Server.BidView>} BidTable */

/**
 * By the number of players: where the middle of each card lies, in card widths from the middle of the table.
 * They go clockwise from the viewer as far as straight across, and the right half mirrors the left.
 * A card covers those above it and to its left, so these leave every top left corner clear.
 * @type {Record<number, number[][]>}
 */
// prettier-ignore
const NARROW = {
  2: [[0.25, 0.35], [-0.25, -0.35]],
  3: [[0, 0.45], [-0.58, -0.45]],
  4: [[0, 0.47], [-0.6, 0.05], [0, -0.47]],
  5: [[0, 0.55], [-0.66, 0.4], [-0.36, -0.55]],
  6: [[0, 0.55], [-0.66, 0.45], [-0.66, -0.48], [0, -0.55]],
  7: [[0, 0.95], [-0.68, 0.88], [-0.72, -0.02], [-0.36, -0.95]],
  8: [[0, 0.95], [-0.68, 0.9], [-0.74, 0], [-0.68, -0.9], [0, -0.95]],
};
/** @type {Record<number, number[][]>} */
// prettier-ignore
const WIDE = {
  2: [[0.4, 0.2], [-0.4, -0.2]],
  3: [[0, 0.2], [-1, -0.15]],
  4: [[0, 0.42], [-1.05, 0.05], [0, -0.42]],
  5: [[0, 0.45], [-1.3, 0.3], [-0.55, -0.45]],
  6: [[0, 0.48], [-1.4, 0.42], [-0.98, -0.45], [0, -0.48]],
  7: [[0, 0.48], [-1, 0.48], [-1.75, -0.25], [-0.55, -0.48]],
  8: [[0, 0.48], [-1, 0.48], [-1.9, 0], [-0.98, -0.48], [0, -0.48]],
};

/** Clockwise from the viewer. @param {number} players */
function cardPlaces(players) {
  const half = (isWide() ? WIDE : NARROW)[players];
  return range(players).map((step) => half[step] ?? [-half[players - step][0], half[players - step][1]]);
}

/** Where a seat stands with its bid. @param {Server.BidView} view @param {number} seat */
export function standing({ bids, taken, phase, turn }, seat) {
  const bid = bids[seat];
  if (bid === null) return seat === turn ? "Bidding…" : "No bid yet";
  if (phase === "bid") return `Bid ${bid}`;
  if (taken[seat] > bid) return `${taken[seat] - bid} too many`;
  return bid ? `${taken[seat]} of ${count(bid, "trick")}` : "Wants none";
}

/** @param {Server.BidView} view @param {number} seat */
function ownStanding({ bids, taken, phase, barred, turn, cards }, seat) {
  const bid = bids[seat];
  if (barred !== null && seat === turn)
    return `The dealer may not bid ${barred}: the bids would add up to the ${count(cards, "trick")}.`;
  if (bid === null) return "You have not bid yet";
  if (phase === "bid") return ["You bid ", h("b", null, bid)];
  if (taken[seat] > bid) return ["You have ", h("b", null, count(taken[seat] - bid, "trick")), " too many"];
  if (bid === 0) return ["You want ", h("b", null, "no tricks")];
  return ["You have ", h("b", null, `${taken[seat]} of ${bid}`), bid === 1 ? " trick" : " tricks"];
}

/** A ring for each trick bid, filled once it is taken. @param {Server.BidView} view @param {number} seat */
function marks({ bids, taken }, seat) {
  const bid = bids[seat] ?? 0;
  const all = range(Math.max(bid, taken[seat]));
  return h(
    "span.marks",
    null,
    all.map((at) => h("i", { class: { taken: at < taken[seat], extra: at >= bid } })),
  );
}

/** @param {BidTable} table @param {number} seat */
function seatPlate({ view, seats, openScores }, seat) {
  const drawn = plate(
    seats[seat],
    seat,
    seat === view.turn,
    h("span.standing", null, standing(view, seat), marks(view, seat)),
    h(
      "span.score",
      null,
      `Score ${number(view.scores[seat])}`,
      seat === view.dealer && h("span.tag", null, "Dealer"),
    ),
  );
  // The keyboard and screen readers have the button in the corner.
  drawn.onclick = openScores ?? null;
  return drawn;
}

/** A finished trick stays until the next card is led, unless it can be seen to sweep to its taker. @param {Server.BidView} view */
const shownTrick = (view) => (!view.trick.cards.length && last(view.tricks)) || view.trick;

/** @param {BidTable} table @param {(seat: number) => Record<string, number>} placeOf */
function playedCards({ view, seats, names }, placeOf) {
  const { cards, leader, taker } = shownTrick(view);
  return cards.map((name, order) => {
    const seat = (leader + order) % seats.length;
    return h(
      "span.laid",
      {
        key: `${name} ${taker}`,
        class: { won: seat === taker },
        vars: placeOf(seat),
        "data-from": order === cards.length - 1 && `card-${name} seat-${seat}`,
        "data-to": taker !== null && `seat-${taker}`,
      },
      h("span.unseen", null, `${names[seat]} ${seat === taker ? "won with" : "played"}`),
      card(name),
    );
  });
}

/** What is in play: the trick, the numbers to choose from or, for onlookers, the bids made. @param {BidTable} table @param {Child} numbers */
function middle(table, numbers) {
  const { view, seats } = table;
  if (numbers) return numbers;
  const places = cardPlaces(seats.length);
  /** @param {number} seat */
  function placeOf(seat) {
    const [x, y] = places[(seat - (view.seat ?? 0) + seats.length) % seats.length];
    return { x, y, layer: Math.round(10 * (x + y)) + 50 };
  }
  const [across, down] = [0, 1].map((axis) => 2 * Math.max(...places.map((at) => Math.abs(at[axis]))));
  const bids = () =>
    view.bids.map(
      (bid, seat) =>
        bid !== null &&
        h(
          "span.laid",
          { key: seat, vars: placeOf(seat), "data-from": `seat-${seat}`, "aria-hidden": true },
          h("b.token", null, bid),
        ),
    );
  return h(
    "div.trick",
    { key: "trick", class: { "full-cards": ["large", "tv"].includes(screenKind()) }, vars: { across, down } },
    view.phase === "bid" ? bids() : playedCards(table, placeOf),
  );
}

/** @param {Server.BidView} view */
const trump = ({ turned, trump }) =>
  h(
    "div.aside.trump",
    { key: "trump" },
    turned ? card(turned) : trump ? h(`span.card.suit-${trump}`, null, sprite(`suit-${trump}`)) : cardBack(),
    trump ? ["Trump", h("span.unseen", null, ` is ${SUITS[trump]}`)] : "No trump",
  );

/** @param {Server.BidView} view */
function bidsInAll({ bids, cards }) {
  const total = sum(bids.map(Number));
  return total > cards ? `${total} bid for ${count(cards, "trick")}` : bidsSoFar(bids, cards);
}

/** @param {Server.BidView} view */
const round = (view) =>
  h(
    "p.aside",
    { key: "round" },
    h("span", null, h("b", null, `Round ${view.round + 1}`), ` of\u00a0${view.schedule.length}`),
    h("span", null, bidsInAll(view)),
  );

/** The viewer's edge of the table. @param {BidTable} table */
function near(table) {
  const { view, you, openScores } = table;
  const led = view.trick.cards[0]?.[1];
  const score =
    you === null ? [icon("table-2"), "Scores"] : ["Score ", h("b", null, number(view.scores[you]))];
  return h(
    "div.near",
    { key: "near" },
    h(
      "p.aside",
      null,
      you === view.dealer && h("span.tag", null, "You dealt"),
      led && h("span", null, `${capitalized(SUITS[led])} led`),
    ),
    you === null
      ? seatPlate(table, view.seat ?? 0)
      : h(
          "p.pill",
          { "data-spot": `seat-${you}` },
          h("span", null, ownStanding(view, you)),
          Boolean(view.bids[you] || view.taken[you]) && marks(view, you),
        ),
    h("p.aside", null, openScores && h("button.opens-sheet", { onclick: openScores }, score)),
  );
}

/** The others sit clockwise from the viewer, who is at the bottom. @param {BidTable} table @param {Child} numbers */
function ringParts(table, numbers) {
  const { view, seats } = table;
  const players = seats.length;
  const far = range(players - 1).map((step) => seatPlate(table, ((view.seat ?? 0) + 1 + step) % players));
  const side = players < 3 ? 0 : players < 7 ? 1 : 2;
  const left = far.splice(0, side).reverse();
  const right = far.splice(far.length - side);
  return [
    h("div.far", { key: "far" }, trump(view), far, round(view)),
    h("div.side", { key: "left" }, left),
    middle(table, numbers),
    h("div.side", { key: "right" }, right),
    near(table),
  ];
}

/** @param {BidTable} table @param {Child} numbers that the viewer can bid */
export function seating(table, numbers) {
  // A lesson marks the number to tap, and cannot reach into a memo.
  if (numbers) return h("div.ring", { key: "ring" }, ringParts(table, numbers));
  const inputs = [table.view, table.seats, screenKind(), isWide()];
  return memo(h("div.ring", { key: "ring" }), inputs, () => ringParts(table, null));
}
