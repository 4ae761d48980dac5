// The TV makes a moment of the turns of a game that a room cheers or groans at.
import { h } from "../../../web/static/dom.js";
import { onSharedScreen } from "./page.js";
import { redraw } from "./render.js";

const SHOWN_FOR = 2_400; // ms

/** @type {Moment | null} */
let moment = null;
let timer = 0;

/** Does nothing on a player's own screen. @param {Moment | null | undefined | false} next */
export function showMoment(next) {
  if (!next || !onSharedScreen) return;
  moment = next;
  clearTimeout(timer);
  timer = setTimeout(() => {
    moment = null;
    redraw();
  }, SHOWN_FOR);
}

export function currentMoment() {
  return (
    moment &&
    h(
      `div.moment.${moment.mood}`,
      { key: `${moment.title} ${moment.detail}`, "aria-hidden": true },
      h("b", null, moment.title),
      h("p", null, moment.detail),
    )
  );
}
