"""Why a move was chosen, in a player's words."""

from gamenight.bots.bid.outlook import Outlook
from gamenight.games.bid.notation import Bid, Play
from gamenight.games.cards import Card, pretty
from gamenight.games.words import count


def counted_bid_reason(outlook: Outlook, bid: int, likely: float) -> str:
    tricks = round(likely)
    hand = f"looks good for about {count(tricks, 'trick')}" if tricks else "is unlikely to take a trick"
    barred = f" As dealer you may not bid {tricks}." if tricks == outlook.view.barred else ""
    return f"Bid {bid}: your hand {hand}.{barred}"


def card_reason(outlook: Outlook, card: Card) -> str:
    if len(outlook.view.playable) == 1:
        return f"{move_words(outlook, Play(card))}: it is the only card you can play."
    return f"{move_words(outlook, Play(card))}: {_standing(outlook)}, and {_purpose(outlook, card)}."


def move_words(outlook: Outlook, move: Bid | Play) -> str:
    if isinstance(move, Bid):
        return f"Bid {move.tricks}"
    return f"{'Play' if outlook.view.trick.cards else 'Lead'} {pretty(move.card)}"


def percent(chance: float, hedge: str = "") -> str:
    """An estimate never claims certainty."""
    if chance > 0.99:
        return "over 99%"
    return "under 1%" if chance < 0.01 else f"{hedge}{chance:.0%}"


def _standing(outlook: Outlook) -> str:
    if not outlook.can_make_bid:
        return "your bid is out of reach"
    if outlook.need == 0:
        return "you want no more tricks"
    if outlook.need == outlook.left:
        return "you need every trick"
    return f"you need {count(outlook.need, 'more trick')}"


def _purpose(outlook: Outlook, card: Card) -> str:
    played, trump, above = outlook.view.trick.cards, outlook.view.trump, outlook.above(card)
    if not outlook.goes_ahead(card):
        return _why_lose(outlook, card)
    if outlook.is_sure_to_take(card):
        cornered = outlook.need == 0 and all(map(outlook.goes_ahead, outlook.view.playable))
        return "none of your cards can duck this trick" if cornered else "this card takes the trick"
    if played and card[1] != played[0][1]:
        return "this card trumps in"
    if not above:
        return "only a trump can beat this card"
    higher = (
        count(above, "higher trump") if card[1] == trump else f"{count(above, 'higher card')} of its suit"
    )
    return f"{higher} may still be out to beat this one"


def _why_lose(outlook: Outlook, card: Card) -> str:
    if outlook.need == 0:
        return "this card is sure to lose"
    if outlook.can_make_bid and outlook.need == outlook.sure_tricks:
        return "your trumps are sure to bring that in later"
    if any(map(outlook.goes_ahead, outlook.view.playable)):
        return "it is better to let this trick go"
    if not outlook.can_make_bid:
        return "you cannot take this trick"
    if card == outlook.held(card[1])[-1] and outlook.above(card) > len(outlook.unseen[card[1]]) / 2:
        return "as you cannot take this one, you keep your better cards"
    return "as you cannot take this one, you shed a card that might take one too many"
