"""What cards and rounds are worth. Scorepads use it too."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from gamenight.engine.cards import DECK, JOKER, Card
from gamenight.engine.sheet import ScorePart, Sheet, SheetCell, Sides, running_rows
from gamenight.engine.words import count
from gamenight.games.hand_and_foot.rules.melds import Melds, books, wild_books
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions

JOKER_POINTS = 50
RANK_POINTS = {"2": 20, "3": 0} | dict.fromkeys("4567", 5) | dict.fromkeys("89TJQK", 10) | {"A": 20}
# A red 3 is 0 here: it is scored apart from the cards.
CARD_POINTS = {card: RANK_POINTS[card[0]] for card in DECK} | {JOKER: JOKER_POINTS}
UNSEEN = "3?"  # a blank that cannot be named in a move, and is worth nothing
_POINTS = CARD_POINTS | {UNSEEN: 0}


def points_of(cards: Iterable[Card]) -> int:
    return sum(map(_POINTS.__getitem__, cards))


@dataclass(frozen=True)
class Tally:
    """What a team counts at the end of a round."""

    clean_books: int = 0
    dirty_books: int = 0
    melded: int = 0
    left: int = 0
    red_threes: int = 0  # face up
    red_threes_caught: int = 0  # in a Foot that was never picked up
    went_out: bool = False
    wild_books: int = 0
    sevens_books: int = 0  # how many of `clean_books` are of 7s
    black_threes: int = 0  # left in Hands and Feet


def tally_of(melds: Melds) -> Tally:
    """What a team's melds alone count."""
    return Tally(
        *books(melds),
        melded=sum(points_of(meld.cards) for meld in melds),
        wild_books=wild_books(melds),
        sevens_books=sum(meld.rank == "7" and meld.is_book and meld.is_clean for meld in melds),
    )


@dataclass(frozen=True)
class TeamScore:
    tally: Tally
    items: tuple[tuple[str, int], ...]  # the parts that scored, as one team's own list
    points: int
    parts: tuple[ScorePart, ...]  # the same lines for every team, to set side by side


def _if_played(label: str, each: int, many: int) -> list[ScorePart]:
    return [ScorePart(label, each * many, many)] if each else []


def score_team(options: HandAndFootOptions, tally: Tally) -> TeamScore:
    face_up = 0 if options.red_three_only_if_caught else options.red_three
    caught = tally.red_threes_caught
    sevens = tally.sevens_books if options.sevens_book else 0
    clean = tally.clean_books - sevens
    parts = (
        ScorePart("Clean books", clean * options.clean_bonus, clean),
        *_if_played("Books of 7s", options.sevens_book, sevens),
        ScorePart("Dirty books", tally.dirty_books * options.dirty_bonus, tally.dirty_books),
        *_if_played("Wild books", options.wild_book, tally.wild_books),
        ScorePart("Points melded", tally.melded),
        ScorePart("Going out", tally.went_out * options.going_out_bonus),
        ScorePart("Points left", -tally.left),
        *_if_played("Black 3s", -options.black_three, tally.black_threes),
        ScorePart("Red 3s", tally.red_threes * face_up, tally.red_threes),
        ScorePart("Red 3s in a Foot", -caught * abs(options.red_three), caught),
    )
    counted = {
        "Points melded": "Cards melded",
        "Points left": "Cards left",
        "Clean books": count(clean, "clean book"),
        "Books of 7s": f"{count(sevens, 'book')} of 7s",
        "Wild books": count(tally.wild_books, "wild book"),
        "Black 3s": count(tally.black_threes, "black 3"),
        "Dirty books": count(tally.dirty_books, "dirty book"),
        "Red 3s": count(tally.red_threes, "red 3"),
        "Red 3s in a Foot": f"{count(caught, 'red 3')} in a Foot",
    }
    items = tuple((counted.get(part.label, part.label), part.points) for part in parts if part.points)
    return TeamScore(tally, items, sum(part.points for part in parts), parts)


def books_needed(options: HandAndFootOptions, clean: int, dirty: int) -> tuple[int, int]:
    """The clean and dirty books that a team still lacks for going out."""
    return max(0, options.clean_books - clean), max(0, options.dirty_books - dirty)


def wild_books_needed(options: HandAndFootOptions, wild: int) -> int:
    return max(0, options.wild_books - wild)


def books_in_words(clean: int, dirty: int, wild: int = 0) -> list[str]:
    kinds = {"clean": clean, "dirty": dirty, "wild": wild}
    return [count(number, f"{kind} book") for kind, number in kinds.items() if number]


Rounds = Sequence[Sequence[TeamScore]]


def totals(rounds: Rounds, teams: Sides) -> tuple[int, ...]:
    """One total a seat: partners show their team's."""
    seats = range(sum(map(len, teams)))
    return tuple(sum(scores[seat % len(teams)].points for scores in rounds) for seat in seats)


def sheet_cell(score: TeamScore) -> SheetCell:
    tally = score.tally
    made = books_in_words(tally.clean_books, tally.dirty_books, tally.wild_books)
    note = ", ".join(made + ["went out"] * tally.went_out)
    return SheetCell(score.points, note=note, parts=score.parts)


def score_sheet(rounds: Rounds, teams: Sides) -> Sheet:
    rows = running_rows(
        (f"Round {number}", [*map(sheet_cell, scores)]) for number, scores in enumerate(rounds, 1)
    )
    stats = tuple(
        {"clean_books": sum(scores[seat % len(teams)].tally.clean_books for scores in rounds)}
        for seat in range(sum(map(len, teams)))
    )
    return Sheet(teams, rows, stats)
