// An online table's page: it follows the live picture and hands the game's own part to that game's module.
import { announce, callToTurn, fanfare } from "../alerts.js";
import { h } from "../dom.js";
import { frame, onSharedScreen, tool, waiting } from "../frame.js";
import { ask, checkIn, listen } from "../net.js";
import { clearNote, currentNote, explain, say } from "../notes.js";
import { open, openRules } from "../overlay.js";
import { afterwards, followRematch, result, verdict } from "../result.js";
import { action, once, page, perform, redraw, tap } from "../stage.js";
import { isolated, last } from "../words.js";
import { act } from "./act.js";
import { lobby } from "./lobby.js";
import { menu } from "./menu.js";
import { paced } from "./pacing.js";
import { claimSeat, questions } from "./proposals.js";
import { openStory } from "./story.js";
import { markTipRead, tip } from "./tips.js";

const SCREEN_RESULT_TIME = 12_000;

/** @type {GameUi<View>} */
let game;
/** @type {Picture} */
let picture;
/** On a shared device, the seat whose cover has been lifted. @type {number | null} */
let uncovered = null;
/** The table as it was when a round ended, until its result has been read. @type {Table<View> | null} */
let roundEnd = null;

const names = () => picture.seats.map((seat) => isolated(seat.name));
const onTurnHere = ({ turn, mine, seats } = picture) =>
  turn !== null && mine.includes(turn) && !seats[turn].bot;
const covered = () => Boolean(page.hides) && picture.mine.length > 1 && uncovered !== picture.turn;

/** @returns {Table<View>} */
function table() {
  const myTurn = onTurnHere() && !covered();
  return {
    view: (myTurn && picture.view_on_turn) || picture.view,
    seats: picture.seats,
    names: names(),
    seated: picture.mine.length > 0,
    myTurn,
    events: (picture.news ?? []).flatMap(({ number, events }) =>
      events.map((event) => ({ ...event, number })),
    ),
    rollOff: picture.roll_off ?? [],
    move: (move, then) => once(() => send(move, then), picture.pace === "instant" ? 0 : 400),
  };
}

/** @param {string} move @param {string} [then] */
async function send(move, then) {
  const { number } = picture;
  clearNote();
  markTipRead();
  await ask(`tables/${page.code}/moves`, { number, move, then }).catch(explain);
  // The move's effect comes by the live connection. If it has not, that connection may be dead.
  if (picture.number === number) checkIn();
}

async function hint() {
  const { number } = picture;
  say("hint", "Thinking…");
  const advice = await ask(`tables/${page.code}/hint`).catch(explain);
  if (!advice || number !== picture.number) return;
  game.select(table(), advice.move);
  say("hint", advice.reason);
}

const latestNews = () =>
  last(picture.news ?? [])
    ?.events.map(({ text }) => text)
    .join(" ") ?? "";

function headline() {
  if (picture.finished) return verdict(picture, names());
  if (picture.turn === null) return "";
  const name = names()[picture.turn];
  if (!onTurnHere()) return `${name}’s turn`;
  return covered()
    ? `Pass the device to ${name}`
    : `${picture.mine.length > 1 ? name : "Your turn"}: ${game.prompt(table())}`;
}

/** @param {Picture} next */
function show(next) {
  /** @type {Picture | undefined} */
  const before = picture;
  picture = next;
  followRematch(before, next);
  if (before && before.number !== next.number) {
    const newRound = (next.view.round ?? 0) - (before.view?.round ?? 0);
    if (newRound || before.turn !== next.turn) uncovered = null;
    const play = last(next.news ?? []);
    // After an undo, the latest play is an old one.
    if (newRound || onTurnHere(before)) game.clearSelection(play?.number === next.number ? play.events : []);
    if (onTurnHere(before)) clearNote();
    if (newRound) roundEnd = newRound > 0 ? table() : null;
    if (newRound && onSharedScreen)
      setTimeout(
        tap(() => (roundEnd = null)),
        SCREEN_RESULT_TIME,
      );
  }
  if (before?.number !== next.number || before.status !== next.status)
    announce(`${latestNews()} ${headline()}`);
  if (
    before &&
    next.notice &&
    next.notice.id !== before.notice?.id &&
    !(next.notice.kind === "hint" && onTurnHere())
  )
    say("news", next.notice.text);
  if (before && onTurnHere() && before.turn !== next.turn) callToTurn();
  if (before?.status === "playing" && next.status === "finished") fanfare();
  document.title = `${onTurnHere() ? "● Your turn · " : ""}${page.title} · Game night`;
  redraw();
}

function dock() {
  if (!picture.mine.length)
    return [!page.hides && game.dock(table()), !onSharedScreen && claimSeat(picture, names())];
  if (!covered()) return game.dock(table());
  const lift = onTurnHere() && (() => (uncovered = picture.turn));
  const label = lift ? `I’m ${names()[picture.turn ?? 0]}: show my cards` : "Cards are hidden between turns";
  return h("div.cover", null, action("button.primary.big", label, lift));
}

function scene() {
  if (picture.status === "lobby") return lobby(picture);
  if (picture.sheet) {
    const links = { "Coach’s review": `/t/${page.code}/review`, "Step through": `/t/${page.code}/replay` };
    const over = picture.status === "finished";
    return {
      phase: "over",
      headline: headline(),
      detail: over ? last(table().events.filter(({ kind }) => kind !== "win"))?.text : "",
      urgent: over,
      board: result(picture, picture.sheet, names(), over && game.roundResult?.(table()), over ? links : {}),
      dock: !onSharedScreen && afterwards(picture, picture.mine.length > 0),
    };
  }
  if (roundEnd) {
    return {
      phase: "between",
      headline: `Round ${roundEnd.view.round} is over`,
      detail: onTurnHere() ? "The next round is dealt, and it is your turn." : "The next round is dealt.",
      board: game.roundResult?.(roundEnd),
      dock:
        !onSharedScreen &&
        h(
          "div.actions",
          null,
          h("button.primary.big", { onclick: tap(() => (roundEnd = null)) }, "On to the next round"),
        ),
    };
  }
  return {
    headline: headline(),
    detail: latestNews(),
    urgent: onTurnHere(),
    board: game.board(table()),
    dock: dock(),
  };
}

function draw() {
  if (!picture) return waiting();
  const playing = picture.status === "playing";
  const mayAsk = playing && table().myTurn && !roundEnd;
  const tools = [
    tool("Menu", () => open("Menu", () => menu(picture, names()))),
    tool("Rules", () => openRules()),
    picture.status !== "lobby" && tool("So far", () => openStory(picture, names())),
    playing && action("button", "Undo", picture.may_undo && (() => act("undo", { number: picture.number }))),
    playing && tool("Hint", picture.hints && mayAsk && hint),
  ];
  const notes = [
    questions(picture, names()),
    picture.learning && mayAsk && !currentNote() && tip(game.tips(table())),
  ];
  return frame({ tools, notes, number: picture.number, ...scene() });
}

import(`/static/${page.folder}/table.js`).then((module) => {
  game = module;
  perform(draw);
  listen(paced(show));
});
