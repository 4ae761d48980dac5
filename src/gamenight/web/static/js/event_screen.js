// An event on a TV: kept current, and drawn as large as the screen holds.
import { holds, search } from "./largest_text.js";
import "./refreshing.js";

const box = /** @type {HTMLElement} */ (document.getElementById("fitted"));
let fittedFor = "";

function fit() {
  const scene = [
    innerWidth,
    innerHeight,
    ...[...box.querySelectorAll("[data-key]:not(.leaders *), .leaders, .arrived")].map(
      (part) => part.getAttribute("data-key") ?? part.childElementCount,
    ),
  ].join();
  if (scene === fittedFor && holds(box)) return;
  fittedFor = scene;
  search(box, Math.min(innerWidth, innerHeight) / 20, 12);
}

fit();
for (const kind of ["resize", "refreshed"]) addEventListener(kind, fit);
