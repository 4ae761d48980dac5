// Requests that the table has to agree to: making them, and answering them.
import { h } from "../../../web/static/dom.js";
import { note } from "../table/notes.js";
import { confirm, open } from "../table/overlay.js";
import { action } from "../table/render.js";
import { act, closeAndAct, nameForm } from "./actions.js";

/** @param {Server.ProposalStatus} proposal */
function request({ id, kind, mine, to_answer, question, wait }) {
  /** @param {string} spec @param {string} label @param {boolean} agree */
  const reply = (spec, label, agree) => action(spec, label, () => act({ action: "answer", id, agree }));
  if (to_answer)
    return note("ask", question, reply("button.primary", "Yes", true), reply("button", "No", false));
  if (mine) return note("ask", wait, reply("button", "Cancel", false));
  return kind !== "seat" && note("ask", `${question} ${wait}`);
}

/** @param {Update} update @param {string[]} names */
export function questions({ proposals, mine, seats, finished }, names) {
  const lent = finished ? [] : mine.filter((seat) => seats[seat].bot);
  return [
    proposals.map(request),
    lent.map((seat) =>
      note(
        "ask",
        `A bot is playing for ${names[seat]}.`,
        action("button.primary", "I’m back", () => act({ action: "stand-in", seat, level: null })),
      ),
    ),
  ];
}

/** @param {number[]} bots @param {string[]} names */
function takeOver(bots, names) {
  const choice = h(
    "label.field",
    null,
    "Take over from",
    h(
      "select",
      { name: "seat" },
      bots.map((seat) => h("option", { value: seat }, names[seat])),
    ),
  );
  open("Join this game", () => [
    h("p", null, "You get the bot’s place and its score, once the players agree."),
    nameForm(
      "Your name",
      true,
      "Ask to join",
      (name, form) => act({ action: "claim", seat: Number(form.get("seat")), name }),
      choice,
    ),
  ]);
}

/** For someone with no seat in this browser. @param {Update} update @param {string[]} names */
export function claimSeat({ seats, learning }, names) {
  const people = seats.flatMap((them, seat) => (them.person ? [seat] : []));
  const bots = seats.flatMap((them, seat) => (them.person ? [] : [seat]));
  const claims = () =>
    people.map((seat) =>
      action("button", `I’m ${names[seat]}`, () => closeAndAct({ action: "claim", seat })),
    );
  return h(
    "div.actions",
    null,
    people.length > 0 &&
      h("button", { onclick: () => open("Which seat is yours?", claims) }, "One of these seats is mine"),
    bots.length > 0 &&
      !learning &&
      h("button", { onclick: () => takeOver(bots, names) }, "Take a bot’s seat"),
  );
}

/** On a shared device, only the person who is holding it takes a move back. @param {Update} update @param {Table<View>} table */
export function undoButton({ undoable, mine, number }, { you, names }) {
  const own = undoable.filter(({ seat }) => you === null || seat === you);
  const [offer] = own.sort((a, b) => b.number - a.number);
  if (!offer) return action("button", "Undo", null, { key: "Undo" });
  const undo = () => act({ action: "undo", number, seat: offer.seat });
  // Nobody else is asked about those who share this device, so they are asked here.
  const ask = () =>
    confirm(
      `Take back ${names[offer.seat]}’s move?`,
      offer.erases,
      `I’m ${names[offer.seat]}: undo it`,
      undo,
    );
  const unsure = mine.length > 1 && (you === null || offer.later_moves > 0);
  return action("button", "Undo", unsure ? ask : undo, { key: "Undo", means: offer.number });
}
