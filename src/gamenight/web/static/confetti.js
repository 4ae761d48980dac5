import { h } from "./dom.js";
import { range } from "./words.js";

export const confetti = () =>
  h(
    "div.confetti",
    { "aria-hidden": true },
    range(36).map((n) =>
      h("i", { vars: { x: `${(n * 37) % 100}%`, wait: `${((n * 53) % 17) / 10}s`, hue: (n * 67) % 360 } }),
    ),
  );
