// Entries that are half made. They outlast a reload, with whatever else is not yet saved.
import { onSharedScreen, page } from "../table/page.js";

/**
 * @typedef {Record<string, {value: any, blank: string}>} Drafts by a key that names whose entry each is
 * @typedef {{pending: Pending | null, editing: OpenBox | null, turn: PadTurn | null}} Unsaved
 */

const STORE = `pad ${page.code}`;
const NOTHING_UNSAVED = JSON.stringify({ drafts: {}, pending: null, editing: null, turn: null });

/** As the page was left. @type {Readonly<Unsaved & {drafts: Drafts}>} */
export const restored = JSON.parse((!onSharedScreen && localStorage.getItem(STORE)) || NOTHING_UNSAVED);

const { drafts } = restored;
let stored = NOTHING_UNSAVED;

/** @template T @param {string} key @param {() => T} begin @returns {T} */
export function draftFor(key, begin) {
  if (!isBegun(key)) {
    const blank = begin();
    // An untouched draft follows the pad. It keeps its identity, since handlers on the page hold it.
    if (drafts[key]?.blank !== JSON.stringify(blank))
      drafts[key] = { value: blank, blank: JSON.stringify(blank) };
  }
  return drafts[key].value;
}

/** @param {string} key */
export const isBegun = (key) => key in drafts && JSON.stringify(drafts[key].value) !== drafts[key].blank;

/** @param {string} key */
export const dropDraft = (key) => delete drafts[key];

/** @param {Unsaved} unsaved */
export function storeUnsaved({ pending, editing, turn }) {
  const begun = Object.fromEntries(Object.entries(drafts).filter(([key]) => isBegun(key)));
  const text = JSON.stringify({
    drafts: begun,
    pending,
    editing,
    turn: turn && isBegun(turn.key) ? turn : null,
  });
  // Two tabs redraw on each other's writes, so writing every time would never end.
  if (onSharedScreen || text === stored) return;
  stored = text;
  if (text === NOTHING_UNSAVED) localStorage.removeItem(STORE);
  else localStorage.setItem(STORE, text);
}
