// Set phrases between players, and a nudge for someone who is not looking.
import { h } from "../../../web/static/dom.js";
import { colorOf, player } from "../../../web/static/players.js";
import { announce } from "../table/alerts.js";
import { sendButtons } from "../table/invitation.js";
import { open } from "../table/overlay.js";
import { page } from "../table/page.js";
import { action, redraw } from "../table/render.js";
import { closeAndAct } from "./actions.js";

const SHOWN_FOR = 4_000; // ms

/** @type {string[]} */
const PHRASES = JSON.parse(page.phrases);

/** @type {Server.Reaction[]} */
let shown = [];

/** @param {Update} before @param {Update} now */
export function showNewReactions(before, now) {
  for (const reaction of now.reactions.filter(({ id }) => !before.reactions.some((old) => old.id === id))) {
    shown = [...shown.filter(({ seat }) => seat !== reaction.seat), reaction];
    announce(`${now.seats[reaction.seat].name}: ${reaction.text}`);
    setTimeout(() => {
      shown = shown.filter((other) => other !== reaction);
      redraw();
    }, SHOWN_FOR);
  }
}

/** @param {Update} update */
export const bubbles = ({ seats }) =>
  shown.map(({ id, seat, text }) =>
    h(
      "div.bubble",
      { key: id, "data-at": `seat-${seat}`, vars: { color: colorOf(seats[seat].badge) } },
      player(seats[seat]),
      h("b", null, text),
    ),
  );

/** @param {Update} update @param {string[]} names */
function nudge({ turn, seats, mine }, names) {
  if (turn === null || seats[turn].bot || mine.includes(turn)) return null;
  return [
    h("h3", null, `Nudge ${names[turn]} with a message`),
    sendButtons(`It’s your turn in ${page.title}, ${seats[turn].name}!`),
  ];
}

/** @param {() => Update} current @param {string[]} names */
export function openReactions(current, names) {
  const phrases = () =>
    PHRASES.map((phrase) => action("button", phrase, () => closeAndAct({ action: "react", phrase })));
  open("Say something", () => [h("div.phrases", null, phrases()), nudge(current(), names)]);
}
