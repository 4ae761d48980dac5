// A second tap never becomes another move. For a moment after any control is tapped, a shield lies over
// that spot and takes the taps, whatever has appeared there since. Controls that are meant to be tapped
// again and again, like a keypad's, say so with `data-repeats`.

const CONTROLS = "button, a[href], summary, label.switch, .backdrop";
const FINGER = 44; // px

let timer = 0;
let againstKeys = false;

const shield = document.createElement("div");
shield.className = "tap-shield";
// The keyboard's place must stay where the first tap left it.
shield.addEventListener("mousedown", (event) => event.preventDefault());

/** In milliseconds. */
export const guardTime = () =>
  Number(getComputedStyle(document.documentElement).getPropertyValue("--tap-guard"));

function lift() {
  shield.remove();
  againstKeys = false;
}

/** @param {Element} control @param {MouseEvent} event */
function cover(control, { clientX, clientY }) {
  const finger = new DOMRect(clientX - FINGER / 2, clientY - FINGER / 2, FINGER, FINGER);
  // Fanned cards overlap, and the next one must stay free to tap.
  const box = control.matches(".fan *, .backdrop") ? finger : control.getBoundingClientRect();
  const [left, top, width, height] = [box.x, box.y, box.width, box.height].map((size) => `${size}px`);
  Object.assign(shield.style, { left, top, width, height });
  document.body.append(shield);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const control = /** @type {Element} */ (event.target).closest(CONTROLS);
  const byKeys = event.detail === 0;
  const time = guardTime();
  // A label passes its click on to its box, and a panel's own clicks reach its backdrop.
  if (!control || (control !== event.target && control.matches(".backdrop, label"))) return;
  const ignored = control.matches('[aria-disabled="true"]') || (byKeys && againstKeys);
  if (ignored) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  if (!time || control.hasAttribute("data-repeats") || (ignored && !byKeys)) return;
  if (byKeys) againstKeys = true;
  else cover(control, event);
  clearTimeout(timer);
  timer = setTimeout(lift, time);
}

/** @param {KeyboardEvent} event */
function onKey({ key }) {
  if (key !== "Enter" && key !== " ") againstKeys = false;
}

addEventListener("click", onClick, true);
addEventListener("keydown", onKey, true);
addEventListener("pageshow", lift);
