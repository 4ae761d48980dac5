// What an online table's page shows at each stage: the lobby, play, a round's end and the result.
import { h } from "../../../web/static/dom.js";
import { capitalized } from "../../../web/static/words.js";
import { frame, tool, waiting } from "../table/frame.js";
import { open } from "../table/overlay.js";
import { hasExpert, onSharedScreen, page } from "../table/page.js";
import { tap } from "../table/render.js";
import { afterwards, link, result, verdict } from "../table/result.js";
import { bubbles } from "./company.js";
import { cover, covered, hideButton } from "./cover.js";
import { brief, latestNews } from "./game_log.js";
import { labeled, lessonEnd, lessonNote, markNextTaps, practiceNote } from "./lesson.js";
import { lobby } from "./lobby.js";
import { menu } from "./menu.js";
import { claimSeat, questions, undoButton } from "./proposals.js";
import { markRoundRead, unreadRound } from "./round_end.js";
import { onTurnHere, state } from "./state.js";
import { askForHint, checkSelectionOwner, tableOf } from "./table.js";

/** @param {Update} update */
export function headline(update) {
  const table = tableOf(update);
  if (update.finished) return verdict(update, table.names, table.you);
  if (update.turn === null) return "";
  const name = table.names[update.turn];
  if (!onTurnHere(update)) return `${name}’s turn`;
  if (covered(update)) return `Pass the device to ${name}`;
  return update.mine.length > 1 ? `${name}’s turn` : "Your turn";
}

/** What to do. @param {Table<View>} table */
export const prompt = (table) => (table.myTurn ? capitalized(state.game.prompt(table)) : "");

/** @param {Update} update @param {Table<View>} table */
function dock(update, table) {
  if (onSharedScreen) return null;
  if (!update.mine.length) return claimSeat(update, table.names);
  return covered(update) ? cover(update) : state.game.dock(table);
}

/** @param {Update} update @param {Table<View>} table @param {Server.Sheet} sheet */
function gameOver(update, table, sheet) {
  const finished = update.status === "finished";
  const lastRound = finished && !onSharedScreen && state.game.roundResult?.(table, table);
  const tie = table.events.find(({ kind }) => kind === "tie")?.text;
  const why = update.notices.find(({ kind }) => kind === "limit" || kind === "abandon")?.text;
  const links = [
    finished && hasExpert && link("graduation-cap", "Coach’s review", `/t/${page.code}/review`),
    finished && link("play", "Watch it again", `/t/${page.code}/replay`),
    update.practice &&
      hasExpert &&
      link("graduation-cap", "The first game’s review", `/t/${update.practice.source}/review`),
  ];
  const taught = finished && update.lesson;
  return {
    phase: "over",
    scrolls: true,
    headline: taught ? headline(update) : "",
    detail: finished ? (tie ?? brief(latestNews(state.game, table).slice(0, -1))) : why,
    board: [
      taught ? lessonEnd(taught) : result(update, sheet.sides, update.seats, headline(update), links),
      lastRound,
    ],
    dock: !onSharedScreen && afterwards(update, update.mine.length > 0, table.openScores),
  };
}

/** @param {Update} update @param {Table<View>} table @param {Table<View>} ended */
function roundOver(update, table, ended) {
  const round = ended.view.round ?? 0;
  const next =
    table.number === ended.number ? "The next round is dealt." : brief(latestNews(state.game, table));
  const whose =
    onTurnHere(update) && update.mine.length === 1 ? "your" : `${table.names[update.turn ?? 0]}’s`;
  const goOn = h("button.primary.big", { onclick: tap(() => markRoundRead(round)) }, "On to the next round");
  return {
    phase: "between",
    headline: `Round ${round} is over`,
    detail: `It is ${whose} turn`,
    news: next,
    board: state.game.roundResult?.(ended, table),
    dock: !onSharedScreen && h("div.actions", null, goOn),
  };
}

/** @param {Update} update @param {Table<View>} table @returns {Omit<Frame, "tools">} */
function scene(update, table) {
  if (update.status === "lobby") return lobby(update);
  if (update.closed)
    return { phase: "over", headline: "This table was closed", board: null, dock: afterwards(update, false) };
  if (update.sheet) return gameOver(update, table, update.sheet);
  const ended = unreadRound();
  if (ended) return roundOver(update, table, ended);
  return {
    headline: headline(update),
    detail: prompt(table),
    news: brief(latestNews(state.game, table)),
    urgent: onTurnHere(update),
    board: state.game.board(table),
    scene: `round ${table.view.round} ${table.lots.length} ${state.game.scene?.(table)}`,
    layouts: state.game.layouts?.(table),
    dock: dock(update, table),
  };
}

export function draw() {
  const { update } = state;
  if (!update) return waiting();
  checkSelectionOwner(update);
  const table = tableOf(update);
  // A panel stays open through updates, so it looks up the table each time that it is drawn.
  const current = () => state.update ?? update;
  const playing = update.status === "playing";
  const seated = update.mine.length > 0;
  const mayAsk = playing && table.myTurn && !unreadRound();
  const mayHide = playing && page.hides && update.mine.length > 1 && !covered(update);
  const tools = [
    mayHide && hideButton(),
    playing && seated && undoButton(update, table),
    playing && seated && update.hints && tool("lightbulb", "Hint", mayAsk && (() => askForHint(update))),
    tool("menu", "Menu", () => open("Menu", () => menu(current))),
  ];
  const notes = [
    questions(update, table.names),
    playing && [lessonNote(update, table), practiceNote(update, table)],
    state.alerts?.offer(update),
  ];
  const parts = scene(update, table);
  const drawn = frame({
    tools,
    notes,
    above: bubbles(),
    number: update.number,
    players: update.seats.length,
    ...parts,
    headline: labeled(update, parts.headline),
  });
  if (playing && drawn[0]) markNextTaps(drawn[0], update, table);
  return drawn;
}
