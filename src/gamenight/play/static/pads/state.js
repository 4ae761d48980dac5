// What every part of a scorepad's page reads. Only start.js changes it.
import { isolated, shortName } from "../../../web/static/words.js";

export const state = {
  /** Set once, before anything is drawn. */
  game: /** @type {PadUi<any, any>} */ ({}),
  /** The latest to be shown. @type {Server.PadUpdate | null} */
  update: null,
};

/** @returns {Pad<any, any>} */
export function currentPad() {
  const update = /** @type {Server.PadUpdate} */ (state.update);
  return { ...update, names: update.players.map(isolated), shortNames: update.players.map(shortName) };
}
