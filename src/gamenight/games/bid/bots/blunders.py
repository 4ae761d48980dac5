"""Moves that no good player makes. Medium and expert choose among the rest."""

from collections.abc import Callable

from gamenight.engine.cards import Card, Cards
from gamenight.games.bid.bots.knowledge import SeatKnowledge


def sensible_bids(knowledge: SeatKnowledge) -> list[int]:
    """A bid below the sure tricks cannot be made, so a dealer barred from that number bids higher."""
    legal = knowledge.view.legal_bids()
    return [bid for bid in legal if bid >= knowledge.sure_tricks] or legal


def sensible_cards(knowledge: SeatKnowledge) -> Cards:
    cards = knowledge.view.playable
    if knowledge.plays_for_bid:
        for is_blunder in _BLUNDERS:
            cards = tuple(card for card in cards if not is_blunder(knowledge, card)) or cards
    return cards


def _gives_up_a_needed_trick(knowledge: SeatKnowledge, card: Card) -> bool:
    return knowledge.tricks_needed == knowledge.tricks_left and not knowledge.beats_trick(card)


def _leads_low_needing_every_trick(knowledge: SeatKnowledge, card: Card) -> bool:
    if knowledge.tricks_needed != knowledge.tricks_left or knowledge.view.trick.cards:
        return False
    return card != knowledge.held(card[1])[0]


def _takes_a_trick_too_many(knowledge: SeatKnowledge, card: Card) -> bool:
    """The top trumps will bring in the whole bid, so any other card must lose."""
    top = _top_trumps(knowledge)
    return knowledge.tricks_needed == len(top) and card not in top and knowledge.is_sure_to_take(card)


def _spends_a_top_trump_early(knowledge: SeatKnowledge, card: Card) -> bool:
    """A top trump takes a trick whenever it is played, so it should wait while another card can be shed."""
    top = _top_trumps(knowledge)
    can_duck = not all(knowledge.beats_trick(other) for other in knowledge.view.playable)
    return knowledge.tricks_needed == len(top) and card in top and can_duck


def _top_trumps(knowledge: SeatKnowledge) -> Cards:
    trumps = knowledge.held(knowledge.view.trump)
    return tuple(card for card in trumps if not knowledge.unseen_above(card) and knowledge.beats_trick(card))


_BLUNDERS: tuple[Callable[[SeatKnowledge, Card], bool], ...] = (
    _gives_up_a_needed_trick,
    _leads_low_needing_every_trick,
    _takes_a_trick_too_many,
    _spends_a_top_trump_early,
)
