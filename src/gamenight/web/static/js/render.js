// When and how the page is redrawn: never under a finger, and without losing the keyboard's place.
import { h, merge } from "./dom.js";
import { root, state } from "./state.js";

const { input } = state;

export function redraw() {
  input.redrawOwed = input.fingerDown;
  if (input.redrawOwed) return;
  const spots = new Map(
    [...root.querySelectorAll("[data-spot]")].map((spot) => [
      spot.getAttribute("data-spot"),
      spot.getBoundingClientRect(),
    ]),
  );
  for (const node of merge(root, state.draw())) if (node instanceof Element) travel(node, spots);
  keepFocus();
}

/** A handler that changes something on the page. @param {(event: any) => unknown} change */
export const tap = (change) => (/** @type {Event} */ event) => {
  change(event);
  redraw();
};

/**
 * A new piece with `data-from` glides in from the first of those spots that was on the page.
 * @param {Element} added @param {Map<string | null, DOMRect>} spots
 */
function travel(added, spots) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const piece of [added, ...added.querySelectorAll("[data-from]")]) {
    const from = piece
      .getAttribute("data-from")
      ?.split(" ")
      .map((name) => spots.get(name))
      .find(Boolean);
    if (!from) continue;
    const to = piece.getBoundingClientRect();
    const [x, y] = [
      from.x + from.width / 2 - to.x - to.width / 2,
      from.y + from.height / 2 - to.y - to.height / 2,
    ];
    piece.animate(
      { transform: [`translate(${x}px, ${y}px) rotate(-10deg)`, "none"] },
      { duration: 380, easing: "ease-out" },
    );
  }
}

function keepFocus() {
  const focused = document.activeElement;
  const dialog = root.querySelector("[role=dialog]");
  if (dialog instanceof HTMLElement) {
    if (!dialog.contains(focused)) dialog.focus();
  } else if (input.byKeyboard && (focused === document.body || focused?.matches(":disabled"))) {
    const next = root.querySelector(".dock button:enabled") ?? root.querySelector("main button:enabled");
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

addEventListener("pointerdown", () => ([input.fingerDown, input.byKeyboard] = [true, false]), true);
addEventListener("click", () => (input.fingerDown = false), true);
addEventListener("keydown", () => ([input.fingerDown, input.byKeyboard] = [false, true]), true);
for (const kind of ["pointerup", "pointercancel", "contextmenu", "blur"]) addEventListener(kind, release);

/**
 * Send something. Until a little after, `action` buttons ignore taps, so that a double tap counts once.
 * @param {() => Promise<unknown>} send @param {number} [pause] in milliseconds
 */
export async function once(send, pause = 400) {
  state.sending++;
  redraw();
  await Promise.allSettled([send(), new Promise((done) => setTimeout(done, pause))]);
  state.sending--;
  redraw();
}

/**
 * A button that sends something. With no `onclick` it is disabled.
 * @param {string} spec @param {Child} label @param {(() => unknown) | false | null | undefined} onclick
 * @param {Record<string, unknown>} [attributes]
 */
export const action = (spec, label, onclick, attributes) =>
  h(
    spec,
    {
      disabled: !onclick,
      "aria-disabled": (onclick && state.sending > 0) || null,
      onclick: onclick && tap(() => state.sending || onclick()),
      ...attributes,
    },
    label,
  );
