import { h } from "../../../web/static/dom.js";
import { number, range } from "../../../web/static/words.js";
import { startTable } from "../../../play/static/online/start.js";
import { confirm } from "../../../play/static/table/overlay.js";
import { action } from "../../../play/static/table/render.js";
import { chosen, dice, placesOf, turnTotal } from "./dice.js";
import { felt, offerWords } from "./felt.js";
import { layouts, standings } from "./standings.js";

/** @typedef {import("./dice.js").Farkle} Farkle */

/** @param {Farkle} table @param {string} move @param {string | null} [then] */
function select({ view, selection }, move, then) {
  const [verb, ...faces] = move.split(" ");
  if (verb === "keep") selection.picked = placesOf(faces.map(Number), view.roll);
  selection.suggested = verb === "keep" ? (then ?? "") : verb;
}

/** The gold button is the one that the coach suggests, or else the usual one. @param {Farkle} table @param {string} verb @param {string} usual */
const big = ({ selection }, verb, usual) =>
  verb === (selection.suggested || usual) ? "button.primary.big" : "button.big";

/** @param {Farkle} table */
function prompt({ view }) {
  if (view.phase === "start") return view.offer ? "take stakes or start fresh" : "roll the dice";
  return {
    keep: "tap the dice to keep",
    decide: "bank or roll",
    roll: view.roll.length ? "a free roll!" : "roll again",
  }[view.phase];
}

/** @param {Farkle} table @param {Server.Offer} offer */
function offerButtons(table, offer) {
  const { move, number: means } = table;
  const stakes = h("small", null, `${number(offer.points)}, roll ${dice(offer.dice ?? 0)}`);
  return [
    action(
      big(table, "roll", "stakes"),
      ["Start fresh", h("small", null, "with 6 dice")],
      () => move("roll"),
      { means, "data-move": "roll" },
    ),
    action(big(table, "stakes", "stakes"), ["Take stakes", stakes], () => move("stakes", "roll"), {
      means,
      "data-move": "stakes",
    }),
  ];
}

/** What the seat on turn must do before it may bank. @param {Farkle} table */
function beforeBanking(table) {
  const { view, selection } = table;
  const choice = chosen(table);
  if (view.phase === "keep" && !choice) return selection.picked.length ? "Dice must score" : "Tap dice first";
  if (view.phase !== "keep" && (view.roll.length || !view.kept.length)) return "Roll first";
  return turnTotal(table) < view.least_bank ? `Needs ${number(view.least_bank)}` : "Roll hot dice first";
}

/** @param {Farkle} table */
function turnButtons(table) {
  const { view, move, myTurn, number: means } = table;
  const choice = chosen(table);
  const total = turnTotal(table);
  const toWin = view.needed_to_win[view.turn ?? 0];
  const left = myTurn && (view.phase === "keep" ? choice?.dice_left : view.dice_left);
  const mayBank = myTurn && (view.phase === "keep" ? choice?.may_bank : view.phase === "decide");
  /** @param {string} next */
  const go = (next) => (choice ? move(`keep ${choice.dice.join(" ")}`, next) : move(next));
  const short =
    total === toWin - 1 ? "only ties the leader, who got there first" : "does not catch the leader";
  const bank = () =>
    total < view.least_not_to_lose
      ? confirm("Bank and lose?", `This is your last turn, and that total ${short}.`, "Bank anyway", () =>
          go("bank"),
        )
      : go("bank");
  const roll = () =>
    mayBank && view.to_play.length === 1 && total >= toWin
      ? confirm("Roll again?", "Banking now wins the game.", "Roll anyway", () => go("roll"))
      : go("roll");
  const missing = () => myTurn && [" ", h("small", null, beforeBanking(table))];
  const losing = total < view.least_not_to_lose && [" ", h("small", null, "Too few to win")];
  const banking = mayBank ? [`Bank ${number(total)}`, losing] : ["Bank", missing()];
  return [
    action(big(table, "bank", "roll"), banking, mayBank && bank, {
      means,
      "data-move": "bank",
    }),
    action(
      big(table, "roll", "roll"),
      left ? `Roll ${dice(left)}` : ["Roll", missing()],
      Boolean(left) && roll,
      {
        means,
        "data-move": "roll",
      },
    ),
  ];
}

/** @param {Farkle} table @param {Server.ToldEvent[]} events @returns {Moment | undefined} */
function moment(table, events) {
  const { offer } = table.view;
  /** @param {string} wanted */
  const event = (wanted) => events.find(({ kind }) => kind === wanted);
  const farkle = event("farkle");
  const lastRound = event("last-round");
  const hot = event("hot-dice");
  if (lastRound) return { title: "Last round!", detail: lastRound.text, mood: "tense" };
  if (farkle) return { title: "Farkle!", detail: farkle.text, mood: "bad" };
  if (offer) return { title: "High Stakes", detail: offerWords(table, offer), mood: "good" };
  return hot && { title: "Hot dice!", detail: hot.text, mood: "good" };
}

/** @param {Farkle} table @param {string[]} moves */
function nextTaps({ view, selection }, [move, then]) {
  const [verb, ...faces] = move.split(" ");
  const wanted = placesOf(faces.map(Number), view.roll);
  const amiss = range(view.roll.length).filter(
    (place) => wanted.includes(place) !== selection.picked.includes(place),
  );
  if (amiss.length) return amiss.map((place) => `.roll > :nth-child(${place + 1})`);
  return [`[data-move="${verb === "keep" ? then : verb}"]`];
}

startTable({
  emptySelection: () => ({ picked: /** @type {number[]} */ ([]), suggested: "" }),
  select,
  prompt,
  // The dice come first for the keyboard, though the scores are drawn above them.
  board: (table) => [felt(table), standings(table)],
  layouts,
  dock: (table) =>
    h(
      "div.actions",
      null,
      table.myTurn && table.view.offer ? offerButtons(table, table.view.offer) : turnButtons(table),
    ),
  nextTaps,
  sounds: { roll: "dice", farkle: "dice", "free-roll": "dice" },
  moment,
});
