"""Hand and Foot on paper. Slot `2.0` is team 0's count for the third round. `0.order` reseats the table."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Annotated, Any

from pydantic import Field

from gamenight.engine.errors import DoubtfulEntry, IllegalMove
from gamenight.engine.pad import (
    Doubt,
    EntryText,
    PadCell,
    PadEntry,
    PadRow,
    PadState,
    Seating,
    Slots,
    last_round_written,
    seating_text,
    teams_in,
    with_totals,
)
from gamenight.engine.sheet import Sheet, Sides, highest
from gamenight.engine.words import count, listing, named
from gamenight.games.hand_and_foot.rules.melds import BOOK, is_red_three
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.scoring import (
    CARD_POINTS,
    Tally,
    TeamScore,
    books_in_words,
    books_needed,
    points_of,
    score_team,
    sheet_cell,
    wild_books_needed,
)

ORDER = "0.order"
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
    wild_books: Number = 0
    sevens_books: Number = 0  # how many of `clean_books` are of 7s
    black_threes: Number = 0
    sure: bool = False


@dataclass(frozen=True)
class HandAndFootPadView:
    options: HandAndFootOptions
    teams: Sides
    round: int
    starter: int
    card_values: tuple[int, ...]
    rounds: tuple[tuple[TeamScore | None, ...], ...]  # None where a team's count is missing
    worth: dict[str, int]  # by field of a count, what one of it scores, for adding up a count as it is typed


def _worth(options: HandAndFootOptions) -> dict[str, int]:
    one_of: dict[str, dict[str, Any]] = {field.name: {field.name: 1} for field in fields(Tally)}
    one_of["sevens_books"]["clean_books"] = 1
    return {name: score_team(options, Tally(**one)).points for name, one in one_of.items()}


def _total(cards: int | dict[str, int]) -> int:
    if isinstance(cards, int):
        return cards
    if not set(cards) <= set(map(str, CARD_VALUES)):
        raise IllegalMove(f"Cards are worth {listing(CARD_VALUES, 'or')}.", "cards")
    return sum(int(value) * number for value, number in cards.items())


def _question(
    options: HandAndFootOptions, teams: Sides, team: int, minimum: int, tally: Tally, others: list[Tally]
) -> None:
    """Doubt a count that these rules and decks could not have produced."""
    players = sum(map(len, teams))
    decks, everyone, least = options.full_decks(players), [*others, tally], CARD_VALUES[-1]
    books = tally.clean_books + tally.dirty_books + tally.wild_books
    lacking = books_in_words(
        *books_needed(options, tally.clean_books, tally.dirty_books),
        wild_books_needed(options, tally.wild_books),
    )
    if tally.went_out and lacking:
        raise DoubtfulEntry(f"Going out takes {listing(lacking)} more than this.", "going-out")
    if tally.went_out and any(other.went_out for other in others):
        raise DoubtfulEntry("Another team is already down as going out in this round.", "going-out")
    if tally.went_out and len(teams[team]) == 1 and (tally.left or tally.black_threes):
        raise DoubtfulEntry("A player who goes out has no cards left.", "going-out")
    reds, held = (
        sum(one.red_threes + one.red_threes_caught for one in everyone),
        sum(map(is_red_three, decks)),
    )
    if reds > held:
        raise DoubtfulEntry(
            f"That makes {reds} red 3s in this round, and the decks hold {held}.", "red-threes"
        )
    # A deck has as many black 3s as red ones.
    if (blacks := sum(one.black_threes for one in everyone)) > held:
        raise DoubtfulEntry(
            f"That makes {blacks} black 3s in this round, and the decks hold {held}.", "cards"
        )
    if tally.melded % least or tally.left % least:
        raise DoubtfulEntry(f"Cards add up in steps of {least}.", "cards")
    if tally.melded < books * BOOK * least:
        raise DoubtfulEntry(
            f"The cards in {count(books, 'book')} come to at least {books * BOOK * least}. "
            "Points melded include the cards in books.",
            "scoring",
        )
    if 0 < tally.melded < minimum:
        raise DoubtfulEntry(
            f"It takes {minimum} to open in this round, and only {tally.melded} is melded.", "opening"
        )
    if sum(one.melded + one.left for one in everyone) > points_of(decks):
        raise DoubtfulEntry(f"All the cards in the decks come to only {points_of(decks):,}.", "cards")


def _tally(options: HandAndFootOptions, entry: TeamCount) -> Tally:
    if entry.wild_books and not options.wild_book:
        raise IllegalMove("These rules have no wild books.", "scoring")
    if entry.sevens_books > entry.clean_books:
        raise IllegalMove("A book of 7s is also counted among the clean books.", "scoring")
    books_and_threes = entry.model_dump(exclude={"sure", "melded", "left"})
    return Tally(melded=_total(entry.melded), left=_total(entry.left), **books_and_threes)


def _read_round(
    options: HandAndFootOptions, teams: Sides, index: int, slots: Slots
) -> tuple[tuple[TeamScore | None, ...], list[Doubt]]:
    scores: list[TeamScore | None] = [None] * len(teams)
    doubts = []
    trusted: list[Tally] = []  # a count that the family insisted on casts no doubt on the others
    for team, seats in enumerate(teams):
        if (slot := f"{index}.{team}") not in slots:
            continue
        entry = TeamCount.read(slots[slot])
        scores[team] = score_team(options, tally := _tally(options, entry))
        if entry.sure:
            continue
        if tally == Tally():
            doubts.append(Doubt(slot, "unusual", f"Nothing is filled in, so {named(*seats)} would score 0."))
        try:
            _question(options, teams, team, options.minimums[index], tally, trusted)
            trusted.append(tally)
        except DoubtfulEntry as refusal:
            doubts.append(Doubt(slot, "broken", refusal.reason, refusal.rule))
    return tuple(scores), doubts


def _row(index: int, scores: Sequence[TeamScore | None], waiting: bool) -> PadRow:
    """While the round being played is `waiting` for a team, no count of it is in the totals."""

    def cell(slot: str, score: TeamScore | None) -> PadCell:
        if score is None:
            return PadCell(slot)
        return PadCell(slot, note=f"{score.points:+,}") if waiting else PadCell(slot, sheet_cell(score))

    return PadRow(
        f"Round {index + 1}", tuple(cell(f"{index}.{team}", score) for team, score in enumerate(scores))
    )


def score_pad(options: HandAndFootOptions, names: Sequence[str], first: int, slots: Slots) -> PadState:
    seats = range(len(names))
    order = Seating.read(slots[ORDER]).checked(len(names)) if ORDER in slots else tuple(seats)
    teams, latest = (
        teams_in(order, options.sides(len(order))),
        last_round_written(slots, len(options.minimums)),
    )
    lines = [EntryText(ORDER, seating_text(order))] if ORDER in slots else []
    rounds: list[tuple[TeamScore | None, ...]] = []
    doubts: list[Doubt] = []
    for index in range(len(options.minimums)):
        if index > latest and None in rounds[-1]:
            break
        scores, own_doubts = _read_round(options, teams, index, slots)
        rounds.append(scores)
        lines += [
            EntryText(f"{index}.{team}", f"Round {index + 1}: {score.points:,} for {named(*teams[team])}")
            for team, score in enumerate(scores)
            if score
        ]
        doubts += own_doubts
    now, waiting = len(rounds) - 1, None in rounds[-1]
    grid, rows = with_totals(
        _row(index, scores, waiting and index == now) for index, scores in enumerate(rounds)
    )
    team_of = {seat: team for team, partners in enumerate(teams) for seat in partners}
    scored = [
        [score for scores in rounds[: len(rounds) - waiting] if (score := scores[team_of[seat]])]
        for seat in seats
    ]
    totals = tuple(sum(score.points for score in own) for own in scored)
    stats = tuple({"clean_books": sum(score.tally.clean_books for score in own)} for own in scored)
    starter = order[(order.index(first % len(order)) + now) % len(order)]
    return PadState(
        names=tuple(names),
        order=order,
        scores=totals,
        leaders=highest(totals),
        started=any(map(any, rounds)),
        finished=len(rounds) == len(options.minimums) and all(map(all, rounds)),
        sheet=Sheet(teams, rows, stats),
        grid=grid,
        lines=tuple(lines),
        doubts=tuple(doubts),
        missing=tuple(
            EntryText(f"{index}.{team}", f"Round {index + 1} has no count for {named(*teams[team])}")
            for index, scores in enumerate(rounds[:now])
            for team, score in enumerate(scores)
            if score is None
        ),
        view=HandAndFootPadView(options, teams, now, starter, CARD_VALUES, tuple(rounds), _worth(options)),
    )
