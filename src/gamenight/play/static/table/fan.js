// A hand of cards, fanned in as few rows as leave every index showing.
import { h } from "../../../web/static/dom.js";
import { range } from "../../../web/static/words.js";
import { handRoom, isWide } from "./page.js";

/** Of each card, a finger's width shows, and its whole corner. */
const [FINGER, CORNER] = [30, 0.44];

const perRow = ({ width, card } = handRoom()) =>
  Math.max(1, Math.floor((width - card) / Math.max(FINGER, card * CORNER)) + 1);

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
  const usual = kept === 1 ? room.single : room.card;
  const widest = Math.min(room.width - (across - 1) * FINGER, room.width / (1 + (across - 1) * CORNER));
  const card = rows === 1 ? Math.min(room.single, widest) : room.card;
  const step = Math.min(card * (isWide() ? 0.6 : 0.76), (room.width - card) / Math.max(1, across - 1));
  const lines = range(rows).map((row) => {
    const line = cards.slice(row * across, (row + 1) * across);
    line.forEach((piece, at) =>
      piece.style.setProperty("--lean", ((2 * at + 1 - line.length) / Math.max(6, across)).toFixed(2)),
    );
    return line;
  });
  // Rows are only line breaks, so that a card keeps its element, and the keyboard's place, when it changes row.
  const vars = {
    card: `${card}px`,
    step: `${step}px`,
    "usual-card": `${usual}px`,
    rows: kept,
    width: `${Math.ceil(card + ((across || 1) - 1) * step) + 1}px`,
    arc: kept === 1 && across <= 10 ? 1.7 : 0.6,
  };
  return h(
    "div.fan",
    {
      key: "hand",
      class: { "full-cards": card >= 100 },
      role: "group",
      "aria-label": label,
      "data-spot": "hand",
      vars,
    },
    lines.map((line, row) => [row > 0 && h("span.break", { key: row }), line]),
  );
}
