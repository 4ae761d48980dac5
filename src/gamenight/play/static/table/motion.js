// Pieces that travel. Places on the table are marked with `data-spot`.
import { root } from "./page.js";

const SWEEP_AFTER = 1_000; // ms, for everyone to see what is being swept up

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** Where every spot is now. @returns {Map<string | null, DOMRect>} */
export function spots() {
  const marked = [...root.querySelectorAll("[data-spot]")];
  return new Map(marked.map((spot) => [spot.getAttribute("data-spot"), spot.getBoundingClientRect()]));
}

/** @param {Element} piece @param {string} attribute naming spots, of which the first that is shown counts @param {ReturnType<typeof spots>} places */
function offsetTo(piece, attribute, places) {
  const names = piece.getAttribute(attribute)?.split(" ") ?? [];
  const spot = names.map((name) => places.get(name)).find((place) => place?.width);
  if (!spot) return null;
  const own = piece.getBoundingClientRect();
  const x = spot.x + spot.width / 2 - own.x - own.width / 2;
  const y = spot.y + spot.height / 2 - own.y - own.height / 2;
  return `translate(${x}px, ${y}px)`;
}

/**
 * A new piece with `data-from` glides in from that spot. One with `data-to` is then swept away to that one.
 * @param {Element[]} added @param {ReturnType<typeof spots>} before
 */
export function travel(added, before) {
  if (stillness.matches) return;
  const pieces = added.flatMap((node) => [node, ...node.querySelectorAll("[data-from], [data-to]")]);
  const now = pieces.some((piece) => piece.hasAttribute("data-to")) ? spots() : before;
  const paths = pieces.map((piece) => ({
    piece,
    from: offsetTo(piece, "data-from", before),
    to: offsetTo(piece, "data-to", now),
  }));
  for (const { piece, from, to } of paths) {
    if (from)
      piece.animate({ transform: [`${from} rotate(-10deg)`, "none"] }, { duration: 380, easing: "ease-out" });
    if (to)
      piece.animate(
        { transform: ["none", `${to} scale(0.3)`], opacity: [1, 1, 0] },
        { delay: SWEEP_AFTER, duration: 450, easing: "ease-in", fill: "forwards" },
      );
  }
}

/** Put each `data-at` bubble beside its spot, and keep it on the screen. */
export function placeBubbles() {
  for (const bubble of /** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-at]"))) {
    const found = spots().get(bubble.dataset.at ?? "");
    const spot = found?.width ? found : new DOMRect(0, 48, innerWidth, 48);
    const left = spot.x + spot.width / 2 - bubble.offsetWidth / 2;
    const safe = root.getBoundingClientRect();
    bubble.style.left = `${Math.max(safe.left + 4, Math.min(left, safe.right - bubble.offsetWidth - 4))}px`;
    bubble.style.top = `${Math.max(4, Math.min(spot.bottom + 4, innerHeight - bubble.offsetHeight - 4))}px`;
  }
}
