import { extendState } from "../table/state.js";

export const state = extendState({
  /** Set once, before anything is drawn. */
  game: /** @type {GameUi<any, unknown>} */ ({}),
  /** @type {Update | null} */
  update: null,
  /** @type {unknown} */
  selection: null,
  /** Whose selection it is. */
  selectionOwner: "",
  /** On a shared device, the seat whose cover has been lifted. @type {number | null} */
  uncovered: null,
  /** The seat whose name has just been tapped on its cover. @type {number | null} */
  named: null,
  /** This device has held several seats. If one is left, its player has not yet said that they have the device. */
  wasShared: false,
  /** The table as it was when a round ended, until its result has been read. @type {Table<View> | null} */
  roundEnd: null,
  /** @type {Server.Reaction[]} */
  bubbles: [],
});
