import { h } from "../../../web/static/dom.js";
import { count, number } from "../../../web/static/words.js";
import { draftFor } from "../../../play/static/pads/drafts.js";
import { write } from "../../../play/static/pads/sending.js";
import { startPad } from "../../../play/static/pads/start.js";
import { onSharedScreen, page } from "../../../play/static/table/page.js";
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

/** @param {FarklePad} pad @param {number} seat */
function standing({ view, scores }, seat) {
  const { closer, to_play, needed_to_win, is_in, options } = view;
  const toGo = is_in[seat] ? `${number(needed_to_win[seat])} to go` : "not in yet";
  const farkles = view.farkles_in_a_row[seat];
  const lastRound = to_play.includes(seat) ? `${number(needed_to_win[seat])} to win` : "done";
  return {
    note: closer !== null ? lastRound : farkles && is_in[seat] ? count(farkles, "farkle") : toGo,
    onTurn: seat === view.turn,
    done: scores[seat] / options.target,
  };
}

/** @param {FarklePad} pad @returns {[string]} */
function prompt({ view, shortNames }) {
  const { least_bank, is_in, needed_to_win, closer, turn } = view;
  const least = least_bank ? `: ${number(least_bank)} to ${is_in[turn] ? "bank" : "get in"}` : "";
  if (closer === null) return [`${shortNames[turn]}’s turn${least}`];
  return [`${shortNames[turn]}’s last turn: ${number(Math.max(least_bank, needed_to_win[turn]))} to win`];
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
  const coach = h("button.word", { onclick: () => openCoach(stakes, points, diceLeft) }, "Coach");
  const name = pad.shortNames[view.turn];
  const bank = points
    ? [`Bank ${number(total)} `, h("small", null, `${name} makes ${number(pad.scores[view.turn] + total)}`)]
    : ["Bank ", h("small", null, `for ${name}`)];
  const penalty = view.farkle_penalty;
  const farkle = ["Farkle ", h("small", null, penalty ? `costs ${name} ${number(penalty)}` : `for ${name}`)];
  return {
    dock: [
      turnKeypad(view, draft, view.offer, coach),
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
  allowsEmptyBoxes: true,
  turn,
  orderSlot: ({ view }) => view.next_slot,
  prompt,
  standing,
  banner,
  controls,
  editor,
  moment,
  menu: () => item("graduation-cap", "Strategy card", `/t/${page.code}/strategy`),
  playersMenu,
  playerMenu,
});
