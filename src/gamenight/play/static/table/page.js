// A table's page: what the server wrote into it, the kind of screen that it is on, and how large things may be.
import { prefs } from "../../../web/static/prefs.js";

export const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** What the server wrote into the page about this table. */
export const page =
  /** @type {Readonly<Record<"code" | "title" | "game" | "folder" | "rules" | "rulebook" | "link" | "invitation" | "passphrase" | "mode" | "hides" | "phrases" | "constants", string>>} */ (
    root.dataset
  );

/** Whether the hard bot and the coach's reviews are to be had for this game. */
export const hasExpert = root.dataset.expert === "yes";

export const onSharedScreen = page.mode === "screen";

/** `tiny` is zoomed far in: nothing can be pinned, so the whole page scrolls. */
export function screenKind() {
  if (onSharedScreen) return "tv";
  if (innerWidth < 304 || (innerHeight <= 480 && innerWidth < 560)) return "tiny";
  if (innerHeight <= 480) return "sideways";
  return innerWidth >= 700 ? "large" : "phone";
}

export const isWide = () => ["large", "tv"].includes(screenKind()) && innerWidth > innerHeight * 1.2;

/** The board's text in px: at most, at least before a tighter layout is tried, and at the very least. */
export function boardText() {
  const side = Math.min(innerWidth, innerHeight);
  const large = prefs().large;
  const kind = screenKind();
  const least = parseFloat(getComputedStyle(root.firstElementChild ?? root).getPropertyValue("--small"));
  if (kind === "tv") return { most: side / 19, roomy: side / 38, least: Math.max(least, side / 64) };
  if (kind === "large") return { most: side / 27, roomy: large ? 20 : 16, least };
  return large ? { most: 22, roomy: 18, least } : { most: 19, roomy: 15, least };
}

/** The room for a hand, in px: its width, a card's in several rows and in one, and the rows kept for it. */
export function handRoom() {
  const kind = screenKind();
  if (kind === "large") {
    const single = Math.min(150, innerHeight * (isWide() ? 0.15 : 0.12));
    const width = innerWidth - (isWide() ? 320 : 48);
    return { width, card: Math.max(64, single * 0.72), single, rows: isWide() ? 1 : 2 };
  }
  const width = (kind === "sideways" ? Math.max(300, root.clientWidth * 0.44) : innerWidth) - 28;
  const height = kind === "sideways" ? innerHeight * 1.7 : innerHeight;
  const card = Math.max(52, Math.min(76, width / 5, height / 12));
  return { width, card, single: Math.max(card, Math.min(width / 4, height / 8.8)), rows: 2 };
}
