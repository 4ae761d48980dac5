"""Why a move was chosen, in a player's words."""

from gamenight.bots.estimates import not_practiced
from gamenight.engine.cards import Card, pretty
from gamenight.engine.state import Move
from gamenight.engine.words import count
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from gamenight.games.bid.rules.notation import Bid, Play
from gamenight.games.bid.rules.options import BidOptions


def counted_bid_reason(knowledge: SeatKnowledge, bid: int, likely: float) -> str:
    tricks = round(likely)
    hand = f"looks good for about {count(tricks, 'trick')}" if tricks else "is unlikely to take a trick"
    barred = f" As dealer you may not bid {tricks}." if tricks == knowledge.view.barred else ""
    return f"Bid {bid}: your hand {hand}.{barred}"


def card_reason(knowledge: SeatKnowledge, card: Card) -> str:
    if len(knowledge.view.playable) == 1:
        return f"{describe_move(knowledge, Play(card))}: it is the only card you can play."
    return (
        f"{describe_move(knowledge, Play(card))}: {_bid_status(knowledge)}, and {_purpose(knowledge, card)}."
    )


def plain_words(knowledge: SeatKnowledge, move: Move, close: bool = False) -> str:
    ending = " It’s close." if close else ""
    if isinstance(move, Bid):
        return f"Bid {move.tricks}.{ending or _plain_bid(move.tricks)}"
    assert isinstance(move, Play)  # nobody is advised to deal
    why = "you have no choice" if len(knowledge.view.playable) == 1 else _bid_status(knowledge)
    return f"{describe_move(knowledge, move).replace(' ', ' the ')}. {why.capitalize()}.{ending}"


def _plain_bid(tricks: int) -> str:
    aim = f"take exactly {count(tricks, 'trick')}" if tricks else "lose every trick"
    return f" Then try to {aim}."


def why_estimated(options: BidOptions, no_trump: bool) -> str | None:
    """The policy is trained on the standard scoring, and without trump only when every card is dealt."""
    scoring = {"bonus", "made_trick_points", "missed_trick_points", "miss_penalty"}
    standard = options.model_dump(include=scoring) == BidOptions().model_dump(include=scoring)
    unmet = {"this scoring": not standard, "these no-trump rounds": no_trump and options.trump == "rotating"}
    return not_practiced([words for words, played in unmet.items() if played])


def describe_move(knowledge: SeatKnowledge, move: Bid | Play) -> str:
    if isinstance(move, Bid):
        return f"Bid {move.tricks}"
    return f"{'Play' if knowledge.view.trick.cards else 'Lead'} {pretty(move.card)}"


def _bid_status(knowledge: SeatKnowledge) -> str:
    if knowledge.overtrick_cost:
        return f"each trick over your bid costs {count(knowledge.overtrick_cost, 'point')}"
    if not knowledge.can_make_bid:
        return "your bid is out of reach"
    if knowledge.tricks_needed == 0:
        return "you want no more tricks"
    if knowledge.tricks_needed == knowledge.tricks_left:
        return "you need every trick"
    return f"you need {count(knowledge.tricks_needed, 'more trick')}"


def _purpose(knowledge: SeatKnowledge, card: Card) -> str:
    played, trump, above = knowledge.view.trick.cards, knowledge.view.trump, knowledge.unseen_above(card)
    if not knowledge.beats_trick(card):
        return _why_lose(knowledge, card)
    if knowledge.is_sure_to_take(card):
        cornered = knowledge.tricks_needed == 0 and all(map(knowledge.beats_trick, knowledge.view.playable))
        return "none of your cards can duck this trick" if cornered else "this card takes the trick"
    if played and card[1] != played[0][1]:
        return "this card trumps in"
    if not above:
        return "only a trump can beat this card"
    higher = (
        count(above, "higher trump") if card[1] == trump else f"{count(above, 'higher card')} of its suit"
    )
    return f"{higher} may still be out to beat this one"


def _why_lose(knowledge: SeatKnowledge, card: Card) -> str:
    if knowledge.tricks_needed == 0 or knowledge.overtrick_cost:
        return "this card is sure to lose"
    if knowledge.can_make_bid and knowledge.tricks_needed == knowledge.sure_tricks:
        return "your trumps are sure to bring that in later"
    if any(map(knowledge.beats_trick, knowledge.view.playable)):
        return "it is better to let this trick go"
    if not knowledge.can_make_bid:
        return "you cannot take this trick"
    if (
        card == knowledge.held(card[1])[-1]
        and knowledge.unseen_above(card) > len(knowledge.unseen[card[1]]) / 2
    ):
        return "as you cannot take this one, you keep your better cards"
    return "as you cannot take this one, you shed a card that might take one too many"
