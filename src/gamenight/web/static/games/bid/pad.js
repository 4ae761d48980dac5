import { h } from "../../js/dom.js";
import { startPad } from "../../js/pad/start.js";
import { draftFor, stepper } from "../../js/pad/controls.js";
import { action } from "../../js/render.js";
import { count, number, sum } from "../../js/words.js";
import { bidChoices, bidsSoFar } from "./bids.js";

/** @typedef {Pad<Server.BidPadView, Partial<Server.BidMade & Server.TricksTaken>>} BidScorepad */

const firstQuestion = "Who deals first?";

/** @param {number} dealer @param {number} players */
const firstSeat = (dealer, players) => (dealer + 1) % players;

/** @param {Server.BidPadView} view */
const current = ({ rounds }) => rounds[rounds.length - 1];

/** @param {BidScorepad} pad */
const nextSlot = ({ view }) => `${view.rounds.length - 1}.${current(view).turn ?? "tricks"}`;

/** @param {BidScorepad} pad @returns {[string, string]} */
function prompt({ view, names }) {
  const { turn, dealer, cards, bids } = current(view);
  return [
    turn === null ? "How many tricks did each take?" : `What does ${names[turn]} bid?`,
    `Round ${view.rounds.length} of ${view.schedule.length}: ${names[dealer]} deals ${count(cards, "card")} each. ${bidsSoFar(bids, cards)}.`,
  ];
}

/** @param {BidScorepad} pad */
function board({ view, names, scores }) {
  const { turn, dealer, bids } = current(view);
  const rows = names.map((name, seat) =>
    h(
      "tr",
      { "aria-current": seat === turn || null },
      h(
        "th",
        { scope: "row" },
        seat === turn && "▸ ",
        name,
        " ",
        seat === dealer && h("span.tag", null, "dealer"),
      ),
      h("td", null, bids[seat] ?? "–"),
      h("td", null, h("b", null, number(scores[seat]))),
    ),
  );
  const head = h(
    "tr",
    null,
    ["Player", "Bid", "Total"].map((label) => h("th", { scope: "col" }, label)),
  );
  return h(
    "div.panel",
    { key: "totals" },
    h("table.totals", null, h("thead", null, head), h("tbody", null, rows)),
  );
}

/** @param {BidScorepad} pad @param {string} slot */
function describe({ slots, names }, slot) {
  const [[round, seat], { bid, taken }] = [slot.split("."), slots[slot] ?? {}];
  return `Round ${Number(round) + 1}: ${taken ? `tricks ${taken.join(", ")}` : `${names[Number(seat)]} bids ${bid}`}`;
}

/** @param {BidScorepad} pad @param {string} slot */
function form(pad, slot) {
  const [index, part] = slot.split(".");
  const round = pad.view.rounds[Number(index)];
  if (!round) return { dock: h("p", null, "This entry is on hold until the earlier one is mended.") };
  const { cards, bids, dealer, barred } = round;
  if (part !== "tricks") {
    return {
      dock: bidChoices(cards, Number(part) === dealer ? barred : null, (bid, attributes) =>
        action("button.big", bid, () => pad.write(slot, { bid }), attributes),
      ),
    };
  }
  // Most players make their bid, so the bids are the quickest place to start from.
  const taken = draftFor(pad, slot, (written) =>
    /** @type {number[]} */ ([...(written?.taken ?? bids)]).map(Number),
  );
  const rows = pad.names.map((name, seat) =>
    stepper(
      [name, h("small.muted", null, ` bid ${bids[seat] ?? "?"}`)],
      name,
      taken[seat],
      (value) => (taken[seat] = value),
      cards,
    ),
  );
  const over = sum(taken) - cards;
  const label = over
    ? `${count(Math.abs(over), "trick")} too ${over > 0 ? "many" : "few"}`
    : "Score the round";
  return {
    board: h("div.panel.form", { key: "tricks" }, rows),
    dock: h(
      "div.actions",
      null,
      action("button.primary.big", label, !over && (() => pad.write(slot, { taken: [...taken] }))),
    ),
  };
}

startPad({ firstQuestion, firstSeat, local: null, nextSlot, prompt, board, form, describe });
