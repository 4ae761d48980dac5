"""A sound player: it counts cards and weighs each move by rules of thumb, without searching."""

from gamenight.bots.advice import Advice
from gamenight.bots.bid.blunders import sensible_bids, sensible_cards
from gamenight.bots.bid.outlook import Outlook
from gamenight.bots.bid.prospects import chance_to_take, chances_of_exactly, prospect
from gamenight.bots.bid.reasons import card_reason, counted_bid_reason
from gamenight.games.bid.notation import Bid, Play
from gamenight.games.bid.scoring import points_for
from gamenight.games.cards import Card, height


def advise(outlook: Outlook) -> Advice:
    if outlook.view.phase == "bid":
        return _bid(outlook)
    card = _card(outlook)
    return Advice(Play(card), card_reason(outlook, card))


def _bid(outlook: Outlook) -> Advice:
    view = outlook.view
    prospects = [prospect(outlook, card, view.cards) for card in view.hand]
    chances = chances_of_exactly(prospects)
    likely = sum(card.trying + card.ducking for card in prospects) / 2

    def worth(bid: int) -> tuple[float, float]:
        made, missed = points_for(view.options, bid, bid), view.options.missed_trick_points * likely
        return chances[bid] * made + (1 - chances[bid]) * missed, chances[bid]

    bid = max(sensible_bids(outlook), key=worth)
    return Advice(Bid(bid), counted_bid_reason(outlook, bid, likely))


def _card(outlook: Outlook) -> Card:
    cards = sensible_cards(outlook)
    if len(cards) == 1:
        return cards[0]
    later = {card: prospect(outlook, card, outlook.left - 1) for card in outlook.view.hand}

    def chance_to_make(card: Card) -> float:
        rest = dict(enumerate(chances_of_exactly(later[other] for other in later if other != card)))
        takes = chance_to_take(outlook, card)
        return takes * rest.get(outlook.need - 1, 0.0) + (1 - takes) * rest.get(outlook.need, 0.0)

    def extra_tricks(card: Card) -> float:
        return chance_to_take(outlook, card) - later[card].trying

    # With the bid gone, tricks are worth points or are at least denied to those who need them.
    worth = chance_to_make if outlook.plays_for_bid else extra_tricks
    shed_high = 1 if outlook.plays_for_bid and outlook.need <= outlook.sure_tricks else -1
    return max(cards, key=lambda card: (round(worth(card), 9), shed_high * height(card)))
