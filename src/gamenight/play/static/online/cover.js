// The cover over a hand on a shared device. Lifting it takes two buttons, one straight after the other, that
// lie a finger's width apart and never take each other's place or focus. So no repeated tap or key can lift it.
import { h } from "../../../web/static/dom.js";
import { icon } from "../../../web/static/pieces.js";
import { announce } from "../table/alerts.js";
import { page } from "../table/page.js";
import { redraw, tap } from "../table/render.js";
import { names, onTurnHere } from "./state.js";

const STORE = `shared ${page.code}`;

/** The seat whose cover has been lifted. @type {number | null} */
let uncovered = null;
/** The seat whose name has just been tapped on its cover. @type {number | null} */
let named = null;
/** This device has held several seats. If one is left, its player has not yet said that they have the device. */
let wasShared = false;

/** @param {Update} update */
export function covered(update) {
  if (!page.hides || update.finished) return false;
  if (update.mine.length > 1) return !onTurnHere(update) || uncovered !== update.turn;
  return update.mine.length === 1 && wasShared;
}

/** @param {boolean} shared */
function rememberShared(shared) {
  wasShared = shared;
  if (shared) localStorage.setItem(STORE, "yes");
  else localStorage.removeItem(STORE);
}

/** @param {Update | null} before @param {Update} now */
export function followCover(before, now) {
  if (!page.hides) return;
  const { turn, view, mine, status, finished } = now;
  if (!before) wasShared = localStorage.getItem(STORE) !== null;
  if (before?.turn !== turn || before.view?.round !== view?.round || !onTurnHere(now)) uncovered = null;
  if (named !== seatUnderCover(now)) named = null;
  const alone = mine.length === 1 && (status === "lobby" || uncovered === mine[0]);
  if (finished || alone) rememberShared(false);
  else if (mine.length > 1) rememberShared(true);
}

/** @param {Update} update */
const seatUnderCover = (update) =>
  update.mine.length === 1 ? update.mine[0] : onTurnHere(update) ? update.turn : null;

/** @param {Update} update */
export function cover(update) {
  const seat = seatUnderCover(update);
  if (seat === null) return h("div.cover", { key: "cover" }, h("p", null, "Cards are hidden between turns"));
  const isNamed = named === seat;
  const lift = () => {
    uncovered = seat;
    named = null;
    if (update.mine.length === 1) rememberShared(false);
  };
  return h(
    "div.cover",
    { key: "cover" },
    h(
      "button.big",
      { class: { primary: !isNamed }, "aria-pressed": isNamed, onclick: tap(() => (named = seat)) },
      `I’m ${names(update)[seat]}`,
    ),
    h("span", { "aria-hidden": true }, isNamed ? "Now tap below" : "Tap your name, then"),
    h("button.big", { class: { primary: isNamed }, disabled: !isNamed, onclick: tap(lift) }, "Show my cards"),
  );
}

function hide() {
  uncovered = null;
  // It replaces the last announcement, which may name the cards drawn.
  announce("Your cards are hidden.");
}

export const hideButton = () =>
  h("button", { key: "Hide", "aria-label": "Hide my cards", onclick: tap(hide) }, icon("eye-off"), "Hide");

// Any other control takes the first step back, since a panel's button can lie over the second.
addEventListener("click", (event) => {
  const path = event.composedPath().filter((node) => node instanceof Element);
  if (named === null || path.some((node) => node.matches(".cover"))) return;
  if (!path.some((node) => node.matches("button, .backdrop"))) return;
  named = null;
  redraw();
});
