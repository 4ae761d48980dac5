// When and how the page is redrawn: never under a finger, and without losing the keyboard's place.
import { h, merge } from "../../../web/static/dom.js";
import { fit } from "./fit.js";
import { placeBubbles, spots, travel } from "./motion.js";
import { guardTime } from "../../../web/static/second_tap.js";
import { root, state } from "./state.js";

const { input, afterRedraw } = state;

/** How long a control that has just appeared, or changed its meaning, ignores taps. */
const settleTime = () => guardTime() * 0.6;

export function redraw() {
  input.redrawOwed = input.fingerDown;
  if (input.redrawOwed) return;
  const [before, settling] = [spots(), input.inTap ? 0 : settleTime()];
  const added = merge(root, state.draw()).filter((node) => node instanceof Element);
  root.querySelectorAll("[data-fit]").forEach((box) => fit(/** @type {HTMLElement} */ (box)));
  travel(added, before);
  placeBubbles();
  noteChangedControls(settling);
  holdControls();
  keepFocus();
  afterRedraw.forEach((watch) => watch());
}

/** A handler that changes something on the page. @param {(event: any) => unknown} change */
export const tap = (change) => (/** @type {Event} */ event) => {
  change(event);
  redraw();
};

const controls = () => [...root.querySelectorAll("button, a.button")];

/** A tap belongs to what was under the finger when the person decided. @param {number} settling 0 for their own changes */
function noteChangedControls(settling) {
  const changed = controls().filter((control) => {
    const label = control.getAttribute("aria-label") ?? control.textContent;
    const meaning = [label, control.getAttribute("means"), control.hasAttribute("disabled")].join();
    const isNew = input.meanings.get(control) !== meaning;
    input.meanings.set(control, meaning);
    return isNew;
  });
  if (!settling || !changed.length) return;
  const batch = new Set(changed);
  input.unsettled.add(batch);
  setTimeout(() => (input.unsettled.delete(batch), holdControls()), settling);
}

/** second_tap.js ignores taps on whatever is marked here. */
function holdControls() {
  for (const control of controls()) {
    const held =
      [...input.unsettled].some((batch) => batch.has(control)) ||
      (state.sending && control.hasAttribute("data-sends"));
    if (held) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
  }
}

function keepFocus() {
  const focused = document.activeElement;
  const dialog = root.querySelector("[role=dialog]");
  if (dialog instanceof HTMLElement) {
    if (!dialog.contains(focused)) dialog.focus();
  } else if (input.byKeyboard && (focused === document.body || focused?.matches(":disabled"))) {
    const places = ["main .wanted:enabled", ".dock button:enabled", "main button:enabled"];
    const next = places.map((place) => root.querySelector(place)).find(Boolean);
    if (next instanceof HTMLElement) next.focus();
  }
}

function release() {
  // The click comes just after the finger lifts, and must find the page as it was.
  setTimeout(() => {
    input.fingerDown = false;
    if (input.redrawOwed) redraw();
  }, 60);
}

function beginTap() {
  // An update that waited for this finger is not the tap's own doing.
  [input.inTap, input.fingerDown] = [!input.redrawOwed, false];
  setTimeout(() => (input.inTap = false));
}

addEventListener("pointerdown", () => ([input.fingerDown, input.byKeyboard] = [true, false]), true);
addEventListener("keydown", () => (input.byKeyboard = true), true);
for (const kind of ["click", "keydown", "input"]) addEventListener(kind, beginTap, true);
for (const kind of ["pointerup", "pointercancel", "contextmenu", "blur"]) addEventListener(kind, release);
for (const kind of ["resize", "storage"])
  addEventListener(kind, () => root.querySelector(".frame") && redraw());

/**
 * Send something. Until its effect has had time to show, `action` buttons ignore taps.
 * @param {() => Promise<unknown>} send
 * @param {() => boolean} [hasShown] the live connection can bring the effect long before the answer comes
 */
export async function once(send, hasShown = () => false) {
  state.sending++;
  holdControls();
  let watch = () => {};
  const shown = new Promise((done) => afterRedraw.add((watch = () => hasShown() && done(null))));
  const settled = new Promise((done) => setTimeout(done, settleTime()));
  await Promise.allSettled([Promise.race([send(), shown]), settled]);
  afterRedraw.delete(watch);
  state.sending--;
  holdControls();
}

/**
 * A button that sends something. With no `onclick` it is disabled.
 * @param {string} spec @param {Child} label @param {(() => unknown) | false | null | undefined} onclick
 * @param {Record<string, unknown>} [attributes] `means` holds what it acts on, if its label does not say
 */
export const action = (spec, label, onclick, attributes) =>
  h(spec, { disabled: !onclick, "data-sends": "", onclick: onclick && tap(onclick), ...attributes }, label);
