// Entering one turn: typed as a total, or tapped in as the dice that were kept.
import { h } from "../../../web/static/dom.js";
import { die } from "../../../web/static/pieces.js";
import { last, number, range, sum } from "../../../web/static/words.js";
import { amountLine, deleteKey, digitKeys, key } from "../../../play/static/pads/keypad.js";
import { tap } from "../../../play/static/table/render.js";
import { dice } from "./dice.js";

/**
 * `rolls` holds the dice kept from each roll.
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

/** @param {Draft} draft @param {Child} help */
function digits(draft, help) {
  const addUp = h("button.word.double", { onclick: tap(() => (showsDice = true)) }, "Add up the dice");
  return digitKeys(draft, help, addUp, () => (draft.rolls = [[]]));
}

/** @param {Server.FarklePadView} view @param {Draft} draft @param {number} start @param {Child} help */
function faces(view, { rolls }, start, help) {
  const kept = last(rolls) ?? [];
  const rolled = diceAfter(start, rolls.slice(0, -1));
  const face = (/** @type {number} */ pips) =>
    key(die(pips), () => kept.push(pips), {
      "aria-label": `Keep a ${pips}`,
      "data-keys": pips,
      disabled: kept.length >= rolled,
    });
  return h(
    "div.keypad",
    { key: "faces" },
    h(
      "span.pieces.kept",
      null,
      kept.length ? kept.map((pips) => die(pips)) : "Tap the dice kept from one roll.",
    ),
    [1, 2, 3].map(face),
    deleteKey(() => kept.pop() ?? (rolls.length > 1 && rolls.pop())),
    [4, 5, 6].map(face),
    h("button.word", { disabled: !worth(view, kept), onclick: tap(() => rolls.push([])) }, "Next roll"),
    help,
    h("span"),
    h("button.word.double", { onclick: tap(() => (showsDice = false)) }, "Type the score"),
  );
}

/** The next player may take these with the stakes. @param {Draft} draft @param {number | null} diceLeft @param {number} points */
function diceToPass(draft, diceLeft, points) {
  const onchange = tap((event) => (draft.diceLeft = Number(event.target.value) || null));
  const counted = draft.rolls[0].length > 0 && diceLeft !== draft.diceLeft;
  return h(
    "select.dice-left",
    // A select keeps its own choice through a redraw, so a new one is made when the choice changes elsewhere.
    {
      key: `left ${counted && diceLeft} ${!diceLeft}`,
      "aria-label": "Dice to pass on for High Stakes, if you like",
      class: { idle: !points },
      disabled: counted,
      onchange,
    },
    range(DICE + 1).map((left) =>
      h(
        "option",
        { value: left, selected: left === (diceLeft ?? 0), hidden: left === DICE },
        left ? `Pass ${dice(left)}` : "Dice to pass",
      ),
    ),
  );
}

/** @param {Draft} draft @param {Stakes} offer */
const stakesButton = (draft, offer) =>
  h(
    "button.stakes.chip",
    { key: "stakes", "aria-pressed": draft.stakes, onclick: tap(() => (draft.stakes = !draft.stakes)) },
    draft.stakes ? "Took stakes " : "Take stakes ",
    h("small", null, number(offer.points), offer.dice && `, ${dice(offer.dice)}`),
  );

/** @param {Server.FarklePadView} view @param {Draft} draft @param {Stakes | null} offer @param {Child} [help] a key for the spare place */
export function turnKeypad(view, draft, offer, help = h("span")) {
  const { points, stakes, diceLeft, scores, start } = readTurn(view, draft, offer);
  return [
    amountLine(
      draft,
      !scores ? "No score yet" : stakes ? "Points added" : "This turn",
      number(points),
      view.options.high_stakes && diceToPass(draft, diceLeft, points),
      offer && stakesButton(draft, offer),
    ),
    showsDice ? faces(view, draft, start ?? DICE, help) : digits(draft, help),
  ];
}
