// An online table's page follows the live updates, and tells each of them by sight and sound.
import { last, tellApart } from "../../../web/static/words.js";
import { announce, callToTurn, fanfare, SOUNDS } from "../table/alerts.js";
import { listen } from "../table/connection.js";
import { showMoment } from "../table/moments.js";
import { say } from "../table/notes.js";
import { page } from "../table/page.js";
import { drawWith, redraw } from "../table/render.js";
import { followRematch } from "../table/result.js";
import { showNewLines } from "./company.js";
import { covered, followCover } from "./cover.js";
import { latestNews } from "./game_log.js";
import { paced } from "./pacing.js";
import { followRounds } from "./round_end.js";
import { draw, headline, prompt } from "./scenes.js";
import { onTurnHere, state } from "./state.js";
import { clearSelection, followPosition, tableOf } from "./table.js";

/** @param {Update} before @param {Update} now */
function tellChanges(before, now) {
  const latest = last(now.news);
  if (latest?.number === now.number && before.number !== now.number) {
    for (const sound of new Set(latest.events.map(({ kind }) => state.game.sounds[kind])))
      if (sound) SOUNDS[sound]();
    if (!now.finished) showMoment(state.game.moment(tableOf(now), latest.events));
  }
  const lastTold = last(before.notices)?.id ?? 0;
  const notices = now.notices.filter(
    ({ id, kind }) =>
      id > lastTold && !now.unread.some((one) => one.id === id) && !(kind === "hint" && onTurnHere(now)),
  );
  if (notices.length) {
    const text = notices.map((notice) => notice.text).join(" ");
    say("news", text);
    announce(text);
  }
  showNewLines(before, now);
  if (onTurnHere(now) && before.turn !== now.turn) callToTurn();
  if (before.status === "playing" && now.status === "finished") fanfare();
}

/** @param {Update} now */
function show(now) {
  const before = state.update;
  tellApart(now.seats.map(({ name }) => name));
  const wasCovered = before && covered(before);
  followRematch(before, now);
  if (before) followPosition(before, now);
  state.update = now;
  followCover(before, now);
  if (now.view) followRounds(tableOf(now));
  // A cover that goes on replaces the last announcement, which may name the cards drawn.
  if (before?.number !== now.number || before.status !== now.status || (covered(now) && !wasCovered))
    announce(`${latestNews(state.game, tableOf(now)).join(" ")} ${headline(now)}. ${prompt(tableOf(now))}`);
  if (before) tellChanges(before, now);
  document.title = `${onTurnHere(now) ? "● Your turn · " : ""}${page.title} · Game night`;
  redraw();
}

/**
 * Each game's table.js ends by calling this, which is where its parts are checked against `GameUi`.
 * @template {View} V @template S @param {GameUi<V, S>} game
 */
export async function startTable(game) {
  if (page.mode === "replay") {
    const { startReplay } = await import("./replay.js");
    return startReplay(game);
  }
  state.game = /** @type {GameUi<any, any>} */ (game);
  clearSelection();
  drawWith(draw);
  listen(paced(show));
}
