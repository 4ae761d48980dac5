"""A sound player: it counts cards and weighs each move by rules of thumb, without searching."""

from gamenight.engine.bots import Advice
from gamenight.engine.cards import Card, height
from gamenight.games.bid.bots.blunders import sensible_bids, sensible_cards
from gamenight.games.bid.bots.explain import card_reason, counted_bid_reason
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.bots.trick_chances import chance_to_take, chances_of_exactly, later_trick_chance
from gamenight.games.bid.rules.notation import Bid, Play
from gamenight.games.bid.rules.scoring import points_for


def advise(knowledge: SeatKnowledge) -> Advice:
    if knowledge.view.phase == "bid":
        return _bid(knowledge)
    card = _card(knowledge)
    return Advice(Play(card), card_reason(knowledge, card))


def _bid(knowledge: SeatKnowledge) -> Advice:
    view = knowledge.view
    trick_chances = [later_trick_chance(knowledge, card, view.cards) for card in view.hand]
    chances = chances_of_exactly(trick_chances)
    likely = sum(card.trying + card.ducking for card in trick_chances) / 2

    def merit(bid: int) -> tuple[float, float]:
        made, off_by = points_for(view.options, bid, bid), max(1.0, abs(bid - likely))
        missed = view.options.missed_trick_points * likely - view.options.miss_penalty * off_by
        return chances[bid] * made + (1 - chances[bid]) * missed, chances[bid]

    bid = max(sensible_bids(knowledge), key=merit)
    return Advice(Bid(bid), counted_bid_reason(knowledge, bid, likely))


def _card(knowledge: SeatKnowledge) -> Card:
    cards = sensible_cards(knowledge)
    if len(cards) == 1:
        return cards[0]
    later = {
        card: later_trick_chance(knowledge, card, knowledge.tricks_left - 1) for card in knowledge.view.hand
    }

    def chance_to_make(card: Card) -> float:
        rest = dict(enumerate(chances_of_exactly(later[other] for other in later if other != card)))
        takes = chance_to_take(knowledge, card)
        return takes * rest.get(knowledge.tricks_needed - 1, 0.0) + (1 - takes) * rest.get(
            knowledge.tricks_needed, 0.0
        )

    def extra_tricks(card: Card) -> float:
        return chance_to_take(knowledge, card) - later[card].trying

    def tricks_avoided(card: Card) -> float:
        return later[card].ducking - chance_to_take(knowledge, card)

    if knowledge.overtrick_cost:
        return max(cards, key=lambda card: (round(tricks_avoided(card), 9), height(card)))
    # Once the bid cannot be made, extra tricks score points or at least deny them to others.
    merit = chance_to_make if knowledge.plays_for_bid else extra_tricks
    shed_high = 1 if knowledge.plays_for_bid and knowledge.tricks_needed <= knowledge.sure_tricks else -1
    return max(cards, key=lambda card: (round(merit(card), 9), shed_high * height(card)))
