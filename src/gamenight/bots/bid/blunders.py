"""Moves that no good player makes. Medium and expert choose among the rest."""

from collections.abc import Callable

from gamenight.bots.bid.outlook import Outlook
from gamenight.games.cards import Card, Cards


def sensible_bids(outlook: Outlook) -> list[int]:
    """A bid below the sure tricks cannot be made, so a barred dealer goes up and not down."""
    legal = outlook.view.legal_bids()
    return [bid for bid in legal if bid >= outlook.sure_tricks] or legal


def sensible_cards(outlook: Outlook) -> Cards:
    cards = outlook.view.playable
    if outlook.plays_for_bid:
        for is_blunder in _BLUNDERS:
            cards = tuple(card for card in cards if not is_blunder(outlook, card)) or cards
    return cards


def _gives_up_a_needed_trick(outlook: Outlook, card: Card) -> bool:
    return outlook.need == outlook.left and not outlook.goes_ahead(card)


def _leads_low_needing_every_trick(outlook: Outlook, card: Card) -> bool:
    if outlook.need != outlook.left or outlook.view.trick.cards:
        return False
    return card != outlook.held(card[1])[0]


def _takes_a_trick_too_many(outlook: Outlook, card: Card) -> bool:
    """The top trumps will bring in the whole bid, so any other card must lose."""
    top = _top_trumps(outlook)
    return outlook.need == len(top) and card not in top and outlook.is_sure_to_take(card)


def _spends_a_top_trump_early(outlook: Outlook, card: Card) -> bool:
    """It takes a trick whenever it is played, so this is a free chance to shed another card."""
    top = _top_trumps(outlook)
    can_duck = not all(outlook.goes_ahead(other) for other in outlook.view.playable)
    return outlook.need == len(top) and card in top and can_duck


def _top_trumps(outlook: Outlook) -> Cards:
    trumps = outlook.held(outlook.view.trump)
    return tuple(card for card in trumps if not outlook.above(card) and outlook.goes_ahead(card))


_BLUNDERS: tuple[Callable[[Outlook, Card], bool], ...] = (
    _gives_up_a_needed_trick,
    _leads_low_needing_every_trick,
    _takes_a_trick_too_many,
    _spends_a_top_trump_early,
)
