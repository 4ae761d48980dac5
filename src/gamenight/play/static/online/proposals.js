// Requests that the table has to agree to: making them, and answering them.
import { h } from "../../../web/static/dom.js";
import { last, listing } from "../../../web/static/words.js";
import { undoTool } from "../table/frame.js";
import { note } from "../table/notes.js";
import { confirm, open } from "../table/overlay.js";
import { action, redraw, tap } from "../table/render.js";
import { act, closeAndAct, nameForm } from "./actions.js";

/** How long the table waits for someone before it offers what to do, in ms. Phones often sleep between turns. */
const PATIENCE = { closed: 8_000, open: 90_000 };

/** The present wait, and whether its offer is due. */
let wait = { about: "", due: false };

/** @param {Server.ProposalStatus} proposal */
function request({ id, mine, to_answer, question, wait }) {
  /** @param {string} spec @param {string} label @param {boolean} agree */
  const reply = (spec, label, agree) => action(spec, label, () => act({ action: "answer", id, agree }));
  if (to_answer)
    return note("ask", question, reply("button.primary", "Yes", true), reply("button", "No", false));
  return mine && note("ask", wait, reply("button", "Cancel", false));
}

/** What can be done about another person's seat, or one's own. @param {Update} update @param {number} seat @param {string} name */
export function openSeat({ seats, mine }, seat, name) {
  const level = seats[seat].bot ? null : "medium";
  const own = mine.includes(seat);
  open(name, () => [
    action("button", level ? "Let a bot stand in" : "Stop the bot", () =>
      closeAndAct({ action: "stand-in", seat, level }),
    ),
    !own && action("button", "Play this seat on my device", () => closeAndAct({ action: "claim", seat })),
    h(
      "p.muted",
      null,
      !own && `${name} is asked first, or else someone who is here. Everyone is told. `,
      `${name} can take the seat back with one tap.`,
    ),
  ]);
}

/** A table that waits for someone who seems to have gone offers what to do. @param {Update} update @param {string[]} names */
function longWait(update, names) {
  const { proposals, seats, mine, turn, number, status } = update;
  const awaited = proposals.find(({ kind }) => kind === "undo" || kind === "abandon")?.waiting ?? [turn ?? 0];
  const others = awaited.filter((seat) => !mine.includes(seat) && !seats[seat].bot);
  const seat = others.find((one) => !seats[one].present) ?? others[0];
  if (status !== "playing" || !mine.length || seat === undefined) return null;
  const about = [number, seat, seats[seat].present, proposals.length].join();
  if (wait.about !== about) {
    wait = { about, due: false };
    const own = wait;
    setTimeout(
      () => {
        own.due = true;
        if (wait === own) redraw();
      },
      PATIENCE[seats[seat].present || seats[seat].alerted ? "open" : "closed"],
    );
  }
  return (
    wait.due &&
    note(
      "ask",
      `Has ${names[seat]} left?`,
      h("button.primary", { onclick: () => openSeat(update, seat, names[seat]) }, "Go on without"),
      h("button", { onclick: tap(() => (wait.due = false)) }, "Wait"),
    )
  );
}

/** @param {Update} update @param {string[]} names */
export function questions(update, names) {
  const { proposals, mine, mine_before, unread, seats, finished } = update;
  const news = unread.map(({ text }) => text).join(" ");
  const read = () => act({ action: "read", notice: last(unread)?.id ?? 0 });
  const lent = finished ? [] : mine.filter((seat) => seats[seat].bot);
  /** @param {number} seat @param {Server.Action} wish */
  const back = (seat, wish) =>
    action(
      "button.primary",
      mine.length + mine_before.length > 1 ? `${names[seat]} is back` : "I’m back",
      () => Promise.all([act(wish), news && read()]),
    );
  const ways = [
    ...lent.map((seat) => back(seat, { action: "stand-in", seat, level: null })),
    ...(news || !mine.length ? mine_before.map((seat) => back(seat, { action: "claim", seat })) : []),
  ];
  const whose = listing((lent.length ? lent : mine_before).map((seat) => names[seat]));
  const state = lent.length ? `A bot is playing for ${whose}.` : `${whose} is playing on another device.`;
  const asked = proposals.map(request).filter(Boolean);
  return [
    asked,
    (news || ways.length > 0) && note("ask", news || state, ways, news && action("button", "OK", read)),
    !proposals.some(({ to_answer }) => to_answer) && longWait(update, names),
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
    h("p", null, "You get the bot’s place and its score, once a player agrees."),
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
  if (!offer) return undoTool(null);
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
  return undoTool(unsure ? ask : undo, offer.number);
}
