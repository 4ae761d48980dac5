import { page } from "../table/state.js";

/**
 * Each game's table.js ends by calling this, which is where its parts are checked against `GameUi`.
 * @template {View} V @template S @param {GameUi<V, S>} game
 */
export async function startTable(game) {
  if (page.mode === "replay") (await import("./replay.js")).startReplay(game);
  else (await import("./live.js")).startLiveTable(game);
}
