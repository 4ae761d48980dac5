// Questions that the table has to answer.
import { h } from "../../../web/static/dom.js";
import { note } from "../table/notes.js";
import { close, open } from "../table/overlay.js";
import { action } from "../table/render.js";
import { act } from "./act.js";
import { nameForm } from "./name_form.js";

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
      action("button", `I’m ${names[seat]}`, () => (close(), act({ action: "claim", seat }))),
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
