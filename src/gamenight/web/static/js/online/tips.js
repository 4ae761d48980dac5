// A first game's tips. Each is shown at the moment that it matters, until it has been read.
import { h } from "../dom.js";
import { note } from "../notes.js";
import { page, tap } from "../stage.js";

const STORE = `tips ${page.code}`;
const read = new Set(JSON.parse(sessionStorage.getItem(STORE) ?? "[]"));
/** @type {string | false | undefined} */
let showing;

export function markTipRead() {
  if (showing) sessionStorage.setItem(STORE, JSON.stringify([...read.add(showing)]));
}

/** @param {(string | false)[]} tips */
export function tip(tips) {
  showing = tips.find((text) => text && !read.has(text));
  return showing && note("tip", showing, h("button", { onclick: tap(markTipRead) }, "Got it"));
}
