import { h } from "../../../web/static/dom.js";
import { count, number } from "../../../web/static/words.js";
import { draftFor } from "../../../play/static/pads/drafts.js";
import { write } from "../../../play/static/pads/sending.js";
import { startPad } from "../../../play/static/pads/start.js";
import { openRules } from "../../../play/static/table/overlay.js";
import { onSharedScreen, page, screenKind } from "../../../play/static/table/page.js";
import { action } from "../../../play/static/table/render.js";
import { dice } from "./dice.js";
import { item } from "../../../play/static/table/frame.js";
import { openCoach } from "./pad_coach.js";
import { editor } from "./pad_editor.js";
import { beginTurn, readTurn, turnKeypad } from "./pad_keypad.js";
import { playerMenu, playersMenu } from "./pad_players.js";

/** @typedef {Partial<Server.TurnTaken & Server.TurnSkipped>} Entry */
/** @typedef {Pad<Server.FarklePadView, Entry>} FarklePad */

/** @param {FarklePad} pad @returns {PadTurn} */
const turn = ({ view, grid }) => ({ key: `turn ${grid.length} ${view.turn}`, slot: view.next_slot });

/** @param {FarklePad} pad */
const typedTurn = (pad) => readTurn(pad.view, draftFor(turn(pad).key, beginTurn), pad.view.offer);

/** @param {FarklePad} pad @param {number} seat */
function standing({ view }, seat) {
  const { closer, to_play, needed_to_win, is_in } = view;
  const needed = number(needed_to_win[seat]);
  const farkles = view.farkles_in_a_row[seat];
  function note() {
    if (closer !== null) return to_play.includes(seat) ? `needs ${needed}` : "done";
    if (!is_in[seat]) return "not in yet";
    if (farkles) return count(farkles, "farkle");
    return ["large", "tv"].includes(screenKind()) ? `${needed} to go` : "";
  }
  return { note: note(), onTurn: seat === view.turn };
}

/** @param {FarklePad} pad @returns {[string, string]} */
function prompt(pad) {
  const { view, shortNames, scores } = pad;
  const { least_bank, is_in, needed_to_win, closer, turn, options } = view;
  const name = shortNames[turn];
  if (closer !== null)
    return [`${name}’s last turn`, `Needs ${number(Math.max(least_bank, needed_to_win[turn]))} to win`];
  const { points, total } = typedTurn(pad);
  if (points && total >= least_bank)
    return [`${name}’s turn`, `That makes ${number(scores[turn] + total)} in all`];
  return [
    `${name}’s turn`,
    least_bank
      ? `Needs ${number(least_bank)} to ${is_in[turn] ? "bank" : "get in"}`
      : `${number(needed_to_win[turn])} to reach ${number(options.target)}`,
  ];
}

/** @param {FarklePad} pad */
const offerText = ({ view: { offer, turn }, shortNames }) =>
  offer &&
  `${shortNames[turn]} is offered ${number(offer.points)}${offer.dice ? ` and ${dice(offer.dice)}` : ""}.`;

/** @param {FarklePad} pad */
const toBeat = ({ order, scores }) =>
  `The score to beat is ${number(Math.max(...order.map((seat) => scores[seat])))}.`;

/** A phone has the offer on its button, and the last round in its headline. @param {FarklePad} pad */
function banner(pad) {
  const { closer, offer } = pad.view;
  const parts = [closer !== null && `Last round! ${toBeat(pad)}`, offer && `High Stakes: ${offerText(pad)}`];
  return onSharedScreen && parts.filter(Boolean).join(" ");
}

/** @param {FarklePad} pad */
function controls(pad) {
  const { view } = pad;
  const { key, slot } = turn(pad);
  const draft = draftFor(key, beginTurn);
  const { points, total, stakes, diceLeft } = readTurn(view, draft, view.offer);
  /** @param {number} added */
  const save = (added) =>
    write(
      slot,
      { seat: view.turn, points: added, stakes, dice_left: added ? diceLeft : null },
      { draft: key },
    );
  const help = h("button.word", { onclick: () => openRules("scoring") }, "What scores?");
  const name = pad.shortNames[view.turn];
  const bank = [points ? `Bank ${number(total)} ` : "Bank ", h("small", null, `for ${name}`)];
  const penalty = view.farkle_penalty;
  const farkle = ["Farkle ", h("small", null, penalty ? `costs ${name} ${number(penalty)}` : `for ${name}`)];
  return {
    dock: [
      turnKeypad(view, draft, view.offer, help),
      h(
        "div.actions",
        { key: "actions" },
        action("button.big", farkle, () => save(0), { means: key, "data-keys": "f" }),
        action("button.primary.big", bank, points > 0 && (() => save(points)), {
          means: key,
          "data-enter": "",
        }),
      ),
    ],
  };
}

/** @param {FarklePad} pad */
function hint(pad) {
  const { stakes, points, diceLeft } = typedTurn(pad);
  openCoach(stakes, points, diceLeft);
}

/** @param {FarklePad} before @param {FarklePad} now @param {Entry} entry @returns {Moment | undefined} */
function moment(before, now, { points, seat = 0 }) {
  const name = now.shortNames[seat];
  if (points === undefined) return;
  if (before.view.closer === null && now.view.closer !== null)
    return {
      title: "Last round!",
      detail: `${name} has reached ${number(now.view.options.target)}. ${toBeat(now)}`,
      mood: "tense",
    };
  const lost = before.scores[seat] - now.scores[seat];
  if (!points && lost > 0)
    return { title: "Third farkle!", detail: `${name} loses ${number(lost)}.`, mood: "bad" };
  if (!points) return { title: "Farkle!", detail: `${name} scores nothing this turn.`, mood: "bad" };
  if (now.view.offer) return { title: "High Stakes", detail: offerText(now) ?? "", mood: "good" };
}

startPad({
  firstQuestion: "Who starts?",
  firstAdvice: "Everyone rolls one die, and the highest starts.",
  hint,
  allowsEmptyBoxes: true,
  turn,
  orderSlot: ({ view }) => view.next_slot,
  prompt,
  standing,
  written: ({ points }) =>
    points > 0 ? number(points) : h("span.farkled", null, points ? number(points) : "farkle"),
  banner,
  controls,
  editor,
  moment,
  menu: () => item("graduation-cap", "Strategy card", `/t/${page.code}/strategy`),
  playersMenu,
  playerMenu,
});
