import { isBook, isWild, ownMelds } from "./cards.js";

/** @param {Table<Server.HandAndFootView>} table */
export function tips({ view }) {
  const [drawing, playing, melds] = [view.phase === "draw", view.phase === "play", ownMelds(view)];
  return [
    drawing && "A turn is: tap the stock to draw, meld if you like, then discard one card.",
    drawing &&
      view.take_with !== null &&
      "You can match the pile’s top card, so you may take the pile instead of drawing.",
    playing &&
      "To end your turn, tap one card, then the pile. Black 3s are best: they are never melded, and they block the pile.",
    playing &&
      !melds.length &&
      `A meld is three or more of a rank. Tap the cards, then New meld. Your first melds must add up to ${view.minimum}.`,
    playing &&
      view.hand.some(isWild) &&
      "2s and jokers are wild. Tap one, then the meld that it is for. A meld never has more wilds than naturals.",
    playing &&
      view.options.wild_book > 0 &&
      view.hand.filter(isWild).length > 2 &&
      "By these rules, three or more wilds make a meld of their own. Seven are a wild book.",
    playing &&
      melds.length > 0 &&
      "Seven cards make a book. A clean one, with no wild, is worth more, so keep your longest meld clean.",
    playing &&
      view.hand.length < 5 &&
      !view.in_foot[view.seat ?? 0] &&
      "Play out your Hand to pick up your Foot. Meld the last card and you carry straight on.",
    playing &&
      view.in_foot[view.seat ?? 0] &&
      melds.some(isBook) &&
      `Go out by ${view.options.out_without_discard ? "melding or " : ""}discarding your last card, once the line above your melds says that you may.`,
  ];
}
