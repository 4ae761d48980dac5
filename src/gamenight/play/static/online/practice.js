// A table that plays on from a move of a finished game.
import { currentNote, note } from "../table/notes.js";

/** Until the first move. @param {Update} update @param {Table<View>} table */
export const practiceNote = ({ practice, practice_begun }, { you, names }) =>
  practice &&
  !practice_begun &&
  you !== null &&
  !currentNote() &&
  note(
    "hint",
    `You have ${names[you]}’s seat at move ${practice.move}, against bots. This game does not count.`,
  );

/** @param {Update} update @returns {Record<string, string>} */
export const practiceLinks = ({ practice }) =>
  practice ? { "The first game’s review": `/t/${practice.source}/review` } : {};
