import { onSharedScreen } from "../table/screen.js";
import { extendState, page } from "../table/state.js";
import { isolated, shortName } from "../../../web/static/words.js";

/**
 * A request that has not been answered. Its id stays the same on every try, so it counts once.
 * @typedef {({write: Server.PadWrite} | {undo: Server.PadUndo}) & {draft?: string}} Pending
 */

const STORED = `pad ${page.code}`;

/** What outlasts a reload. */
const unsaved = {
  /** What is being typed, by a key that names whose entry it is. @type {Record<string, {value: any, blank: string}>} */
  drafts: {},
  /** @type {Pending | null} */
  pending: null,
  /** The box whose panel is open, and its slot's version when it was opened. @type {(Box & {seen: number}) | null} */
  editing: null,
  /** The entry that the controls were last drawn for. @type {PadTurn | null} */
  turn: null,
};
const NOTHING_UNSAVED = JSON.stringify(unsaved);

export const state = extendState({
  /** Set once, before anything is drawn. */
  game: /** @type {PadUi<any, any>} */ ({}),
  /** @type {Server.PadUpdate | null} */
  update: null,
  ...unsaved,
  .../** @type {object} */ (JSON.parse((!onSharedScreen && localStorage.getItem(STORED)) || "{}")),
  stored: NOTHING_UNSAVED,
  /** The pending request has had no answer once already. */
  retrying: false,
  /** Why the controls are held: another phone has taken the turn that this one began. */
  overtaken: "",
  /** The same, for a tap that comes just after the other phone's. @type {{text: string, at: number} | null} */
  justOvertaken: null,
  /** Whether this phone made the latest undo. */
  undid: false,
  /** A refusal of what was sent from the open panel. */
  problem: "",
  /** Runs once what was sent from the open panel is saved. @type {(() => void) | null} */
  afterSaving: null,
});

/** @returns {Pad<any, any>} */
export function currentPad() {
  const update = /** @type {Server.PadUpdate} */ (state.update);
  return { ...update, names: update.players.map(isolated), shortNames: update.players.map(shortName) };
}

/** @template T @param {string} key @param {() => T} begin @returns {T} */
export function draftFor(key, begin) {
  if (!isBegun(key)) {
    const blank = begin();
    // An untouched draft follows the pad. It keeps its identity, since handlers on the page hold it.
    if (state.drafts[key]?.blank !== JSON.stringify(blank))
      state.drafts[key] = { value: blank, blank: JSON.stringify(blank) };
  }
  return state.drafts[key].value;
}

/** @param {string} key */
export const isBegun = (key) =>
  key in state.drafts && JSON.stringify(state.drafts[key].value) !== state.drafts[key].blank;

/** @param {string} key */
export const dropDraft = (key) => delete state.drafts[key];

export function storeUnsaved() {
  const { pending, editing, turn } = state;
  const drafts = Object.fromEntries(Object.entries(state.drafts).filter(([key]) => isBegun(key)));
  const text = JSON.stringify({ drafts, pending, editing, turn: turn && isBegun(turn.key) ? turn : null });
  // Two tabs redraw on each other's writes, so writing every time would never end.
  if (onSharedScreen || text === state.stored) return;
  state.stored = text;
  if (text === NOTHING_UNSAVED) localStorage.removeItem(STORED);
  else localStorage.setItem(STORED, text);
}
