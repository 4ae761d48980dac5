// What is inside a box is sized in em, and drawn as large as the box holds without scrolling.

const STEP = 0.95;

/** By layout size, which a card in flight does not change. @param {HTMLElement} box */
export function holds(box) {
  const content = /** @type {HTMLElement} */ (box.firstElementChild);
  return content.offsetHeight <= box.clientHeight && content.offsetWidth <= box.clientWidth;
}

/** Leaves the box at the largest size that fits, or at the smallest if none does. @param {HTMLElement} box @param {number} most @param {number} least */
export function fitText(box, most, least) {
  const sizes = [least];
  while (sizes[0] / STEP <= most) sizes.unshift(sizes[0] / STEP);
  /** @param {number} index */
  function fitsAt(index) {
    box.style.fontSize = `${sizes[index].toFixed(2)}px`;
    return holds(box);
  }
  let low = 0;
  let high = sizes.length - 1;
  if (!fitsAt(high)) return false;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (fitsAt(middle)) high = middle;
    else low = middle + 1;
  }
  return fitsAt(low);
}

/** Sizes are worked out again only for a new box or scene, or when things outgrow it, so they seldom move. @type {WeakMap<Element, string>} */
let fittedFor = new WeakMap();

export function forgetSizes() {
  fittedFor = new WeakMap();
}

/**
 * For a `data-fit` box. `data-layouts` lists ever tighter layouts for its styles to follow, through `data-layout`.
 * @param {HTMLElement} box @param {{most: number, roomy: number, least: number}} sizes of its text, in px
 */
export function fit(box, { most, roomy, least }) {
  const layouts = (box.dataset.layouts ?? "").split(" ");
  const scene = [box.dataset.fit, layouts, box.offsetWidth, box.offsetHeight, most, least].join();
  if (fittedFor.get(box) === scene && ("scrolls" in box.dataset || holds(box))) return;
  fittedFor.set(box, scene);
  delete box.dataset.scrolls;
  const fits = layouts.some((layout, index) => {
    box.dataset.layout = layout;
    return fitText(box, most, index === 0 && layouts.length > 1 ? roomy : least);
  });
  if (!fits) box.dataset.scrolls = "";
}
