// When and how the page is redrawn: never under a finger, and without losing the keyboard's place.
import { h, merge } from "../../../web/static/dom.js";
import { fit, forgetSizes } from "../../../web/static/fit.js";
import { guardTime } from "../../../web/static/second_tap.js";
import { placeBubbles, spots, travel } from "./motion.js";
import { boardText, root } from "./page.js";

/** @type {() => Child} */
let draw = () => null;

let fingerDown = false;
let redrawOwed = false;
let byKeyboard = false;
let inTap = false;
/** @type {Element | null} */
let target = null;
/** @type {WeakMap<Element, string>} */
const meanings = new WeakMap();
/** Controls that have only just changed, by the redraw that changed them. @type {Set<Set<Element>>} */
const unsettled = new Set();

/** Requests on their way, or only just answered. */
let sending = 0;
/** Each looks for the effect of one such request. @type {Set<() => void>} */
const afterRedraw = new Set();

/** @param {() => Child} wholePage */
export function drawWith(wholePage) {
  draw = wholePage;
}

export const isSending = () => sending > 0;

/** How long a control that has just appeared, or changed its meaning, ignores taps. */
const settleTime = () => guardTime() * 0.6;

export function redraw() {
  redrawOwed = fingerDown;
  if (redrawOwed) return;
  const before = spots();
  const settling = inTap ? 0 : settleTime();
  const added = merge(root, draw()).filter((node) => node instanceof Element);
  const text = boardText();
  root.querySelectorAll("[data-fit]").forEach((box) => fit(/** @type {HTMLElement} */ (box), text));
  showArrivals(added);
  travel(added, before);
  placeBubbles();
  showTarget();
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
    const isNew = meanings.get(control) !== meaning;
    meanings.set(control, meaning);
    return isNew;
  });
  if (!settling || !changed.length) return;
  const batch = new Set(changed);
  unsettled.add(batch);
  setTimeout(() => {
    unsettled.delete(batch);
    holdControls();
  }, settling);
}

/** second_tap.js ignores taps on whatever is marked here. */
function holdControls() {
  for (const control of controls()) {
    const held =
      [...unsettled].some((batch) => batch.has(control)) ||
      (isSending() && control.hasAttribute("data-sends"));
    if (held) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
  }
}

/** On a board that scrolls, a new `data-shown` piece is never below the fold. @param {Element[]} added */
function showArrivals(added) {
  for (const node of added)
    if (node.matches("[data-shown]") || node.querySelector("[data-shown]"))
      node.closest("[data-scrolls] button")?.scrollIntoView({ block: "nearest" });
}

/** What a lesson asks to be tapped is always in view. */
function showTarget() {
  const marked = root.querySelector(".marked");
  if (marked !== target) marked?.scrollIntoView({ block: "nearest" });
  target = marked;
}

function keepFocus() {
  const focused = document.activeElement;
  const dialog = root.querySelector("[role=dialog]");
  if (dialog instanceof HTMLElement) {
    if (!dialog.contains(focused)) dialog.focus();
  } else if (byKeyboard && (focused === document.body || focused?.matches(":disabled"))) {
    // Never the bar, where a repeated key would undo the move just made.
    const places = ["main .wanted:enabled", ".dock button:enabled", ".board :is(.piece, .token):enabled"];
    const next = places.map((place) => root.querySelector(place)).find(Boolean);
    if (next instanceof HTMLElement) next.focus();
  }
}

function press() {
  fingerDown = true;
  byKeyboard = false;
}

function release() {
  // The click comes just after the finger lifts, and must find the page as it was.
  setTimeout(() => {
    fingerDown = false;
    if (redrawOwed) redraw();
  }, 60);
}

function beginTap() {
  // An update that waited for this finger is not the tap's own doing.
  inTap = !redrawOwed;
  fingerDown = false;
  setTimeout(() => (inTap = false));
}

addEventListener("pointerdown", press, true);
addEventListener("keydown", () => (byKeyboard = true), true);
for (const kind of ["click", "keydown", "input"]) addEventListener(kind, beginTap, true);
for (const kind of ["pointerup", "pointercancel", "contextmenu", "blur"]) addEventListener(kind, release);
function refit() {
  target = null;
  forgetSizes();
  if (root.querySelector(".frame")) redraw();
}

for (const kind of ["resize", "storage"]) addEventListener(kind, refit);
document.fonts.addEventListener("loadingdone", refit);

/**
 * Send something. Until its effect has had time to show, `action` buttons ignore taps.
 * @param {() => Promise<unknown>} send
 * @param {() => boolean} [hasShown] the live connection can bring the effect long before the answer comes
 */
export async function once(send, hasShown = () => false) {
  sending++;
  holdControls();
  let watch = () => {};
  const shown = new Promise((done) => {
    watch = () => hasShown() && done(null);
    afterRedraw.add(watch);
  });
  const settled = new Promise((done) => setTimeout(done, settleTime()));
  await Promise.allSettled([Promise.race([send(), shown]), settled]);
  afterRedraw.delete(watch);
  sending--;
  holdControls();
}

/**
 * A button that sends something. With no `onclick` it is disabled.
 * @param {string} spec @param {Child} label @param {(() => unknown) | false | null | undefined} onclick
 * @param {Record<string, unknown>} [attributes] `means` holds what it acts on, if its label does not say
 */
export const action = (spec, label, onclick, attributes) =>
  h(spec, { disabled: !onclick, "data-sends": "", onclick: onclick && tap(onclick), ...attributes }, label);
