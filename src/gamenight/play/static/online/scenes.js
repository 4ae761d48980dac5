// What an online table's page shows at each stage: the lobby, play, a round's end and the result.
import { h } from "../../../web/static/dom.js";
import { last } from "../../../web/static/words.js";
import { frame, tool, waiting } from "../table/frame.js";
import { open, openRules } from "../table/overlay.js";
import { onSharedScreen, page } from "../table/page.js";
import { tap } from "../table/render.js";
import { afterwards, result, verdict } from "../table/result.js";
import { cover, covered, hideButton } from "./cover.js";
import { brief, latestNews, openScores } from "./game_log.js";
import { labeled, lessonEnd, lessonNote, markNextTaps, practiceLinks, practiceNote } from "./lesson.js";
import { lobby } from "./lobby.js";
import { menu } from "./menu.js";
import { claimSeat, questions, undoButton } from "./proposals.js";
import { bubbles, openReactions } from "./reactions.js";
import { markRoundRead, unreadRound } from "./round_end.js";
import { names, onTurnHere, state } from "./state.js";
import { askForHint, checkSelectionOwner, tableOf } from "./table.js";

/** @param {Update} update */
export function headline(update) {
  const table = tableOf(update);
  if (update.finished) return verdict(update, table.names, table.you);
  if (update.turn === null) return "";
  const name = table.names[update.turn];
  if (!onTurnHere(update)) return `${name}’s turn`;
  if (covered(update)) return `Pass the device to ${name}`;
  return `${update.mine.length > 1 ? name : "Your turn"}: ${state.game.prompt(table)}`;
}

/** @param {Update} update @param {Table<View>} table */
function dock(update, table) {
  if (onSharedScreen) return null;
  if (!update.mine.length) return claimSeat(update, table.names);
  return covered(update) ? cover(update) : state.game.dock(table);
}

/** @param {Update} update @param {Table<View>} table @param {Server.Sheet} sheet */
function gameOver(update, table, sheet) {
  const finished = update.status === "finished";
  const links = { "Coach’s review": `/t/${page.code}/review`, "Watch it again": `/t/${page.code}/replay` };
  const lastRound = finished && state.game.roundResult?.(table, table);
  const tie = table.events.find(({ kind }) => kind === "tie")?.text;
  const notice = last(update.notices);
  const limit = notice?.kind === "limit" ? notice.text : "";
  return {
    phase: "over",
    scrolls: true,
    headline: headline(update),
    detail: finished ? (tie ?? brief(latestNews(state.game, table).slice(0, -1))) : limit,
    urgent: finished,
    board:
      finished && update.lesson
        ? [lessonEnd(update.lesson), lastRound]
        : result(update, sheet, update.seats, lastRound, {
            ...(finished ? links : {}),
            ...practiceLinks(update),
          }),
    dock: !onSharedScreen && afterwards(update, update.mine.length > 0),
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
    detail: `${next} It is ${whose} turn.`,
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
    detail: brief(latestNews(state.game, table)),
    urgent: onTurnHere(update),
    board: state.game.board(table),
    scene: `round ${table.view.round} ${table.lots.length}`,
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
    tool("Menu", () => open("Menu", () => menu(current(), names(current())))),
    tool("Rules", () => openRules()),
    update.view && tool("Scores", () => openScores(table.latest)),
    mayHide ? hideButton() : update.view && seated && tool("Say", () => openReactions(current, table.names)),
    playing &&
      seated && [
        undoButton(update, table),
        tool("Hint", update.hints && mayAsk && (() => askForHint(update))),
      ],
  ];
  const notes = [
    questions(update, table.names),
    playing && [lessonNote(update, table), practiceNote(update, table)],
  ];
  const parts = scene(update, table);
  const drawn = frame({
    tools,
    notes,
    above: bubbles(update),
    number: update.number,
    ...parts,
    headline: labeled(update, parts.headline),
  });
  if (playing && drawn[0]) markNextTaps(drawn[0], update, table);
  return drawn;
}
