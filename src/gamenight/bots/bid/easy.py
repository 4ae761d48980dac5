"""A beginner: it counts its big cards, plays high for a trick and low otherwise, and remembers nothing."""

from random import Random

from gamenight.bots.advice import Advice
from gamenight.bots.bid.blunders import sensible_bids
from gamenight.bots.bid.outlook import Outlook
from gamenight.bots.bid.reasons import card_reason, counted_bid_reason
from gamenight.games.bid.notation import Bid, Play
from gamenight.games.cards import RANKS, Card, height

MISCOUNT = 0.9  # tricks, either way


def advise(outlook: Outlook, whim: Random) -> Advice:
    if outlook.view.phase == "bid":
        return _bid(outlook, whim)
    card = _card(outlook, whim)
    return Advice(Play(card), card_reason(outlook, card))


def _bid(outlook: Outlook, whim: Random) -> Advice:
    view = outlook.view
    big = sum(height(card) >= RANKS.index("8" if card[1] == view.trump else "K") for card in view.hand)
    guess = max(0.0, big + whim.uniform(-MISCOUNT, MISCOUNT) * min(1, view.cards / 3))
    bid = min(sensible_bids(outlook), key=lambda bid: abs(bid - guess))
    return Advice(Bid(bid), counted_bid_reason(outlook, bid, guess))


def _card(outlook: Outlook, whim: Random) -> Card:
    view = outlook.view
    cards = sorted(view.playable, key=lambda card: (card[1] == view.trump, height(card)))
    ahead = [card for card in cards if outlook.goes_ahead(card)]
    if outlook.need > 0:
        return ahead[-1] if ahead else cards[0]
    # It has not learned to get rid of its high cards while it safely can.
    behind = [card for card in cards if card not in ahead]
    return whim.choice(behind[:2]) if behind else cards[0]
