// The cover over a hand on a shared device. Lifting it takes two buttons, one straight after the other, that
// lie a finger's width apart and never take each other's place or focus. So no repeated tap or key can lift it.
import { announce } from "../table/alerts.js";
import { h } from "../../../web/static/dom.js";
import { redraw, tap } from "../table/render.js";
import { page } from "../table/state.js";
import { state } from "./state.js";
import { names, onTurnHere } from "./table.js";

const STORE = `shared ${page.code}`;

/** @param {boolean} shared */
function rememberShared(shared) {
  state.wasShared = shared;
  if (shared) localStorage.setItem(STORE, "yes");
  else localStorage.removeItem(STORE);
}

/** @param {Update | null} before @param {Update} now */
export function followCover(before, now) {
  if (!page.hides) return;
  const { turn, view, mine, status, finished } = now;
  if (!before) state.wasShared = localStorage.getItem(STORE) !== null;
  if (before?.turn !== turn || before.view?.round !== view?.round || !onTurnHere(now)) state.uncovered = null;
  if (state.named !== seatUnderCover(now)) state.named = null;
  const alone = mine.length === 1 && (status === "lobby" || state.uncovered === mine[0]);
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
  const named = state.named === seat;
  const lift = () => {
    [state.uncovered, state.named] = [seat, null];
    if (update.mine.length === 1) rememberShared(false);
  };
  return h(
    "div.cover",
    { key: "cover" },
    h(
      "button.big",
      { class: { primary: !named }, "aria-pressed": named, onclick: tap(() => (state.named = seat)) },
      `I’m ${names(update)[seat]}`,
    ),
    h("span", { "aria-hidden": true }, named ? "Now tap below" : "Tap your name, then"),
    h("button.big", { class: { primary: named }, disabled: !named, onclick: tap(lift) }, "Show my cards"),
  );
}

function hide() {
  state.uncovered = null;
  // It replaces the last announcement, which may name the cards drawn.
  announce("Your cards are hidden.");
}

export const hideButton = () =>
  h("button", { key: "Hide", "aria-label": "Hide my cards", onclick: tap(hide) }, "Hide");

// Any other control takes the first step back, since a panel's button can lie over the second.
addEventListener("click", (event) => {
  const path = event.composedPath().filter((node) => node instanceof Element);
  if (state.named === null || path.some((node) => node.matches(".cover"))) return;
  if (!path.some((node) => node.matches("button, .backdrop"))) return;
  state.named = null;
  redraw();
});
