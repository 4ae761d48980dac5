import { extendState } from "../state.js";

export const state = extendState({
  /** Set once, before anything is drawn. */
  game: /** @type {PadUi<any, any, unknown>} */ ({}),
  /** @type {Server.PadUpdate | null} */
  update: null,
  /** @type {unknown} */
  local: null,
  /** The earlier slot that is being corrected. @type {string | null} */
  correcting: null,
  /**
   * What is being typed for each slot. A draft outlasts other phones' entries, but not a change to its own slot.
   * @type {Map<string, any>}
   */
  drafts: new Map(),
});
