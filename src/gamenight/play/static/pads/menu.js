import { h } from "../../../web/static/dom.js";
import { visit } from "../../../web/static/edition.js";
import { postAside } from "../table/api.js";
import { commonMenu, item } from "../table/frame.js";
import { explain } from "../table/notes.js";
import { confirm } from "../table/overlay.js";
import { form } from "./controls.js";
import { openPlayers } from "./players.js";
import { openPanel, write } from "./sending.js";
import { openSheet } from "./sheet.js";
import { currentPad, state } from "./state.js";

/** @param {boolean} aside */
export const putAside = (aside) => postAside({ aside }).then(() => aside && visit("/"), explain);

/** @param {string} date as the server writes it */
export const dateInWords = (date) =>
  new Date(`${date}T12:00`).toLocaleDateString("en-US", { month: "short", day: "numeric", year: "numeric" });

function openDate() {
  let { date } = currentPad();
  const oninput = (/** @type {any} */ event) => (date = event.target.value);
  openPanel("The date of this game", () =>
    form(
      () => write("date", { date }),
      h("label.field", null, "Played on", h("input", { type: "date", required: true, value: date, oninput })),
      h("button.primary.big", null, "Save the date"),
    ),
  );
}

const endEarly = () =>
  confirm(
    "End the game now?",
    "Whoever is ahead wins. You can keep playing if you change your mind.",
    "End it",
    () => write("end", {}),
  );

export const openMenu = () =>
  openPanel("Menu", (pad) =>
    h(
      "div.menu",
      null,
      item("table-2", "Score sheet", openSheet),
      item("users", "Players and seats", openPlayers),
      item("calendar", "Date", openDate, dateInWords(pad.date)),
      state.game.menu?.(pad),
      !pad.finished && [
        item("pause", "Put aside for later", () => putAside(true)),
        item("flag", "End early", endEarly),
      ],
      commonMenu(),
    ),
  );
