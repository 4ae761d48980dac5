// Questions that the table has to answer.
import { h } from "../dom.js";
import { note } from "../notes.js";
import { action } from "../render.js";
import { listing } from "../words.js";
import { act } from "./act.js";

/** @param {Server.ProposalStatus} proposal @param {string[]} names */
function question({ id, kind, seat, mine, waiting, to_answer }, names) {
  /** @param {string} spec @param {string} label @param {boolean} agree */
  const reply = (spec, label, agree) => action(spec, label, () => act({ action: "answer", id, agree }));
  const wish = {
    undo: `${names[seat]} would like to take back their last move.`,
    abandon: `${names[seat]} would like to abandon the game.`,
    seat: `Is that ${names[seat]}, asking for their seat from another browser?`,
  }[kind];
  if (to_answer) return note("ask", wish, reply("button.primary", "Yes", true), reply("button", "No", false));
  const awaited = listing(
    waiting.map((other) => names[other]),
    kind === "seat" ? "or" : "and",
  );
  if (mine) return note("ask", `Waiting for ${awaited} to agree.`, reply("button", "Cancel", false));
  return kind !== "seat" && note("ask", `${wish} Waiting for ${awaited}.`);
}

/** @param {Update} update @param {string[]} names */
export function questions({ proposals, mine, seats, finished }, names) {
  const lent = finished ? [] : mine.filter((seat) => seats[seat].bot);
  return [
    proposals.map((proposal) => question(proposal, names)),
    lent.map((seat) =>
      note(
        "ask",
        `A bot is playing for ${names[seat]}.`,
        action("button.primary", "I’m back", () => act({ action: "stand-in", seat, level: null })),
      ),
    ),
  ];
}

/** For someone with no seat in this browser. @param {Update} update @param {string[]} names */
export function claimSeat({ seats }, names) {
  const buttons = seats.map(
    (them, seat) =>
      them.person && action("button", `I’m ${names[seat]}`, () => act({ action: "claim", seat })),
  );
  return h(
    "div.watching",
    null,
    h("p", null, "You are watching.", buttons.some(Boolean) && " Is one of these seats yours?"),
    h("div.buttons", null, buttons),
  );
}
