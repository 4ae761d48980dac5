// People come and go during a game of Farkle, and a turn can be skipped.
import { h } from "../../../web/static/dom.js";
import { icon } from "../../../web/static/pieces.js";
import { form, nameField } from "../../../play/static/pads/controls.js";
import { openPanel, write } from "../../../play/static/pads/sending.js";
import { item } from "../../../play/static/table/frame.js";
import { action } from "../../../play/static/table/render.js";

/** @typedef {import("./pad.js").FarklePad} FarklePad */

/** @param {FarklePad} pad @param {number} [usual] */
const placeField = ({ order, shortNames }, usual = order[0]) =>
  h(
    "label.field",
    null,
    "They play just before",
    h(
      "select",
      { name: "before" },
      order.map((seat) => h("option", { value: seat, selected: seat === usual }, shortNames[seat])),
    ),
  );

const openJoining = () =>
  openPanel("Someone joins", (/** @type {FarklePad} */ pad) =>
    form(
      (typed) => write(pad.view.next_slot, { join: typed("name"), before: Number(typed("before")) }),
      nameField("Their name"),
      placeField(pad),
      h("button.primary.big", null, "Add them"),
    ),
  );

/** @param {number} seat */
const openComingBack = (seat) =>
  openPanel("Back in the game", (/** @type {FarklePad} */ pad) =>
    form(
      (typed) => write(pad.view.next_slot, { back: seat, before: Number(typed("before")) }),
      h("p", null, `${pad.shortNames[seat]} keeps their score.`),
      placeField(
        pad,
        pad.order.find((other) => other > seat),
      ),
      h("button.primary.big", null, "Bring them back"),
    ),
  );

/** @param {FarklePad} pad */
export const playersMenu = (pad) =>
  (!pad.finished || pad.order.length < 2) && item("user-plus", "Someone joins", openJoining);

/** @param {FarklePad} pad @param {number} seat */
export function playerMenu({ view, order, finished, shortNames }, seat) {
  const name = shortNames[seat];
  if (!order.includes(seat))
    return (
      (!finished || order.length < 2) && item("user-plus", `${name} comes back`, () => openComingBack(seat))
    );
  return (
    !finished && [
      // It keeps its place out of turn, so that leaving never slides under a finger.
      action(
        "button",
        [icon("skip-forward"), "Skip this turn"],
        seat === view.turn && (() => write(view.next_slot, { seat, skip: true })),
        { key: "skip" },
      ),
      action(
        "button",
        [icon("user-minus"), `${name} leaves the game`],
        () => write(view.next_slot, { leave: seat }),
        {
          key: "leave",
        },
      ),
    ]
  );
}
