// What the rules say of the placed cards. The server is asked once for each move and position.
import { postPreview } from "../../../play/static/table/api.js";
import { redraw } from "../../../play/static/table/render.js";
import { asMove } from "./staging.js";

/** @type {{question: string, answer?: Partial<Server.Preview>}} */
let asked = { question: "" };

export const askAgain = () => (asked = { question: "" });

/** Nothing until it has come. A request that failed has neither outcome nor reason. @param {import("./staging.js").HandAndFoot} table */
export function verdict({ view, number, selection }) {
  const move = asMove(selection);
  const question = [view.seat, number, move].join();
  if (question === asked.question) return asked.answer;
  const own = (asked = { question });
  postPreview(move)
    .catch(() => ({}))
    .then((answer) => Object.assign(own, { answer }) === asked && redraw());
  return undefined;
}
