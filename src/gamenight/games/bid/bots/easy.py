"""A beginner: it counts its big cards, plays high for a trick and low otherwise, and remembers nothing."""

from random import Random

from gamenight.engine.bots import Advice
from gamenight.engine.cards import RANKS, Card, height
from gamenight.games.bid.bots.blunders import sensible_bids
from gamenight.games.bid.bots.explain import card_reason, counted_bid_reason
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.rules.notation import Bid, Play

MISCOUNT = 0.9  # tricks, either way
HOPE = 0.25  # tricks that it adds where two of them pay more than the bonus


def advise(knowledge: SeatKnowledge, rng: Random) -> Advice:
    if knowledge.view.phase == "bid":
        return _bid(knowledge, rng)
    card = _card(knowledge, rng)
    return Advice(Play(card), card_reason(knowledge, card))


def _bid(knowledge: SeatKnowledge, rng: Random) -> Advice:
    view = knowledge.view
    big = sum(height(card) >= RANKS.index("8" if card[1] == view.trump else "K") for card in view.hand)
    guess = max(0.0, big + rng.uniform(-MISCOUNT, MISCOUNT) * min(1, view.cards / 3))
    hope = HOPE * (2 * view.options.made_trick_points > view.options.bonus)
    bid = min(sensible_bids(knowledge), key=lambda bid: abs(bid - guess - hope))
    return Advice(Bid(bid), counted_bid_reason(knowledge, bid, guess))


def _card(knowledge: SeatKnowledge, rng: Random) -> Card:
    view = knowledge.view
    cards = sorted(view.playable, key=lambda card: (card[1] == view.trump, height(card)))
    ahead = [card for card in cards if knowledge.beats_trick(card)]
    if knowledge.tricks_needed > 0:
        return ahead[-1] if ahead else cards[0]
    # It has not learned to get rid of its high cards while it safely can.
    behind = [card for card in cards if card not in ahead]
    return rng.choice(behind[:2]) if behind else cards[0]
