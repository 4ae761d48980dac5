// A player's own cards: fanned and sorted, and closed up into stacks of a rank only when there are too many.
import { h, memo } from "../../../web/static/dom.js";
import { card, cardName } from "../../../web/static/pieces.js";
import { count, without } from "../../../web/static/words.js";
import { fan, fanHolds } from "../../../play/static/table/fan.js";
import { clearNote } from "../../../play/static/table/notes.js";
import { tap } from "../../../play/static/table/render.js";
import { heldCards, idsFor, isWild, latest, nameOf, plural, rankOf } from "./cards.js";
import { cardsInHand } from "./staging.js";

/** @typedef {import("./staging.js").HandAndFoot} HandAndFoot */

/** The longest runs of a rank close up first, until the rest can be fanned. @param {string[]} ids @param {number} room */
function closedUp(ids, room) {
  const runs = [...new Set(ids.map(rankOf))].map((rank) => ids.filter((id) => rankOf(id) === rank));
  /** @type {string[][]} */
  const stacks = [];
  let shown = ids.length;
  for (const run of [...runs].sort((one, other) => other.length - one.length)) {
    if (shown <= room) break;
    stacks.push(run);
    shown -= run.length - 1;
  }
  return runs.flatMap((run) => (stacks.includes(run) ? [run] : run.map((id) => [id])));
}

/** A tap picks one more card of a stack. Once all are picked, it puts them back. @param {HandAndFoot} table @param {string[]} ids @param {string[]} fresh @param {string} from */
function piece({ selection, view }, ids, fresh, from) {
  const source = view.fresh.includes(nameOf(ids[0])) ? from : "placed";
  const left = without(ids, selection.picked);
  const isStack = ids.length > 1;
  const picked = ids.length - left.length;
  const news = ids.filter((id) => fresh.includes(id)).length;
  function pick() {
    clearNote();
    selection.picked = left.length ? [...selection.picked, left[0]] : without(selection.picked, ids);
  }
  const label = [
    isStack ? `${ids.length} ${plural(rankOf(ids[0]))}` : cardName(nameOf(ids[0])),
    isWild(ids[0]) && "wild",
    news && (isStack ? `${news} new` : "new"),
    isStack && picked && `${picked} picked`,
  ];
  const button = h("button.piece", {
    key: isStack ? rankOf(ids[0]) : ids[0],
    class: { deep: isStack, wild: isWild(ids[0]), fresh: news },
    "data-rank": rankOf(ids[0]),
    "data-repeats": isStack && "",
    "aria-label": label.filter(Boolean).join(", "),
    "aria-pressed": picked > 0,
    onclick: tap(pick),
  });
  const many = isStack && (picked ? `${picked}/${ids.length}` : `×${ids.length}`);
  return memo(button, [ids[0], source, many], () => [
    card(nameOf(ids[0]), { "aria-hidden": true, "data-from": source }),
    many && h("span.many", null, many),
  ]);
}

/** @param {HandAndFoot} table */
export function hand(table) {
  const { view } = table;
  const ids = cardsInHand(table);
  // A whole Foot or pile that has just arrived is all new, and marking it would say nothing.
  const fresh = view.fresh.length > 5 ? [] : idsFor(view.fresh, heldCards(view).reverse());
  const from = latest(table, "take") ? "pile" : latest(table, "foot") ? `seat-${view.seat}` : "stock";
  const pieces = closedUp(ids, fanHolds()).map((run) => piece(table, run, fresh, from));
  return fan(pieces, `Your ${count(ids.length, "card")}`);
}
