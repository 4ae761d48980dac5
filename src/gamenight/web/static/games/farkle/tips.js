import { number } from "../../js/words.js";

/** @param {Table<Server.FarkleView>} table */
export function tips({ view }) {
  const keeping = view.phase === "keep";
  return [
    view.closer !== null && "This is your last turn. Banking only helps if it passes the leader.",
    Boolean(view.farkle_penalty) &&
      "You have farkled twice in a row, and a third costs points. Any bank clears the count.",
    view.offer !== null &&
      "High Stakes: take over those points and roll only the leftover dice, or start fresh with six.",
    view.phase === "start" &&
      `Roll, keep dice that score, then bank or roll the rest. The game ends at ${number(view.options.target)}.`,
    keeping &&
      "Tap the dice that you want to keep. Only dice that score can be kept, and you need not keep them all.",
    keeping &&
      (view.options.minimum_every_turn || !view.is_in[view.turn ?? 0]) &&
      `${view.options.minimum_every_turn ? "Every" : "Your first"} bank must be ${number(view.options.minimum)} or more, so keep rolling until then.`,
    keeping &&
      view.choices.some((choice) => choice.dice_left === 6) &&
      "Keep all the dice and you have hot dice: roll all six again, and your points carry on.",
    keeping &&
      view.roll.length < 5 &&
      "If a roll scores nothing, that is a farkle and this turn’s points are lost. The fewer the dice, the likelier it is.",
    view.phase === "roll" &&
      view.roll.length > 0 &&
      "Doubles on your last two dice are no farkle: you roll them again.",
  ];
}
