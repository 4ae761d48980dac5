"""Why a move was chosen, in a player's words."""

from gamenight.bots.bid.outlook import Outlook
from gamenight.games.cards import Card, pretty
from gamenight.games.words import count


def counted_bid_reason(outlook: Outlook, bid: int, likely: float) -> str:
    tricks = round(likely)
    hand = f"looks good for about {count(tricks, 'trick')}" if tricks else "is unlikely to take a trick"
    barred = f" As dealer you may not bid {tricks}." if tricks == outlook.view.barred else ""
    return f"Bid {bid}: your hand {hand}.{barred}"


def card_reason(outlook: Outlook, card: Card) -> str:
    if len(outlook.view.playable) == 1:
        return f"{card_words(outlook, card)}: it is the only card you can play."
    return f"{card_words(outlook, card)}: {_standing(outlook)}, and {_purpose(outlook, card)}."


def card_words(outlook: Outlook, card: Card) -> str:
    return f"{'Play' if outlook.view.trick.cards else 'Lead'} {pretty(card)}"


def _standing(outlook: Outlook) -> str:
    if not outlook.can_make_bid:
        return "your bid is out of reach"
    if outlook.need == 0:
        return "you want no more tricks"
    if outlook.need == outlook.left:
        return "you need every trick"
    return f"you need {count(outlook.need, 'more trick')}"


def _purpose(outlook: Outlook, card: Card) -> str:
    if outlook.is_sure_to_take(card):
        return "this card takes the trick"
    if not outlook.goes_ahead(card):
        if outlook.can_make_bid and 0 < outlook.need == outlook.sure_tricks:
            return "your trumps are sure to bring that in later"
        if outlook.need == 0:
            return "this card is sure to lose"
        could_take = any(outlook.goes_ahead(other) for other in outlook.view.playable)
        return "this card lets the trick go" if could_take else "you cannot take this one"
    above = outlook.above(card)
    if outlook.view.trick.cards and card[1] != outlook.view.trick.cards[0][1]:
        return "this card trumps in"
    if not above:
        return "only a trump can beat this card"
    return f"{count(above, 'higher card')} of this suit may still be out"
