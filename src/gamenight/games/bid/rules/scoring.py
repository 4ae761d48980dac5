"""Who takes a trick, which bids are allowed, and what a round scores."""

from collections.abc import Sequence
from dataclasses import dataclass

from gamenight.engine.cards import Cards, height
from gamenight.engine.errors import IllegalMove
from gamenight.engine.sheet import Sheet, SheetCell, each_alone, running_rows
from gamenight.engine.words import count
from gamenight.games.bid.rules.options import BidOptions


@dataclass(frozen=True)
class Trick:
    leader: int
    cards: Cards  # in the order played
    taker: int | None = None


def playable(hand: Cards, played: Cards) -> Cards:
    following = tuple(card for card in hand if played and card[1] == played[0][1])
    return following or hand


def best_card(played: Cards, trump: str | None) -> int:
    """The place in the trick of the card that is taking it."""
    led = played[0][1]
    return played.index(max(played, key=lambda card: (card[1] == trump, card[1] == led, height(card))))


@dataclass(frozen=True)
class RoundScore:
    cards: int
    bids: tuple[int, ...]
    taken: tuple[int, ...]
    points: tuple[int, ...]


def points_for(options: BidOptions, bid: int, taken: int) -> int:
    if taken == bid:
        return options.bonus + options.made_trick_points * bid
    return options.missed_trick_points * taken - options.miss_penalty * abs(taken - bid)


def score_round(options: BidOptions, bids: Sequence[int], taken: Sequence[int]) -> RoundScore:
    points = tuple(points_for(options, bid, tricks) for bid, tricks in zip(bids, taken, strict=True))
    return RoundScore(sum(taken), tuple(bids), tuple(taken), points)


def dealer_of(first: int, round_index: int, players: int) -> int:
    return (first + round_index - 1) % players


def is_restricted(options: BidOptions, cards: int) -> bool:
    return options.dealer_restriction == "always" or (options.dealer_restriction != "never" and cards > 1)


def barred_bid(options: BidOptions, cards: int, others: int) -> int | None:
    """The bid that the dealer may not make, when the others' bids add up to `others`."""
    return cards - others if is_restricted(options, cards) and others <= cards else None


def check_bid(bid: int, cards: int, barred: int | None) -> None:
    if not 0 <= bid <= cards:
        raise IllegalMove(f"With {count(cards, 'card')} dealt, a bid is from 0 to {cards}.", "bidding")
    if bid == barred:
        raise IllegalMove(
            f"The dealer may not bid {bid}: the bids would add up to the {count(cards, 'trick')}.", "dealer"
        )


def totals(rounds: Sequence[RoundScore], players: int) -> tuple[int, ...]:
    return tuple(sum(played.points[seat] for played in rounds) for seat in range(players))


def sheet_cell(points: int, bid: int, taken: int) -> SheetCell:
    missed = f"{taken - bid} over" if taken > bid else f"{bid - taken} short"
    return SheetCell(
        points, note=f"bid {bid}, took {taken}", short_note=f"made {bid}" if taken == bid else missed
    )


def score_sheet(rounds: Sequence[RoundScore], players: int) -> Sheet:
    seats = range(players)
    rows = running_rows(
        (count(played.cards, "card"), [*map(sheet_cell, played.points, played.bids, played.taken)])
        for played in rounds
    )
    stats = tuple(
        {"bids": len(rounds), "bids_made": sum(played.bids[seat] == played.taken[seat] for played in rounds)}
        for seat in seats
    )
    return Sheet(each_alone(players), rows, stats)
