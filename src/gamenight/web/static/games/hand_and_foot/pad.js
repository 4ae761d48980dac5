import { h } from "../../js/dom.js";
import { startPad } from "../../js/pad/start.js";
import { draftFor, numberField, stepper } from "../../js/pad/controls.js";
import { action, tap } from "../../js/render.js";
import { last, listing, number, sum } from "../../js/words.js";
import { itemized } from "./itemized.js";

/** `counting` is the slot that this phone is counting for.
 * @typedef {Pad<Server.HandAndFootPadView, Server.TeamCount, {counting: string}>} HandAndFootScorepad */
/** @typedef {Required<Server.TeamCount>} Draft */

/** @type {Record<string, string>} */
const CARDS_WORTH = { 50: "Jokers", 20: "Aces and 2s", 10: "8s to kings", 5: "4s to 7s" };
const NOTHING = {
  clean_books: 0,
  dirty_books: 0,
  red_threes: 0,
  red_threes_caught: 0,
  melded: 0,
  left: 0,
  went_out: false,
};

const firstQuestion = "Who plays first?";

/** @param {HandAndFootScorepad} pad */
const nextSlot = ({ view, slots, local: { counting } }) =>
  counting.startsWith(`${view.round}.`) && !slots[counting] ? counting : "";

/** @param {HandAndFootScorepad} pad @param {number} team */
const teamName = ({ view, names }, team) => listing(view.teams[team].map((seat) => names[seat]));

/** @param {HandAndFootScorepad} pad @returns {[string, string]} */
const prompt = ({ view: { round, options, starter }, names }) => [
  `Round ${round + 1} of ${options.minimums.length}: ${options.minimums[round]} to open`,
  `${names[starter]} plays first.`,
];

/** @param {HandAndFootScorepad} pad */
function board(pad) {
  const { view, scores } = pad;
  const round = last(view.rounds.filter((teams) => teams.some(Boolean))) ?? [];
  const totals = view.teams.map((_, team) =>
    h("li", null, h("span.grow", null, teamName(pad, team)), h("b", null, number(scores[team]))),
  );
  const counts = round.map(
    (score, team) =>
      score && itemized(`Round ${view.rounds.indexOf(round) + 1}: ${teamName(pad, team)}`, score),
  );
  return [h("ul.podium", { key: "totals" }, totals), h("div.round-scores", null, counts)];
}

/** @param {HandAndFootScorepad} pad @param {string} slot */
function describe(pad, slot) {
  const [round, team] = slot.split(".").map(Number);
  return `Round ${round + 1}: the count for ${teamName(pad, team)}`;
}

/** Cards as one total, or counted by value. @param {Server.HandAndFootPadView} view @param {Draft} draft @param {"melded" | "left"} field @param {string} label */
function cards(view, draft, field, label) {
  const entered = draft[field];
  if (typeof entered === "number") {
    return h(
      "div.cards",
      { key: field },
      numberField(`${label}, in points`, entered, (value) => (draft[field] = value)),
      h(
        "button",
        { "aria-label": `Count ${label.toLowerCase()} by value`, onclick: tap(() => (draft[field] = {})) },
        "Count",
      ),
    );
  }
  const total = sum(view.card_values.map((value) => value * (entered[value] ?? 0)));
  return h(
    "div.counted",
    { key: field },
    h(
      "div.cards",
      null,
      h("b.grow", null, `${label}: ${number(total)}`),
      h("button", { onclick: tap(() => (draft[field] = total)) }, "Type a total"),
    ),
    view.card_values.map((value) =>
      numberField(
        `${CARDS_WORTH[value]} (${value} each)`,
        entered[value] ?? 0,
        (many) => (entered[value] = many),
        `${label}: ${CARDS_WORTH[value]}`,
      ),
    ),
  );
}

/** @param {HandAndFootScorepad} pad @param {string} slot */
function form(pad, slot) {
  const { view } = pad;
  if (!slot) {
    const teams = view.teams.map((_, team) => {
      const [own, name] = [`${view.round}.${team}`, teamName(pad, team)];
      return h(
        "button.big",
        {
          class: { primary: !pad.slots[own] },
          disabled: own in pad.slots,
          onclick: tap(() => (pad.local.counting = own)),
        },
        own in pad.slots ? `✓ ${name}` : `Count for ${name}`,
      );
    });
    return { dock: h("div.buttons", null, teams) };
  }
  /** @type {Draft} */
  const draft = draftFor(pad, slot, (written) =>
    JSON.parse(JSON.stringify({ ...NOTHING, ...written, sure: false })),
  );
  /** @param {"clean_books" | "dirty_books" | "red_threes" | "red_threes_caught"} field @param {string} label */
  const counter = (field, label) => stepper(label, label, draft[field], (value) => (draft[field] = value));
  const onlyCaught = view.options.red_three_only_if_caught;
  return {
    board: h(
      "div.panel.form",
      { key: slot },
      h("h3", null, teamName(pad, Number(slot.split(".")[1]))),
      counter("clean_books", "Clean books"),
      counter("dirty_books", "Dirty books"),
      !onlyCaught && counter("red_threes", "Red 3s"),
      (onlyCaught || view.options.red_three > 0) && counter("red_threes_caught", "Red 3s caught in a Foot"),
      cards(view, draft, "melded", "Cards melded"),
      cards(view, draft, "left", "Cards left"),
      h(
        "label.switch",
        null,
        h("input", {
          type: "checkbox",
          checked: draft.went_out,
          onchange: tap(() => (draft.went_out = !draft.went_out)),
        }),
        "Went out",
      ),
    ),
    dock: h(
      "div.actions",
      null,
      !pad.slots[slot] && h("button.big", { onclick: tap(() => (pad.local.counting = "")) }, "Back"),
      action("button.primary.big", "Save the count", () => pad.write(slot, draft)),
    ),
  };
}

startPad({ firstQuestion, local: { counting: "" }, nextSlot, prompt, board, form, describe });
