// A scorepad's page. Any phone may write; the game's own module supplies the forms.
import { announce, fanfare } from "../alerts.js";
import { postAside, postEntry } from "../api.js";
import { h } from "../dom.js";
import { commonMenu, frame, tool, waiting } from "../frame.js";
import { onSharedScreen } from "../screen.js";
import { listen, Refusal } from "../net.js";
import { clearNote, explain, note } from "../notes.js";
import { close, confirm, open, openRules } from "../overlay.js";
import { afterwards, followRematch, result, verdict } from "../result.js";
import { padPlayers } from "../players.js";
import { scoreSheet } from "../sheet.js";
import { action, once, redraw, tap } from "../render.js";
import { page } from "../state.js";
import { isolated, last } from "../words.js";
import { dropDraft } from "./controls.js";
import { entries } from "./entries.js";
import { state } from "./state.js";

const TRIES = 3;

/** @param {Server.PadUpdate} update @returns {Pad<unknown, object>} */
const padOf = (update) => ({
  ...update,
  names: update.players.map(isolated),
  local: state.local,
  write: (slot, value) => once(() => write(slot, value && { ...value })),
});

/** @param {Server.PadUpdate} next */
function show(next) {
  const before = state.update;
  if (before && next.number < before.number) return;
  state.update = next;
  followRematch(before, next);
  if (before && before.number !== next.number)
    announce(`${last(next.lines)?.text ?? ""}. ${headline(padOf(next))[0]}`);
  if (before?.status === "playing" && next.status === "finished") fanfare();
  redraw();
}

/** @param {string} slot @param {Server.PadWrite["value"]} value @returns {Promise<void>} */
async function write(slot, value) {
  // The id stays the same on every try, so an entry whose answer was lost still counts once.
  const entry = {
    id: crypto.getRandomValues(new Uint32Array(3)).join("-"),
    slot,
    value,
    seen: state.update?.versions[slot] ?? 0,
  };
  clearNote();
  for (let tries = 1; ; tries++) {
    try {
      const answer = await postEntry(entry);
      state.correcting = null;
      return show(answer);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error.status === 0 && tries < TRIES) continue;
      if (error.doubt)
        return confirm("Is that right?", error.message, "Count it anyway", () =>
          write(slot, { ...value, sure: true }),
        );
      return explain(error);
    }
  }
}

/** @param {Pad<unknown>} pad @param {string} slot */
function correct(pad, slot) {
  dropDraft(pad, slot);
  state.correcting = slot;
  clearNote();
  close();
}

/** @param {boolean} aside */
const putAside = (aside) => postAside({ aside }).then(() => aside && location.assign("/"), explain);

/** @param {Pad<unknown, object>} pad */
function menu(pad) {
  const end = () =>
    confirm(
      "End the game now?",
      "Whoever is ahead wins. You can carry on later if you change your mind.",
      "End it",
      () => write("end", {}),
    );
  return [
    !pad.finished && [
      state.game.menu?.(pad),
      h(
        "div.buttons",
        null,
        h("button", { onclick: () => putAside(true) }, "Put aside for later"),
        h("button.danger", { onclick: end }, "End early"),
      ),
    ],
    commonMenu(),
  ];
}

/** @param {Pad<unknown>} pad @param {string} slot */
const lineFor = (pad, slot) =>
  pad.lines.find((line) => line.slot === slot)?.text ?? state.game.describe(pad, slot);
/** @param {Pad<unknown, object>} pad */
const needsFirst = (pad) =>
  state.correcting === "first" || (!("first" in pad.slots) && !pad.lines.length && !pad.finished);

/** @param {Pad<unknown>} pad @returns {[string, string]} */
function headline(pad) {
  if (needsFirst(pad)) return [state.game.firstQuestion, `${page.title} · ${isolated(page.rules)}`];
  if (state.correcting) return ["Correcting an entry", lineFor(pad, state.correcting)];
  if (pad.finished) return [verdict(pad, pad.names), "end" in pad.slots ? "The game was ended early." : ""];
  return pad.snag
    ? ["An entry needs mending", "Nothing is lost. Later entries wait until it is mended."]
    : state.game.prompt(pad);
}

/** @param {Pad<unknown, object>} pad */
function corrections(pad) {
  const slot = state.correcting ?? "";
  const remove = () =>
    confirm("Remove this entry?", lineFor(pad, slot), "Remove it", () => write(slot, null));
  return h(
    "div.buttons",
    { key: "corrections" },
    h("button", { onclick: tap(() => (state.correcting = null)) }, "Leave it as it is"),
    slot !== "first" && h("button", { onclick: remove }, "Remove"),
  );
}

/** @param {Pad<unknown, object>} pad @returns {{board: Child, dock?: Child, phase?: string, scrolls?: boolean}} */
function scene(pad) {
  if (pad.finished && !state.correcting) {
    const carryOn =
      "end" in pad.slots &&
      h(
        "div.actions",
        null,
        action("button", "Carry on playing", () => pad.write("end", null)),
      );
    return {
      phase: "over",
      scrolls: true,
      board: result(pad, pad.sheet, padPlayers(pad), null, {}),
      dock: !onSharedScreen && [carryOn, afterwards(pad, true)],
    };
  }
  if (onSharedScreen) return { board: state.game.board(pad) };
  if (needsFirst(pad)) {
    const seats = pad.names.map((name, seat) =>
      action("button.big", name, () =>
        pad.write("first", { seat: state.game.firstSeat?.(seat, pad.names.length) ?? seat }),
      ),
    );
    return {
      phase: "first",
      board: h("div.stack.first", null, seats),
      dock: state.correcting && corrections(pad),
    };
  }
  if (!state.correcting && pad.status === "aside")
    return {
      board: state.game.board(pad),
      dock: h(
        "div.actions",
        null,
        h("button.primary.big", { onclick: () => putAside(false) }, "Resume the game"),
      ),
    };
  if (!state.correcting && pad.snag) return { board: state.game.board(pad) };
  const form = state.game.form(pad, state.correcting ?? state.game.nextSlot(pad));
  return {
    scrolls: true,
    board: form.board ?? state.game.board(pad),
    dock: [state.correcting && corrections(pad), form.dock],
  };
}

function draw() {
  if (!state.update) return waiting();
  const pad = padOf(state.update);
  const { snag } = pad;
  // A panel stays open through updates, so it looks up the pad each time that it is drawn.
  const current = () => (state.update ? padOf(state.update) : pad);
  const [title, detail] = headline(pad);
  const tools = [
    tool("Menu", () => open("Menu", () => menu(current()))),
    tool("Rules", () => openRules()),
    tool("Score sheet", () => open("Score sheet", () => scoreSheet(current().sheet, padPlayers(current())))),
    tool("Correct", () =>
      open("Correct an entry", () => entries(current(), state.game, (slot) => correct(current(), slot))),
    ),
  ];
  const notes =
    snag &&
    !state.correcting &&
    note(
      "bad",
      `“${lineFor(pad, snag.slot)}” cannot be. ${snag.reason}`,
      h("button.primary", { onclick: () => correct(pad, snag.slot) }, "Mend it"),
    );
  return frame({
    tools,
    number: pad.number,
    headline: title,
    detail,
    urgent: Boolean(state.correcting) || pad.status === "finished",
    notes,
    ...scene(pad),
  });
}

/**
 * Each game's pad.js ends by calling this, which is where its parts are checked against `PadUi`.
 * @template V, E, L @param {PadUi<V, E, L>} game
 */
export function startPad(game) {
  Object.assign(state, { game, draw, local: game.local });
  listen(show);
}
