// The TV makes a moment of the turns of a game that a room cheers or groans at.
import { h } from "../../../web/static/dom.js";
import { redraw } from "./render.js";
import { onSharedScreen } from "./screen.js";
import { state } from "./state.js";

const SHOWN_FOR = 2_400; // ms

/** Does nothing on a player's own screen. @param {Moment | null | undefined | false} moment */
export function showMoment(moment) {
  if (!moment || !onSharedScreen) return;
  state.moment = moment;
  setTimeout(() => state.moment === moment && ((state.moment = null), redraw()), SHOWN_FOR);
}

export function currentMoment() {
  const { moment } = state;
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
