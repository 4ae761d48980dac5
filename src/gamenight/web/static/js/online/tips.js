// A first game's tips. Each is shown at the moment that it matters, until it has been read.
import { h } from "../dom.js";
import { note } from "../notes.js";
import { tap } from "../render.js";
import { page } from "../state.js";
import { state } from "./state.js";

export function markTipRead() {
  if (state.tips.showing)
    sessionStorage.setItem(`tips ${page.code}`, JSON.stringify([...state.tips.read.add(state.tips.showing)]));
}

/** @param {(string | false)[]} tips */
export function tip(tips) {
  state.tips.showing = tips.find((text) => text && !state.tips.read.has(text));
  return (
    state.tips.showing &&
    note("tip", state.tips.showing, h("button", { onclick: tap(markTipRead) }, "Got it"))
  );
}
