// Asking the coach at an online table.
import { hasFigures, plainWords } from "../table/advice.js";
import { getHint } from "../table/api.js";
import { h } from "../../../web/static/dom.js";
import { explain, say } from "../table/notes.js";
import { open } from "../table/overlay.js";
import { redraw } from "../table/render.js";
import { state } from "./state.js";
import { tableOf } from "./table.js";

/** @param {string} reason */
export const whyButton = (reason) =>
  h("button", { onclick: () => open("Why?", () => h("p", null, reason)) }, "Why?");

/** @param {Update} update */
export async function askForHint(update) {
  const owner = state.selectionOwner;
  say("hint", "Thinking…");
  const hint = await getHint().catch(explain);
  if (!hint || update.number !== state.update?.number || owner !== state.selectionOwner) return;
  state.game.select(tableOf(state.update), hint.move, hint.then);
  state.note = {
    kind: "hint",
    text: hint.plain,
    parts: () => [plainWords(hint), hasFigures(hint) && whyButton(hint.reason)],
  };
  redraw();
}
