import { h } from "../../../web/static/dom.js";
import { SUITS } from "../../../web/static/pieces.js";
import { padPlayers, player } from "../../../web/static/players.js";
import { count, listing, number, range, sum } from "../../../web/static/words.js";
import { draftKey, openBox, removeButton, saveButton } from "../../../play/static/pads/boxes.js";
import { formLine, stepper } from "../../../play/static/pads/controls.js";
import { draftFor } from "../../../play/static/pads/drafts.js";
import { write } from "../../../play/static/pads/sending.js";
import { startPad } from "../../../play/static/pads/start.js";
import { onSharedScreen } from "../../../play/static/table/page.js";
import { action } from "../../../play/static/table/render.js";
import { bidsSoFar } from "./words.js";

/** @typedef {Partial<Server.BidMade & Server.TricksTaken>} Entry */
/** @typedef {Pad<Server.BidPadView, Entry>} BidPad */

const MOST_ACROSS = 6;

/** The round being played or, once the last has been, the first with an empty box. @param {BidPad} pad */
function wanted({ view: { rounds } }) {
  const isOpen = (/** @type {Server.RoundOnPad} */ { turn, taken }) => turn !== null || !taken;
  const index = isOpen(rounds[rounds.length - 1]) ? rounds.length - 1 : Math.max(0, rounds.findIndex(isOpen));
  return { index, ...rounds[index], slot: `${index}.${rounds[index].turn ?? "tricks"}` };
}

/** @param {BidPad} pad @param {number} index */
function dealInWords({ view: { schedule, trumps } }, index) {
  const cards = count(schedule[index], "card");
  const trump = trumps[index];
  if (!trumps.length) return `${cards} each`;
  return `${cards}, ${trump ? `${SUITS[trump]} are trump` : "no trump"}`;
}

/** @param {BidPad} pad @returns {[string, string]} */
function prompt(pad) {
  const { index, turn } = wanted(pad);
  return [
    turn === null ? "How many tricks did each take?" : `What does ${pad.shortNames[turn]} bid?`,
    `Round ${index + 1} of ${pad.view.schedule.length}: ${dealInWords(pad, index)}`,
  ];
}

/** @param {BidPad} pad @param {number} seat */
function standing(pad, seat) {
  const { turn, dealer } = wanted(pad);
  return { note: seat === dealer ? "dealer" : "", onTurn: seat === turn };
}

/** The dealer's barred bid is struck out. If it was made all the same, a tap on it is questioned. @param {BidPad} pad @param {number} index @param {number} seat */
function bidButtons({ view, versions, shortNames }, index, seat) {
  const slot = `${index}.${seat}`;
  const { cards, dealer, barred, bids } = view.rounds[index];
  const across = Math.ceil((cards + 1) / Math.ceil((cards + 1) / MOST_ACROSS));
  const isBarred = (/** @type {number} */ bid) => seat === dealer && bid === barred;
  const button = (/** @type {number} */ bid) =>
    action("button", bid, () => write(slot, { bid }, { draft: slot }), {
      class: { barred: isBarred(bid), primary: bid === bids[seat] },
      "aria-label": count(bid, "trick") + (isBarred(bid) ? ", not allowed" : ""),
      "aria-current": bid === bids[seat] || null,
      "data-keys": bid,
      means: `${slot} ${versions[slot]}`,
    });
  return [
    h(
      "p.whose-bid",
      null,
      h("b", null, `${shortNames[seat]}’s bid`),
      h(
        "small",
        null,
        ` ${bidsSoFar(bids, cards)}.`,
        range(cards + 1).some(isBarred) && ` The dealer may not bid ${barred}.`,
      ),
    ),
    h(
      "div.bid-keys",
      { key: "bids", role: "group", "aria-label": "Bids", vars: { across } },
      range(cards + 1).map(button),
    ),
  ];
}

/** @param {BidPad} pad @param {number} index @param {string} key of its draft */
function tricksForm(pad, index, key) {
  const { cards, bids, bidders, taken } = pad.view.rounds[index];
  // Many players make their bid, so the bids are the quickest place to start from.
  const draft = draftFor(key, () => (taken ?? bids).map(Number));
  const rows = bidders.map((seat) =>
    formLine(
      player(padPlayers(pad)[seat]),
      [
        h(
          "span",
          { class: { made: draft[seat] === bids[seat] } },
          bids[seat] === null ? "No bid" : `Bid ${bids[seat]}`,
        ),
        ` · score so far ${number(pad.scores[seat])}`,
      ],
      stepper(pad.shortNames[seat], draft[seat], (value) => (draft[seat] = value), cards),
    ),
  );
  const over = sum(draft) - cards;
  const wrongBy = over !== 0 && `${count(Math.abs(over), "trick")} too ${over > 0 ? "many" : "few"}`;
  return { rows, wrongBy, value: { taken: [...draft] } };
}

/** @param {BidPad} pad */
function controls(pad) {
  const { index, turn, slot } = wanted(pad);
  if (turn !== null) return { dock: bidButtons(pad, index, turn) };
  const { rows, wrongBy, value } = tricksForm(pad, index, slot);
  const save = () => write(slot, value, { draft: slot });
  return {
    board: h("div.tricks", null, rows),
    dock: h(
      "div.actions",
      { key: "score" },
      action(wrongBy ? "button.big" : "button.primary.big", wrongBy || "Score the round", save, {
        means: slot,
      }),
    ),
  };
}

/** @param {BidPad} pad @param {string} slot @returns {Box | undefined} */
const boxFor = (pad, slot) => (slot.endsWith(".tricks") ? { slot, row: parseInt(slot), side: 0 } : undefined);

/** @param {BidPad} pad @param {Box} box */
function editor(pad, box) {
  const { slot, row, side } = box;
  const round = pad.view.rounds[row];
  const tricks = { slot: `${row}.tricks`, row, side: 0 };
  const title =
    slot === tricks.slot ? `Tricks in round ${row + 1}` : `${pad.shortNames[side]}, round ${row + 1}`;
  if (!round) return { title, content: h("p", null, "This round is no longer on the sheet.") };
  if (slot === tricks.slot) {
    const { rows, wrongBy, value } = tricksForm(pad, row, draftKey(box));
    const save = saveButton(
      pad,
      box,
      wrongBy || "Save the tricks",
      value,
      wrongBy ? "button.big" : undefined,
    );
    return {
      title,
      content: [h("div.tricks", null, rows), save, removeButton(pad, slot, "Remove the tricks")],
    };
  }
  const took = round.taken && `Took ${round.taken[side]}: change the tricks`;
  return {
    title,
    content: [
      h("p", null, `What was the bid, with ${count(round.cards, "card")} dealt?`),
      bidButtons(pad, row, side),
      (took || row < pad.view.rounds.length - 1) &&
        h("button", { key: "tricks", onclick: () => openBox(tricks) }, took || "Fill in the tricks"),
      removeButton(pad, slot, "Remove this bid"),
    ],
  };
}

/** @param {BidPad} before @param {BidPad} now @param {Entry} entry @returns {Moment | undefined} */
function moment(before, now, { taken }) {
  if (!taken) return;
  const { index, bids } = wanted(before);
  const made = now.order.filter((seat) => bids[seat] === taken[seat]).map((seat) => now.shortNames[seat]);
  const detail = `${listing(made) || "Nobody"} made ${made.length > 1 ? "their bids" : "their bid"}.`;
  if (index + 2 === now.view.schedule.length) return { title: "Last round!", detail, mood: "tense" };
  return { title: `Round ${index + 1} is over`, detail, mood: made.length ? "good" : "bad" };
}

startPad({
  firstQuestion: "Who deals first?",
  firstSeat: (dealer, players) => (dealer + 1) % players,
  turn: (pad) => ({ key: wanted(pad).slot, slot: wanted(pad).slot }),
  orderSlot: ({ view }) => `${view.rounds.length - 1}.order`,
  prompt,
  standing,
  written: ({ points, short_note }) => [number(points), h("small", null, short_note)],
  banner: (pad) => onSharedScreen && bidsSoFar(wanted(pad).bids, wanted(pad).cards),
  controls,
  editor,
  boxFor,
  moment,
});
