// Any game's scorepad: a number for each side in each round.
import { h } from "../../../web/static/dom.js";
import { number } from "../../../web/static/words.js";
import { draftKey, removeButton, saveButton, sideName } from "../../../play/static/pads/boxes.js";
import { draftFor } from "../../../play/static/pads/drafts.js";
import { amountLine, digitKeys, key } from "../../../play/static/pads/keypad.js";
import { write } from "../../../play/static/pads/sending.js";
import { startPad } from "../../../play/static/pads/start.js";
import { confirm } from "../../../play/static/table/overlay.js";
import { action } from "../../../play/static/table/render.js";

/** @typedef {Pad<Server.OtherPadView, Server.RoundPoints>} OtherPad */
/** @typedef {{typed: string, old: boolean, minus: boolean}} Draft */

/** @param {Server.RoundPoints} [written] @returns {Draft} */
const begin = (written) => ({
  typed: written ? String(Math.abs(written.points)) : "",
  old: Boolean(written),
  minus: (written?.points ?? 0) < 0,
});

/** @param {Draft} draft */
const pointsOf = ({ typed, minus }) => Number(typed) * (minus ? -1 : 1) || 0;

/** @param {Draft} draft @param {string} label @param {Child} spare for the last two places */
function keypad(draft, label, spare) {
  const minus = key("−", () => (draft.minus = !draft.minus), {
    "aria-label": "Minus",
    "aria-pressed": draft.minus,
    "data-keys": "-",
  });
  const amount = `${draft.minus ? "−" : ""}${number(Number(draft.typed))}`;
  return [amountLine(draft, label, amount), digitKeys(draft, minus, spare)];
}

/** @param {OtherPad} pad @returns {PadTurn | null} */
const turn = ({ view: { round, side } }) =>
  side === null ? null : { key: `box ${round}.${side} ${side}`, slot: `${round}.${side}` };

/** @param {OtherPad} pad @returns {[string, string]} */
const prompt = ({ view: { round, rounds, summary } }) => [
  `Round ${round + 1}${rounds ? ` of ${rounds}` : ""}`,
  summary,
];

const finish = () =>
  confirm("Is the game over?", "You can keep playing if you change your mind.", "It’s over", () =>
    write("end", {}),
  );

/** @param {OtherPad} pad */
function controls(pad) {
  const { side, may_end } = pad.view;
  const next = turn(pad);
  if (side === null || !next) return { dock: null };
  const draft = draftFor(next.key, begin);
  const [name, points] = [sideName(pad, side), pointsOf(draft)];
  const save = () => write(next.slot, { points }, { draft: next.key });
  const over = may_end && h("button.word.double", { onclick: finish }, "Game over");
  const label = [draft.typed ? `Save ${number(points)} ` : "Save ", h("small", null, `for ${name}`)];
  return {
    dock: [
      keypad(draft, name, over),
      h(
        "div.actions",
        { key: "actions" },
        action("button.primary.big", label, draft.typed !== "" && save, {
          means: next.key,
          "data-enter": "",
        }),
      ),
    ],
  };
}

/** @param {OtherPad} pad @param {Box} box */
function editor(pad, box) {
  const draft = draftFor(draftKey(box), () => begin(pad.slots[box.slot]));
  const points = pointsOf(draft);
  return {
    title: `${sideName(pad, box.side)}, round ${box.row + 1}`,
    content: [
      keypad(draft, "This round", null),
      h(
        "div.buttons.even",
        { key: "save" },
        removeButton(pad, box.slot, "Remove"),
        saveButton(
          pad,
          box,
          draft.typed ? `Save ${number(points)}` : "Save",
          draft.typed !== "" && { points },
        ),
      ),
    ],
  };
}

startPad({
  turn,
  orderSlot: () => "0.order",
  prompt,
  standing: ({ view }, side) => ({ note: "", onTurn: side === view.side }),
  controls,
  editor,
  moment: (before, { view: { round, rounds } }) =>
    round > before.view.round && round + 1 === rounds
      ? { title: "Last round!", detail: "", mood: "tense" }
      : undefined,
});
