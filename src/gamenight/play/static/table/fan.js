// A hand of cards, fanned in as few rows as leave every index showing.
import { h } from "../../../web/static/dom.js";
import { range } from "../../../web/static/words.js";
import { handRoom } from "./page.js";

const perRow = ({ width, card, step } = handRoom()) => Math.max(1, Math.floor((width - card) / step) + 1);

/** @param {number} cards */
export const rowsFor = (cards) => Math.ceil(cards / perRow());

/** How many cards can be fanned in the rows that are kept for a hand. */
export const fanHolds = () => perRow() * handRoom().rows;

/**
 * @param {HTMLElement[]} cards @param {string} label
 * @param {number} [keptRows] the height to keep, so that the table stays put as the hand changes
 */
export function fan(cards, label, keptRows = handRoom().rows) {
  const room = handRoom();
  const rows = Math.ceil(cards.length / perRow(room));
  const across = Math.ceil(cards.length / rows);
  const kept = Math.max(rows, keptRows);
  const usual = room.card * (kept < room.rows ? 1.25 : 1);
  // A single row can be larger, as long as its indexes still show.
  const largest = Math.min(
    kept > 1 ? usual * 1.5 : usual,
    room.width / (1 + ((across - 1) * room.step) / room.card),
  );
  const card = rows === 1 ? Math.max(room.card, largest) : room.card;
  const step = Math.min(card * 0.86, (room.width - card) / Math.max(1, across - 1));
  const lines = range(rows).map((row) => {
    const line = cards.slice(row * across, (row + 1) * across);
    line.forEach((piece, at) =>
      piece.style.setProperty("--lean", ((2 * at + 1 - line.length) / Math.max(6, across)).toFixed(2)),
    );
    return line;
  });
  // Rows are only line breaks, so that a card keeps its element, and the keyboard's place, when it changes row.
  const vars = { card: `${card}px`, step: `${step}px`, "usual-card": `${usual}px`, rows: kept };
  return h(
    "div.fan",
    { key: "hand", role: "group", "aria-label": label, "data-spot": "hand", vars },
    lines.map((line, row) => [row > 0 && h("span.break", { key: row }), line]),
  );
}
