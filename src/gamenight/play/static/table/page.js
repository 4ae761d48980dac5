// A table's page: what the server wrote into it, the kind of screen that it is on, and how large things may be.
import { prefs } from "../../../web/static/prefs.js";

export const root = /** @type {HTMLElement} */ (document.getElementById("app"));

/** What the server wrote into the page about this table, and about the move that a review linked to. */
export const page =
  /** @type {Readonly<Record<"code" | "title" | "game" | "folder" | "rules" | "link" | "passphrase" | "mode" | "hides" | "phrases" | "constants", string> & Partial<Record<"made" | "played" | "better" | "seat", string>>>} */ (
    root.dataset
  );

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
  if (kind === "tv") return { most: side / 19, roomy: side / 38, least: Math.max(11, side / 64) };
  if (kind === "large") return { most: side / 27, roomy: large ? 20 : 16, least: large ? 17 : 12 };
  return large ? { most: 22, roomy: 18, least: 14 } : { most: 19, roomy: 15, least: 12 };
}

/** The room for a hand, in px: its width, a card's, how much of a card must show, and the rows kept for it. */
export function handRoom() {
  const kind = screenKind();
  const large = prefs().large;
  if (kind === "large") {
    const card = Math.round(Math.max(64, Math.min(120, innerHeight * (isWide() ? 0.115 : 0.09))));
    const width = innerWidth - (isWide() ? 320 : 48);
    return { width, card, step: card * (large ? 0.62 : 0.42), rows: isWide() ? 1 : 2 };
  }
  const width = (kind === "sideways" ? Math.max(300, root.clientWidth * 0.44) : innerWidth) - 20;
  const card = Math.round(
    Math.max(50, Math.min(64, width / 6.8, innerHeight / (kind === "phone" ? 12.5 : 7))),
  );
  return { width, card, step: card * (large ? 0.74 : 0.64), rows: 2 };
}
