// What is inside a `data-fit` box is sized in em, and drawn as large as the box holds without scrolling.
// `data-layouts` lists ever tighter layouts for its styles to follow, through `data-layout`.
import { holds, search } from "../../../web/static/largest_text.js";
import { boardText } from "./screen.js";

/** Sizes are worked out again only for a new box or scene, or when things outgrow it, so they seldom move. @type {WeakMap<Element, string>} */
const fittedFor = new WeakMap();

/** @param {HTMLElement} box */
export function fit(box) {
  const { most, roomy, least } = boardText();
  const layouts = (box.dataset.layouts ?? "").split(" ");
  const scene = [box.dataset.fit, layouts, box.offsetWidth, box.offsetHeight, most, least].join();
  if (fittedFor.get(box) === scene && ("scrolls" in box.dataset || holds(box))) return;
  fittedFor.set(box, scene);
  delete box.dataset.scrolls;
  const fits = layouts.some((layout, index) => {
    box.dataset.layout = layout;
    return search(box, most, index === 0 && layouts.length > 1 ? roomy : least);
  });
  if (!fits) box.dataset.scrolls = "";
}
