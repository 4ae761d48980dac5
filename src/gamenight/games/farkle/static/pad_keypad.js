// Entering one turn: typed as a total, or tapped in as the dice that were kept.
import { h } from "../../../web/static/dom.js";
import { die } from "../../../web/static/pieces.js";
import { last, number, range, sum } from "../../../web/static/words.js";
import { tap } from "../../../play/static/table/render.js";
import { dice } from "./dice.js";

/**
 * `rolls` holds the dice kept from each roll. While `typed` is `old`, the first digit replaces it.
 * @typedef {{typed: string, old: boolean, stakes: boolean, diceLeft: number | null, rolls: number[][]}} Draft
 * @typedef {{points: number, dice?: number | null}} Stakes
 */

const DICE = 6;
/** Whether this phone taps in dice. It stays as it is from turn to turn. */
let showsDice = false;

/** @param {Partial<Server.TurnTaken>} [written] @returns {Draft} */
export const beginTurn = (written) => ({
  typed: String(written?.points || ""),
  old: Boolean(written?.points),
  stakes: written?.stakes ?? false,
  diceLeft: written?.dice_left ?? null,
  rolls: [[]],
});

/** @param {Server.FarklePadView} view @param {number[]} kept */
const worth = (view, kept) => view.keeps[[...kept].sort().join("")] ?? 0;

/** How many dice are left after these rolls, with six again on hot dice. @param {number} start @param {number[][]} rolls */
const diceAfter = (start, rolls) => rolls.reduce((left, kept) => left - kept.length || DICE, start);

/** What a draft comes to. `points` is 0 while some of its dice do not score. @param {Server.FarklePadView} view @param {Draft} draft @param {Stakes | null} offer */
export function readTurn(view, draft, offer) {
  const stakes = draft.stakes ? offer : null;
  const rolls = draft.rolls.filter((kept) => kept.length);
  const start = stakes ? stakes.dice : DICE;
  const scores = rolls.every((kept) => worth(view, kept));
  const points = !rolls.length
    ? Number(draft.typed)
    : scores
      ? sum(rolls.map((kept) => worth(view, kept)))
      : 0;
  const diceLeft = rolls.length && start ? diceAfter(start, rolls) : draft.diceLeft;
  return { points, total: points + (stakes?.points ?? 0), stakes: stakes !== null, diceLeft, scores, start };
}

/** @param {Child} label @param {() => unknown} change @param {Record<string, unknown>} [attributes] */
const key = (label, change, attributes) =>
  h("button", { "data-repeats": "", onclick: tap(change), ...attributes }, label);

/** @param {() => unknown} erase */
const deleteKey = (erase) => key("⌫", erase, { "aria-label": "Delete", "data-keys": "backspace" });

/** @param {Draft} draft @param {Child} lastKey */
function digits(draft, lastKey) {
  /** @param {string} typed */
  const set = (typed) =>
    Object.assign(draft, { typed: typed.replace(/^0+/, "").slice(0, 6), old: false, rolls: [[]] });
  /** @param {string} digit */
  const digitKey = (digit) =>
    key(digit, () => set((draft.old ? "" : draft.typed) + digit), {
      "data-keys": digit.length === 1 && digit,
    });
  return [
    ["1", "2", "3", "50"].map(digitKey),
    deleteKey(() => set(draft.typed.slice(0, -1))),
    ["4", "5", "6", "00"].map(digitKey),
    h("button.word", { onclick: tap(() => (showsDice = true)) }, "Dice"),
    ["7", "8", "9", "0"].map(digitKey),
    lastKey,
  ];
}

/** @param {Server.FarklePadView} view @param {Draft} draft @param {number} start @param {Child} lastKey */
function faces(view, { rolls }, start, lastKey) {
  const kept = last(rolls) ?? [];
  const rolled = diceAfter(start, rolls.slice(0, -1));
  const face = (/** @type {number} */ pips) =>
    key(die(pips), () => kept.push(pips), {
      "aria-label": `Keep a ${pips}`,
      "data-keys": pips,
      disabled: kept.length >= rolled,
    });
  return [
    [1, 2, 3].map(face),
    h("button.word.tall", { disabled: !worth(view, kept), onclick: tap(() => rolls.push([])) }, "Next roll"),
    deleteKey(() => kept.pop() ?? (rolls.length > 1 && rolls.pop())),
    [4, 5, 6].map(face),
    h("button.word", { "aria-label": "Keypad", onclick: tap(() => (showsDice = false)) }, "123"),
    h(
      "span.pieces.kept",
      null,
      kept.length ? kept.map((pips) => die(pips)) : "Tap the dice kept from a roll.",
    ),
    lastKey,
  ];
}

/** @param {Draft} draft @param {number | null} diceLeft */
function diceLeftChoice(draft, diceLeft) {
  const onchange = tap((event) => (draft.diceLeft = Number(event.target.value) || null));
  const counted = draft.rolls[0].length > 0 && diceLeft !== draft.diceLeft;
  return h(
    "select.dice-left",
    // A select keeps its own choice through a redraw, so a new one is made when the choice changes elsewhere.
    {
      key: `left ${counted && diceLeft} ${!diceLeft}`,
      "aria-label": "Dice left, if you like",
      disabled: counted,
      onchange,
    },
    range(DICE + 1).map((left) =>
      h(
        "option",
        { value: left, selected: left === (diceLeft ?? 0), hidden: left === DICE },
        left ? `${left} left` : "Dice left",
      ),
    ),
  );
}

/** @param {Server.FarklePadView} view @param {Draft} draft @param {Stakes | null} offer @param {Child} [lastKey] */
export function turnKeypad(view, draft, offer, lastKey = h("span")) {
  const { points, stakes, diceLeft, scores, start } = readTurn(view, draft, offer);
  return [
    h(
      "div.turn-line",
      { key: "line" },
      offer &&
        h(
          "button.stakes",
          { key: "stakes", "aria-pressed": stakes, onclick: tap(() => (draft.stakes = !stakes)) },
          h("span", null, stakes ? "✓ Took stakes " : "Take stakes "),
          h("span", null, number(offer.points), offer.dice && `, ${dice(offer.dice)}`),
        ),
      h(
        "output.amount",
        { key: "amount", "aria-label": "This turn", class: { old: draft.old, blank: !points } },
        scores ? h("b", null, stakes && "+", number(points)) : h("small", null, "not scoring yet"),
      ),
      view.options.high_stakes && diceLeftChoice(draft, diceLeft),
    ),
    h(
      "div.keypad",
      { key: `keys ${showsDice}` },
      showsDice ? faces(view, draft, start ?? DICE, lastKey) : digits(draft, lastKey),
    ),
  ];
}
