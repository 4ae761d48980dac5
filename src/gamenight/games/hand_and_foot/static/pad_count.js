// One team's count at the end of a round.
import { h } from "../../../web/static/dom.js";
import { icon } from "../../../web/static/pieces.js";
import { emblem, padPlayers } from "../../../web/static/players.js";
import { number, sum } from "../../../web/static/words.js";
import { draftKey, removeButton, saveButton, sideName } from "../../../play/static/pads/boxes.js";
import { formLine, numberField, stepper } from "../../../play/static/pads/controls.js";
import { draftFor } from "../../../play/static/pads/drafts.js";
import { tap } from "../../../play/static/table/render.js";

/** Both ways of counting are kept, so that changing between them loses nothing.
 * @typedef {{total: number, byValue: Record<string, number>, counting: boolean}} Cards */

/** @type {Record<string, string>} */
const CARDS_WORTH = { 50: "jokers", 20: "aces and 2s", 10: "8s to kings", 5: "4s to 7s" };

/** @param {Record<string, number>} byValue */
const pointsOf = (byValue) => sum(Object.entries(byValue).map(([value, many]) => Number(value) * many));

/** @param {Server.TeamCount["melded"]} written @returns {Cards} */
const beginCards = (written = 0) =>
  typeof written === "number"
    ? { total: written, byValue: {}, counting: false }
    : { total: pointsOf(written), byValue: { ...written }, counting: true };

/** The count by value, unless a total was typed since. @param {Cards} cards */
const entryOf = ({ total, byValue }) => (total && total === pointsOf(byValue) ? { ...byValue } : total);

/** @param {number} points */
const scored = (points) => h("b.points", { class: { none: !points } }, number(points || 0));

/** A total to type, or a line for each value of card. @param {Server.HandAndFootPadView} view @param {Cards} cards @param {string} label @param {string} detail @param {Child} [sign] */
function cardLines(view, cards, label, detail, sign) {
  /** @param {number} value @param {number} many */
  const counted = (value, many) => {
    cards.byValue[value] = many;
    cards.total = pointsOf(cards.byValue);
  };
  const calculator = h(
    "button",
    {
      "aria-label": `Add up the ${label.toLowerCase()}`,
      "aria-expanded": cards.counting,
      onclick: tap(() => (cards.counting = !cards.counting)),
    },
    icon("calculator"),
  );
  const byValue = (/** @type {number} */ value) =>
    formLine(
      `How many ${CARDS_WORTH[value]}?`,
      `${value} each`,
      numberField(`${label}: ${CARDS_WORTH[value]}`, cards.byValue[value] ?? 0, (many) =>
        counted(value, many),
      ),
    );
  return [
    formLine(
      label,
      detail,
      calculator,
      h("b.sign", null, sign),
      numberField(label, cards.total, (total) => (cards.total = total)),
    ),
    cards.counting && h("div.by-value", { key: label }, view.card_values.map(byValue)),
  ];
}

/** @param {import("./pad.js").HandAndFootPad} pad @param {Box} box */
export function editor(pad, box) {
  const { view } = pad;
  const written = pad.slots[box.slot];
  const draft = draftFor(draftKey(box), () => ({
    // The form has a line for books of 7s, while an entry counts them among its clean books.
    clean_books: (written?.clean_books ?? 0) - (written?.sevens_books ?? 0),
    sevens_books: written?.sevens_books ?? 0,
    wild_books: written?.wild_books ?? 0,
    black_threes: written?.black_threes ?? 0,
    dirty_books: written?.dirty_books ?? 0,
    red_threes: written?.red_threes ?? 0,
    red_threes_caught: written?.red_threes_caught ?? 0,
    went_out: written?.went_out ?? false,
    melded: beginCards(written?.melded),
    left: beginCards(written?.left),
  }));
  const { worth, options } = view;
  const amounts = { ...draft, melded: draft.melded.total, left: draft.left.total };
  const points = sum(Object.entries(amounts).map(([field, many]) => worth[field] * Number(many)));
  const seats = view.teams[box.side];
  const otherRounds = pad.scores[seats[0]] - (pad.grid[box.row]?.cells[box.side]?.score?.points ?? 0);
  /** @param {Exclude<keyof typeof draft, "went_out" | "melded" | "left">} field @param {string} label */
  const counter = (field, label) =>
    formLine(
      label,
      `${number(worth[field])} each`,
      stepper(label, draft[field], (value) => (draft[field] = value)),
      scored(worth[field] * draft[field]),
    );
  const onlyCaught = options.red_three_only_if_caught;
  const hasSevens = options.sevens_book > 0;
  const onchange = tap(() => (draft.went_out = !draft.went_out));
  const wentOut = h("input", {
    type: "checkbox",
    "aria-label": "Went out",
    checked: draft.went_out,
    onchange,
  });
  const saved = view.rounds[box.row]?.[box.side];
  return {
    title: `Round ${box.row + 1}`,
    content: [
      h(
        "h3.team",
        { key: "team" },
        seats.map((seat) => emblem(padPlayers(pad)[seat])),
        h("span", null, sideName(pad, box.side)),
      ),
      h(
        "div.count",
        { key: "count" },
        hasSevens && counter("sevens_books", "Clean books of 7s"),
        counter("clean_books", hasSevens ? "Other clean books" : "Clean books"),
        counter("dirty_books", "Dirty books"),
        options.wild_book > 0 && counter("wild_books", "Wild books"),
        cardLines(view, draft.melded, "Points melded", "All cards, books too"),
        h(
          "label",
          null,
          formLine(
            "Went out",
            `${number(worth.went_out)} bonus`,
            wentOut,
            scored(worth.went_out * Number(draft.went_out)),
          ),
        ),
        !onlyCaught && counter("red_threes", "Red 3s"),
        (onlyCaught || options.red_three > 0) && counter("red_threes_caught", "Red 3s caught in a Foot"),
        options.black_three > 0 && counter("black_threes", "Black 3s left"),
        cardLines(view, draft.left, "Points left", "In Hands and Feet", "−"),
      ),
      h(
        "div.sum",
        { key: "sum" },
        formLine(
          "This round",
          `That makes ${number(otherRounds + points)} in all.`,
          h("output.amount", { "aria-label": "This round" }, number(points)),
        ),
        saveButton(pad, box, "Save the count", {
          ...draft,
          clean_books: draft.clean_books + draft.sevens_books,
          melded: entryOf(draft.melded),
          left: entryOf(draft.left),
        }),
      ),
      saved && removeButton(pad, box.slot, `Remove the count of ${number(saved.points)}`),
    ],
  };
}
