/** @param {Table<Server.BidView>} table */
export function tips({ view }) {
  const [bidding, playing, me] = [view.phase === "bid", view.phase === "play", view.seat ?? 0];
  const led = view.trick.cards[0]?.[1];
  const each = view.options.made_trick_points;
  const perTrick = each === 1 ? " plus your bid" : each ? ` plus ${each} a trick` : "";
  return [
    view.barred !== null &&
      "You deal, so you bid last, and the bids may not add up to the tricks. Someone has to miss!",
    bidding &&
      `Bid how many tricks you will take: aces and high trumps are likely ones. Take exactly that many for ${view.options.bonus}${perTrick}.`,
    playing &&
      !led &&
      "You lead, with any card. The highest trump takes the trick, or else the highest card of the suit led.",
    playing &&
      Boolean(led) &&
      view.playable[0][1] === led &&
      "You must follow the suit that was led. The cards you may play are bright.",
    playing &&
      Boolean(led) &&
      view.playable[0][1] !== led &&
      "You have none of the suit led, so play anything. A trump can take the trick; any other card loses it.",
    playing &&
      view.bids[me] === view.taken[me] &&
      "You have all the tricks you bid. Now try to lose the rest, and shed high cards when it is safe.",
  ];
}
