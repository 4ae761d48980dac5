import { h } from "../../js/dom.js";
import { startTable } from "../../js/online/start.js";
import { card, cardName, player, SUITS } from "../../js/pieces.js";
import { action, tap } from "../../js/render.js";
import { count, last, number, range } from "../../js/words.js";
import { bidChoices, bidsSoFar } from "./bids.js";
import { lastTrick } from "./last_trick.js";
import { tips } from "./tips.js";
/** The selection is the move that one more tap will make. @typedef {Table<Server.BidView, {move: string}>} Bid */

const emptySelection = () => ({ move: "" });

/** @param {Bid} table @param {string} move */
function select({ selection }, move) {
  selection.move = move;
}

/** @param {Bid} table */
function prompt({ view }) {
  if (view.phase === "bid") return "make your bid";
  const led = view.trick.cards[0]?.[1];
  return !led ? "lead a card" : view.playable[0][1] === led ? `follow with ${SUITS[led]}` : "play any card";
}

/** @param {Server.BidView} view @param {number} seat */
function progress({ bids, taken, phase }, seat) {
  const bid = bids[seat];
  if (bid === null) return "no bid yet";
  if (phase === "bid") return ["bid ", h("b", null, bid)];
  return [
    h("span.took", null, "took "),
    h("b", null, `${taken[seat]} of ${bid}`),
    taken[seat] === bid && " ✓",
    taken[seat] > bid && " ✗",
  ];
}

/** @param {Bid} table @param {number} seat */
function place({ view, seats }, seat) {
  // A finished trick stays up until the next card is led.
  const trick = (!view.trick.cards.length && last(view.tricks)) || view.trick;
  const played = trick.cards[(seat - trick.leader + seats.length) % seats.length];
  return h(
    "div.place",
    { key: seat },
    h(
      "div.plate",
      {
        class: { "on-turn": seat === view.turn },
        "aria-current": seat === view.turn || null,
        "data-spot": `seat-${seat}`,
      },
      player(seats[seat]),
      h("span", null, progress(view, seat)),
      h(
        "small",
        null,
        `${number(view.scores[seat])} pts`,
        seat === view.dealer && h("span.dealer", null, "dealer"),
      ),
    ),
    view.phase === "play" &&
      h(
        "div.played",
        { class: { gathered: trick.taker !== null && trick.taker !== seat } },
        played && card(played, { key: played, "data-from": `card-${played} seat-${seat}` }),
        played &&
          (trick.taker === null
            ? seat === trick.leader && h("span.tag", null, "led")
            : seat === trick.taker && h("span.tag.gold", null, "won")),
      ),
  );
}

/** @param {Bid} table */
function board(table) {
  const { view, seats } = table;
  // Clockwise from the viewer, who sits at the bottom. The far side has four places at most.
  const order = range(seats.length).map((step) => ((view.seat ?? 0) + step) % seats.length);
  const [left, right] = seats.length < 6 ? [0, 0] : [seats.length === 8 ? 2 : 1, 1];
  const near = [...order.slice(0, left + 1).reverse(), ...order.slice(seats.length - right)];
  const far = order.filter((seat) => !near.includes(seat));
  return [
    h(
      "div.deal",
      { key: "deal" },
      view.turned && card(view.turned),
      h(
        "p",
        null,
        h("b", null, view.trump ? `Trump: ${SUITS[view.trump]}` : "No trump"),
        h("small", null, bidsSoFar(view.bids, view.cards)),
      ),
      h(
        "p",
        null,
        h("b", null, `Round ${view.round + 1} of ${view.schedule.length}`),
        h("small", null, `${count(view.cards, "card")} each`),
      ),
    ),
    h(
      "div.ring",
      { key: "ring", class: { crowded: Math.max(far.length, near.length) > 3 } },
      h(
        "div.side.far",
        null,
        far.map((seat) => place(table, seat)),
      ),
      h(
        "div.side.near",
        null,
        near.map((seat) => place(table, seat)),
      ),
    ),
  ];
}

/** @param {Bid} table */
function dock({ view, selection, myTurn, move }) {
  const playing = myTurn && view.phase === "play";
  const hand = view.hand.map((name) => {
    const [play, allowed] = [`play ${name}`, view.playable.includes(name)];
    return h(
      "button.piece",
      {
        key: name,
        "data-spot": `card-${name}`,
        class: { playable: playing && allowed, idle: playing && !allowed },
        disabled: !(playing && allowed),
        "aria-pressed": selection.move === play,
        onclick: tap(() => (selection.move = selection.move === play ? "" : play)),
      },
      card(name),
    );
  });
  const bids =
    myTurn &&
    view.phase === "bid" &&
    bidChoices(view.cards, view.barred, (bid, attributes) =>
      h(
        "button.chip",
        {
          ...attributes,
          "aria-pressed": selection.move === `bid ${bid}`,
          onclick: tap(() => (selection.move = `bid ${bid}`)),
        },
        bid,
      ),
    );
  const [verb, what] = selection.move.split(" ");
  const label = !myTurn
    ? "Wait for your turn"
    : !selection.move
      ? playing
        ? "Tap a card"
        : "Tap a number"
      : verb === "bid"
        ? `Bid ${what}`
        : `Play the ${cardName(what)}`;
  return [
    bids,
    h(
      "div.hand",
      {
        key: "hand",
        role: "group",
        "aria-label": "Your hand",
        class: { few: view.cards <= 5, "two-rows": view.cards > 7, crowded: view.cards > 10 },
      },
      hand,
    ),
    h(
      "div.actions",
      { key: "actions" },
      action("button.primary.big", label, myTurn && Boolean(selection.move) && (() => move(selection.move))),
    ),
  ];
}

/** @param {Bid} table */
function roundResult({ view, events, names }) {
  const round = view.last_round;
  if (!round) return null;
  const rows = names.map((name, seat) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, name),
      h("td", null, round.bids[seat]),
      h("td", null, round.taken[seat]),
      h(
        "td",
        null,
        h("span.tag", { class: { good: round.bids[seat] === round.taken[seat] } }, `+${round.points[seat]}`),
      ),
      h("td", null, h("b", null, view.scores[seat])),
    ),
  );
  const head = h(
    "tr",
    null,
    ["Player", "Bid", "Took", "Points", "Total"].map((label) => h("th", { scope: "col" }, label)),
  );
  return h(
    "div.panel.stack",
    null,
    lastTrick(events, names),
    h("table", null, h("thead", null, head), h("tbody", null, rows)),
  );
}

startTable({ emptySelection, select, prompt, board, dock, tips, roundResult, recap: lastTrick });
