// One team's count at the end of a round.
import { h } from "../../../web/static/dom.js";
import { number, sum } from "../../../web/static/words.js";
import { draftKey, removeButton, saveButton, sideName } from "../../../play/static/pads/boxes.js";
import { numberField, stepper } from "../../../play/static/pads/controls.js";
import { draftFor } from "../../../play/static/pads/drafts.js";
import { tap } from "../../../play/static/table/render.js";

/** Both ways of counting are kept, so that changing between them loses nothing.
 * @typedef {{total: number, byValue: Record<string, number>, counting: boolean}} Cards */

/** @type {Record<string, string>} */
const CARDS_WORTH = { 50: "Jokers", 20: "Aces and 2s", 10: "8s to kings", 5: "4s to 7s" };

/** @param {Record<string, number>} byValue */
const pointsOf = (byValue) => sum(Object.entries(byValue).map(([value, many]) => Number(value) * many));

/** @param {Server.TeamCount["melded"]} written @returns {Cards} */
const beginCards = (written = 0) =>
  typeof written === "number"
    ? { total: written, byValue: {}, counting: false }
    : { total: pointsOf(written), byValue: { ...written }, counting: true };

/** The count by value, unless a total was typed since. @param {Cards} cards */
const entryOf = ({ total, byValue }) => (total && total === pointsOf(byValue) ? { ...byValue } : total);

/** @param {Server.HandAndFootPadView} view @param {Cards} cards @param {string} label */
function cardsField(view, cards, label) {
  /** @param {number} value @param {number} many */
  const counted = (value, many) => {
    cards.byValue[value] = many;
    cards.total = pointsOf(cards.byValue);
  };
  return h(
    "div.cards",
    { key: label },
    h(
      "div.total",
      null,
      numberField(label, cards.total, (total) => (cards.total = total), `${label}, in points`),
      h(
        "button",
        {
          "aria-label": `Count ${label.toLowerCase()} by value`,
          "aria-expanded": cards.counting,
          onclick: tap(() => (cards.counting = !cards.counting)),
        },
        "Count",
      ),
    ),
    cards.counting &&
      view.card_values.map((value) =>
        numberField(
          `${CARDS_WORTH[value]} (${value} each)`,
          cards.byValue[value] ?? 0,
          (many) => counted(value, many),
          `${label}: ${CARDS_WORTH[value]}`,
        ),
      ),
  );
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
  /** @param {Exclude<keyof typeof draft, "went_out" | "melded" | "left">} field @param {string} label */
  const counter = (field, label) => stepper(label, label, draft[field], (value) => (draft[field] = value));
  const onlyCaught = view.options.red_three_only_if_caught;
  const hasSevens = view.options.sevens_book > 0;
  const onchange = tap(() => (draft.went_out = !draft.went_out));
  const saved = view.rounds[box.row]?.[box.side];
  return {
    title: `Round ${box.row + 1} count`,
    content: [
      h("h3", { key: "team" }, sideName(pad, box.side)),
      h(
        "div.count",
        { key: "count" },
        hasSevens && counter("sevens_books", "Clean books of 7s"),
        counter("clean_books", hasSevens ? "Other clean books" : "Clean books"),
        counter("dirty_books", "Dirty books"),
        view.options.wild_book > 0 && counter("wild_books", "Wild books"),
        !onlyCaught && counter("red_threes", "Red 3s"),
        (onlyCaught || view.options.red_three > 0) && counter("red_threes_caught", "Red 3s caught in a Foot"),
        cardsField(view, draft.melded, "Cards melded"),
        cardsField(view, draft.left, "Cards left"),
        view.options.black_three > 0 && counter("black_threes", "Black 3s left"),
        h(
          "label.switch",
          null,
          h("input", { type: "checkbox", checked: draft.went_out, onchange }),
          "Went out",
        ),
      ),
      saveButton(pad, box, "Save the count", {
        ...draft,
        clean_books: draft.clean_books + draft.sevens_books,
        melded: entryOf(draft.melded),
        left: entryOf(draft.left),
      }),
      saved && removeButton(pad, box.slot, `Remove the count of ${number(saved.points)}`),
    ],
  };
}
