// An online table's page: it follows the live update and hands the game's own part to that game's module.
import { announce, callToTurn, fanfare } from "../alerts.js";
import { getHint, postMove } from "../api.js";
import { h } from "../dom.js";
import { frame, onSharedScreen, tool, waiting } from "../frame.js";
import { checkIn, listen } from "../net.js";
import { clearNote, currentNote, explain, say } from "../notes.js";
import { open, openRules } from "../overlay.js";
import { afterwards, followRematch, result, verdict } from "../result.js";
import { action, once, redraw, tap } from "../render.js";
import { page } from "../state.js";
import { isolated, last } from "../words.js";
import { act } from "./act.js";
import { lobby } from "./lobby.js";
import { menu } from "./menu.js";
import { paced } from "./pacing.js";
import { claimSeat, questions } from "./proposals.js";
import { openGameLog } from "./game_log.js";
import { state } from "./state.js";
import { markTipRead, tip } from "./tips.js";

const SCREEN_RESULT_TIME = 12_000;

/** @param {Update} update */
const names = ({ seats }) => seats.map((seat) => isolated(seat.name));
/** @param {Update} update */
const onTurnHere = ({ turn, mine, seats }) => turn !== null && mine.includes(turn) && !seats[turn].bot;
/** @param {Update} update */
const covered = ({ mine, turn }) => Boolean(page.hides) && mine.length > 1 && state.uncovered !== turn;

/** @param {Update} update @returns {Table<View>} */
function table(update) {
  const myTurn = onTurnHere(update) && !covered(update);
  return {
    view: (myTurn && update.view_on_turn) || update.view,
    selection: state.selection,
    seats: update.seats,
    names: names(update),
    seated: update.mine.length > 0,
    myTurn,
    events: update.news.flatMap(({ number, events }) => events.map((event) => ({ ...event, number }))),
    lots: update.roll_off,
    move: (move, then) =>
      once(() => send({ number: update.number, move, then }), update.pace === "instant" ? 0 : 400),
  };
}

/** @param {Server.NewMove} move */
async function send(move) {
  clearNote();
  markTipRead();
  await postMove(move).catch(explain);
  // The move's effect comes by the live connection. If it has not, that connection may be dead.
  if (state.update?.number === move.number) checkIn();
}

/** @param {Update} update */
async function hint(update) {
  say("hint", "Thinking…");
  const advice = await getHint().catch(explain);
  if (!advice || update.number !== state.update?.number) return;
  state.game.select(table(update), advice.move);
  say("hint", advice.reason);
}

/** @param {Update} update */
const latestNews = (update) =>
  last(update.news)
    ?.events.map(({ text }) => text)
    .join(" ") ?? "";

/** @param {Update} update */
function headline(update) {
  if (update.finished) return verdict(update, names(update));
  if (update.turn === null) return "";
  const name = names(update)[update.turn];
  if (!onTurnHere(update)) return `${name}’s turn`;
  return covered(update)
    ? `Pass the device to ${name}`
    : `${update.mine.length > 1 ? name : "Your turn"}: ${state.game.prompt(table(update))}`;
}

/** @param {Update} next */
function show(next) {
  const before = state.update;
  state.update = next;
  followRematch(before, next);
  if (before && before.number !== next.number) {
    const newRound = (next.view?.round ?? 0) - (before.view?.round ?? 0);
    if (newRound || before.turn !== next.turn) state.uncovered = null;
    const play = last(next.news);
    // After an undo, the latest play is an old one.
    const cause = play?.number === next.number ? play.events : [];
    if ((newRound || onTurnHere(before)) && !state.game.keepsSelection?.(cause))
      state.selection = state.game.emptySelection();
    if (onTurnHere(before)) clearNote();
    if (newRound) state.roundEnd = newRound > 0 ? table(next) : null;
    if (newRound && onSharedScreen)
      setTimeout(
        tap(() => (state.roundEnd = null)),
        SCREEN_RESULT_TIME,
      );
  }
  if (before?.number !== next.number || before.status !== next.status)
    announce(`${latestNews(next)} ${headline(next)}`);
  const news = next.notices.filter(
    ({ id, kind }) => id > (before?.notice?.id ?? 0) && !(kind === "hint" && onTurnHere(next)),
  );
  if (before && news.length) say("news", news.map(({ text }) => text).join(" "));
  if (before && onTurnHere(next) && before.turn !== next.turn) callToTurn();
  if (before?.status === "playing" && next.status === "finished") fanfare();
  document.title = `${onTurnHere(next) ? "● Your turn · " : ""}${page.title} · Game night`;
  redraw();
}

/** @param {Update} update */
function dock(update) {
  if (!update.mine.length)
    return [
      !page.hides && state.game.dock(table(update)),
      !onSharedScreen && claimSeat(update, names(update)),
    ];
  if (!covered(update)) return state.game.dock(table(update));
  const lift = onTurnHere(update) && (() => (state.uncovered = update.turn));
  const label = lift
    ? `I’m ${names(update)[update.turn ?? 0]}: show my cards`
    : "Cards are hidden between turns";
  return h("div.cover", null, action("button.primary.big", label, lift));
}

/** @param {Update} update */
function scene(update) {
  if (update.status === "lobby") return lobby(update);
  if (update.closed)
    return { phase: "over", headline: "This table was closed", board: null, dock: afterwards(update, false) };
  if (update.sheet) {
    const links = { "Coach’s review": `/t/${page.code}/review`, "Step through": `/t/${page.code}/replay` };
    const over = update.status === "finished";
    return {
      phase: "over",
      headline: headline(update),
      detail: over ? last(table(update).events.filter(({ kind }) => kind !== "win"))?.text : "",
      urgent: over,
      board: result(
        update,
        update.sheet,
        names(update),
        over && state.game.roundResult?.(table(update)),
        over ? links : {},
      ),
      dock: !onSharedScreen && afterwards(update, update.mine.length > 0),
    };
  }
  if (state.roundEnd) {
    return {
      phase: "between",
      headline: `Round ${state.roundEnd.view.round} is over`,
      detail: onTurnHere(update)
        ? "The next round is dealt, and it is your turn."
        : "The next round is dealt.",
      board: state.game.roundResult?.(state.roundEnd),
      dock:
        !onSharedScreen &&
        h(
          "div.actions",
          null,
          h("button.primary.big", { onclick: tap(() => (state.roundEnd = null)) }, "On to the next round"),
        ),
    };
  }
  return {
    headline: headline(update),
    detail: latestNews(update),
    urgent: onTurnHere(update),
    board: state.game.board(table(update)),
    dock: dock(update),
  };
}

function draw() {
  const { update } = state;
  if (!update) return waiting();
  const playing = update.status === "playing";
  const mayAsk = playing && table(update).myTurn && !state.roundEnd;
  const tools = [
    tool("Menu", () => open("Menu", () => menu(update, names(update)))),
    tool("Rules", () => openRules()),
    update.status !== "lobby" && tool("So far", () => openGameLog(update, names(update))),
    playing &&
      action("button", "Undo", update.may_undo && (() => act({ action: "undo", number: update.number }))),
    playing && tool("Hint", update.hints && mayAsk && (() => hint(update))),
  ];
  const notes = [
    questions(update, names(update)),
    update.learning && mayAsk && !currentNote() && tip(state.game.tips(table(update))),
  ];
  return frame({ tools, notes, number: update.number, ...scene(update) });
}

/** @param {GameUi<any, any>} game */
export function startLiveTable(game) {
  Object.assign(state, { game, draw, selection: game.emptySelection() });
  listen(paced(show));
}
