// Dice: in words, and as a player has picked them up, by their places in the roll.
import { count } from "../../../web/static/words.js";

/** `suggested` is the move whose button the coach would tap. @typedef {Table<Server.FarkleView, {picked: number[], suggested: string}>} Farkle */

/** @param {number} many */
export const dice = (many) => count(many, "die", "dice");

/** @param {number[]} faces @param {number[]} roll */
export function placesOf(faces, roll) {
  /** @type {number[]} */
  const places = [];
  for (const face of faces)
    places.push(roll.findIndex((rolled, place) => rolled === face && !places.includes(place)));
  return places;
}

/** The way of keeping dice that the picked ones amount to, if they score together. @param {Farkle} table */
export function chosen({ view: { roll, choices }, selection: { picked } }) {
  const faces = picked
    .map((place) => roll[place])
    .sort()
    .join();
  return choices.find((choice) => choice.dice.join() === faces);
}

/** The turn's points, with the picked dice. @param {Farkle} table */
export const turnTotal = (table) => table.view.points + (chosen(table)?.points ?? 0);
