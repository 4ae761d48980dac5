// The coach's advice: plain words first, and the figures a tap away.
import { h } from "../../../web/static/dom.js";

/** The whole caveat is with the figures, since a phone has room for three short lines. @param {Server.Hint} hint */
export const plainWords = ({ plain, caveat }) => [
  plain,
  caveat && [" ", h("small", null, "(Not the expert’s hint.)")],
];

/** Whether there is more to tell than the plain words. @param {Server.Hint} hint */
export const hasFigures = ({ plain, reason }) => plain !== reason;
