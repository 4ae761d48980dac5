// A scorepad's page. Any phone may write; the game's own module supplies the controls.
import { h } from "../../../web/static/dom.js";
import { padPlayers } from "../../../web/static/players.js";
import { isolated, tellApart } from "../../../web/static/words.js";
import { announce, fanfare } from "../table/alerts.js";
import { listen } from "../table/connection.js";
import { frame, tool, undoTool, waiting } from "../table/frame.js";
import { showMoment } from "../table/moments.js";
import { note } from "../table/notes.js";
import { onSharedScreen, page } from "../table/page.js";
import { action, drawWith, redraw } from "../table/render.js";
import { afterwards, followRematch, result, verdict } from "../table/result.js";
import { boxOf, openBox, textOf } from "./boxes.js";
import { pressByKey } from "./controls.js";
import { restored, storeUnsaved } from "./drafts.js";
import { dateInWords, openMenu, putAside } from "./menu.js";
import { firstChoices } from "./players.js";
import { layouts, scores } from "./scores.js";
import {
  boxBeingEdited,
  forgetClosedPanel,
  notePendingSaved,
  noteTakenBack,
  pendingRequest,
  sendingNote,
  sendPending,
  takeBack,
  write,
} from "./sending.js";
import { openSheet } from "./sheet.js";
import { currentPad, state } from "./state.js";
import { currentTurn, followTurn, forThisTurn, holdStrayTap, overtakenNote } from "./turns.js";

/** @param {Server.PadUpdate} next */
function show(next) {
  const before = state.update && currentPad();
  if (before && next.number < before.number) {
    if (notePendingSaved(next)) redraw();
    return;
  }
  state.update = next;
  tellApart(next.players);
  const pad = currentPad();
  const own = notePendingSaved(next);
  followTurn(pad, own, pendingRequest());
  followRematch(before, next);
  if (before && before.number !== next.number) {
    noteTakenBack(before, pad, own);
    tell(before, pad);
  }
  if (!before && restored.editing) openBox(restored.editing);
  redraw();
}

/** @param {Pad<unknown>} before @param {Pad<unknown>} pad */
function tell(before, pad) {
  announce(`${latest(pad)}. ${headline(pad)[0]}`);
  const slot = pad.undo?.number === pad.number ? pad.undo.slot : "";
  const entry = !(slot in before.slots) && pad.slots[slot];
  if (before.status !== "finished" && pad.status === "finished") {
    fanfare();
    showMoment({ title: verdict(pad, pad.shortNames), detail: pad.remarks[0] ?? "", mood: "good" });
  } else if (entry && !pad.finished && pad.missing.length >= before.missing.length)
    showMoment(state.game.moment(before, pad, entry));
}

/** @param {Pad<unknown>} pad */
const latest = ({ undo, redo, number }) =>
  redo?.number === number ? `Undone: ${redo.text}` : (undo?.text ?? "");

/** @param {Pad<unknown>} pad */
const needsFirst = (pad) =>
  state.game.firstQuestion && !("first" in pad.slots || pad.started || pad.finished);

/** @param {Pad<unknown>} pad @returns {[string, string]} */
function headline(pad) {
  if (needsFirst(pad)) return [state.game.firstQuestion ?? "", `${page.title} · ${isolated(page.rules)}`];
  if (pad.finished)
    return [
      verdict(pad, pad.shortNames),
      `${pad.ended_early ? "Ended early · " : ""}${dateInWords(pad.date)}`,
    ];
  if (pad.status === "aside") return ["This game was put aside", latest(pad)];
  return state.game.prompt(pad);
}

/** The most pressing thing that this phone should know. @param {Pad<unknown, Record<string, unknown>>} pad */
function notes(pad) {
  const own = overtakenNote() || sendingNote(pad);
  if (own) return own;
  /** @param {string} slot @param {string} label */
  const fix = (slot, label, box = boxOf(pad, slot)) =>
    h("button.primary", { onclick: () => (box ? openBox(box) : openSheet()) }, label);
  const fault = pad.faults.find(({ counts }) => counts);
  if (fault) {
    // The server adds these two to what it stores, so they are not sent back.
    const { sure, person, ...entry } = pad.slots[fault.slot] ?? {};
    const keep = () => write(fault.slot, entry, { doubts: "accept" });
    const text = `Is “${textOf(pad, fault.slot)}” right? ${fault.reason}`;
    return note(
      "hint",
      text,
      action("button", "Yes", keep, { means: fault.slot }),
      fix(fault.slot, "Fix it"),
    );
  }
  const [gap] = state.game.allowsEmptyBoxes || pad.finished ? [] : pad.missing;
  return gap && gap.slot !== currentTurn()?.slot && note("hint", `${gap.text}.`, fix(gap.slot, "Fill it in"));
}

/** @param {Pad<unknown>} pad @returns {Partial<Frame> & {board: Child}} */
function ending(pad) {
  const keepPlaying =
    !pad.complete && "end" in pad.slots && action("button", "Keep playing", () => write("end", null));
  const uncounted = pad.faults.some(({ counts }) => !counts);
  const remarks = [
    onSharedScreen && pad.ended_early && "Ended early.",
    ...pad.remarks,
    uncounted && "Entries that are crossed out on the score sheet do not count.",
  ].filter(Boolean);
  // Someone who left before taking a turn did not play.
  const sides = pad.sheet.sides.filter(
    ([seat], side) => pad.order.includes(seat) || pad.sheet.rows.some(({ cells }) => cells[side]),
  );
  return {
    phase: "over",
    scrolls: true,
    board: [
      remarks.length > 0 && h("p.remarks", { key: "remarks" }, remarks.join(" ")),
      result(pad, sides, padPlayers(pad), verdict(pad, pad.shortNames)),
    ],
    dock: !onSharedScreen && [
      keepPlaying && h("div.actions", null, keepPlaying),
      afterwards(pad, true, openSheet),
    ],
  };
}

/** @param {Pad<unknown>} pad @returns {Partial<Frame> & {board: Child}} */
function scene(pad) {
  if (pad.finished) return ending(pad);
  const standings = {
    board: scores(pad, !onSharedScreen && openSheet),
    layouts: layouts(pad),
    scene: `${pad.order} ${pad.number}`,
  };
  if (onSharedScreen) return standings;
  if (needsFirst(pad)) {
    const more = state.game.playersMenu?.(pad);
    const how = state.game.firstAdvice && h("p.how", null, state.game.firstAdvice);
    return { phase: "first", board: [how, firstChoices(pad)], dock: more && h("div.actions", null, more) };
  }
  if (pad.status === "aside") {
    const goOn = action("button.primary.big", "Go on with the game", () => putAside(false));
    return { ...standings, dock: h("div.actions", null, goOn) };
  }
  const { board, dock } = state.game.controls(pad);
  const pending = pendingRequest();
  const shown = board ? { board: forThisTurn(board, pending), scene: "form" } : standings;
  return { ...shown, dock: forThisTurn(dock, pending) };
}

function draw() {
  if (!state.update) return waiting();
  forgetClosedPanel();
  const pad = currentPad();
  const { undo } = pad;
  const [title, detail] = headline(pad);
  const { hint } = state.game;
  const tools = [
    undoTool(undo && (() => takeBack(undo)), undo?.number),
    hint && pad.status === "playing" && !needsFirst(pad) && tool("lightbulb", "Hint", () => hint(pad)),
    tool("menu", "Menu", openMenu),
  ];
  const drawn = frame({
    tools,
    number: pad.number,
    players: pad.order.length,
    headline: pad.finished ? "" : title,
    detail: pad.finished && onSharedScreen ? "" : detail,
    news: onSharedScreen && !pad.finished ? latest(pad) : undefined,
    onPaper: !onSharedScreen && !pad.finished,
    notes: notes(pad),
    ...scene(pad),
  });
  storeUnsaved({ pending: pendingRequest(), editing: boxBeingEdited(), turn: currentTurn() });
  return drawn;
}

/** A browser drops the lock whenever the page is hidden, and has none to give on plain HTTP. */
function stayAwake() {
  if (document.visibilityState === "visible") navigator.wakeLock?.request("screen").catch(() => {});
}

/**
 * Each game's pad.js ends by calling this, which is where its parts are checked against `PadUi`.
 * @template V, E @param {PadUi<V, E>} game
 */
export function startPad(game) {
  state.game = game;
  drawWith(draw);
  addEventListener("click", (event) => holdStrayTap(event, pendingRequest()), true);
  addEventListener("keydown", pressByKey);
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
  listen(show);
  sendPending();
}
