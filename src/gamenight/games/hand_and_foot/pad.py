"""Hand and Foot on paper. Slot `2.0` is team 0's count for the third round."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from gamenight.games.errors import DoubtfulEntry, IllegalMove
from gamenight.games.hand_and_foot.melds import BOOK, is_red_three
from gamenight.games.hand_and_foot.options import HandAndFootOptions
from gamenight.games.hand_and_foot.scoring import (
    CARD_POINTS,
    Tally,
    TeamScore,
    books_in_words,
    books_needed,
    points_of,
    score_sheet,
    score_team,
    totals,
)
from gamenight.games.pad import EntryText, InvalidEntry, PadEntry, PadState, Slots
from gamenight.games.sheet import Sides, highest
from gamenight.games.words import count, listing, named

CARD_VALUES = tuple(sorted(set(CARD_POINTS.values()) - {0}, reverse=True))
Number = Annotated[int, Field(ge=0, le=700)]
# A total, or how many cards there are of each value.
CardPoints = Annotated[int, Field(ge=0, le=100_000)] | dict[str, Number]


class TeamCount(PadEntry):
    clean_books: Number = 0
    dirty_books: Number = 0
    red_threes: Number = 0
    red_threes_caught: Number = 0
    melded: CardPoints = 0
    left: CardPoints = 0
    went_out: bool = False
    sure: bool = False


@dataclass(frozen=True)
class HandAndFootPadView:
    options: HandAndFootOptions
    teams: Sides
    round: int
    starter: int
    card_values: tuple[int, ...]
    rounds: tuple[tuple[TeamScore | None, ...], ...]  # the last may be waiting for some teams


def _total(cards: int | dict[str, int]) -> int:
    if isinstance(cards, int):
        return cards
    if not set(cards) <= set(map(str, CARD_VALUES)):
        raise IllegalMove(f"Cards are worth {listing(CARD_VALUES, 'or')}.", "cards")
    return sum(int(value) * number for value, number in cards.items())


def _question(
    options: HandAndFootOptions, players: int, minimum: int, tally: Tally, others: list[Tally]
) -> None:
    """Doubt a count that these rules and decks could not have produced."""
    decks, everyone, least = options.full_decks(players), [*others, tally], CARD_VALUES[-1]
    books = tally.clean_books + tally.dirty_books
    if tally.went_out and (
        lacking := books_in_words(*books_needed(options, tally.clean_books, tally.dirty_books))
    ):
        raise DoubtfulEntry(f"Going out takes {listing(lacking)} more than this.", "going-out")
    if tally.went_out and any(other.went_out for other in others):
        raise DoubtfulEntry("Another team is already down as going out in this round.", "going-out")
    if tally.went_out and len(options.sides(players)) == players and tally.left:
        raise DoubtfulEntry("A player who goes out has no cards left.", "going-out")
    reds, held = (
        sum(team.red_threes + team.red_threes_caught for team in everyone),
        sum(map(is_red_three, decks)),
    )
    if reds > held:
        raise DoubtfulEntry(
            f"That makes {reds} red 3s in this round, and the decks hold {held}.", "red-threes"
        )
    if tally.melded % least or tally.left % least:
        raise DoubtfulEntry(f"Cards add up in steps of {least}.", "cards")
    if tally.melded < books * BOOK * least:
        raise DoubtfulEntry(
            f"The cards in {count(books, 'book')} come to at least {books * BOOK * least}. "
            "Cards melded include those in books.",
            "scoring",
        )
    if 0 < tally.melded < minimum:
        raise DoubtfulEntry(
            f"It takes {minimum} to open in this round, and only {tally.melded} is melded.", "opening"
        )
    if sum(team.melded + team.left for team in everyone) > points_of(decks):
        raise DoubtfulEntry(f"All the cards in the decks come to only {points_of(decks):,}.", "cards")


def score_pad(options: HandAndFootOptions, names: Sequence[str], first: int, slots: Slots) -> PadState:
    players, teams = len(names), options.sides(len(names))
    rounds: list[list[TeamScore | None]] = []
    scored: list[list[TeamScore]] = []
    lines, invalid = [], None
    for index, minimum in enumerate(options.minimums):
        scores: list[TeamScore | None] = [None] * len(teams)
        rounds.append(scores)
        trusted: list[Tally] = []  # a count that the family insisted on casts no doubt on the others
        for team, seats in enumerate(teams):
            if invalid or (slot := f"{index}.{team}") not in slots:
                continue
            try:
                entry = TeamCount.read(slots[slot])
                books_and_threes = entry.model_dump(exclude={"sure", "melded", "left"})
                tally = Tally(melded=_total(entry.melded), left=_total(entry.left), **books_and_threes)
                if not entry.sure:
                    _question(options, players, minimum, tally, trusted)
                    trusted.append(tally)
            except IllegalMove as refusal:
                invalid = InvalidEntry(slot, refusal)
                continue
            scores[team] = score = score_team(options, tally)
            lines.append(EntryText(slot, f"Round {index + 1}: {score.points:,} for {named(*seats)}"))
        if None in scores:
            break
        scored.append([score for score in scores if score])
    now = len(rounds) - 1
    view = HandAndFootPadView(
        options, teams, now, (first + now) % players, CARD_VALUES, tuple(map(tuple, rounds))
    )
    total, finished = totals(scored, teams), len(scored) == len(options.minimums)
    return PadState(
        tuple(names), total, highest(total), finished, score_sheet(scored, teams), tuple(lines), invalid, view
    )
