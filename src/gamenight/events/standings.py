"""An event's standings across games, by finishing place."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from gamenight.events.seating import EventRound
from gamenight.history.past_games import PastGame, finish
from gamenight.people.people import Person

FIRST_PLACE = 100
SITTING_OUT = FIRST_PLACE // 2  # what a game gives on average, at a table of any size
EXPLANATION = (
    f"Each game gives {FIRST_PLACE} points for first place and 0 for last, in even steps between, "
    f"so every table averages {SITTING_OUT}, which is also what sitting out gives."
)


_FRACTIONS = {Fraction(unicodedata.numeric(sign)).limit_denominator(8): sign for sign in "⅓⅔¼¾⅙⅚"}


def points_text(points: Fraction) -> str:
    """Never rounded, so that a row adds up and a tie looks like one: 62.5, or 66⅔."""
    whole, part = divmod(points, 1)
    if (part * 10).denominator == 1:
        return f"{float(points):,.1f}".removesuffix(".0")
    return f"{whole:,}{_FRACTIONS.get(part, f' {part}')}"


@dataclass
class RoundPoints:
    points: Fraction = Fraction()
    games: int = 0  # none, if they sat it out

    @property
    def text(self) -> str:
        return points_text(self.points)


@dataclass
class Standing:
    person: Person
    rounds: dict[int, RoundPoints] = field(default_factory=dict)  # by number
    wins: int = 0
    place: int = 0  # shared by those with the same points and wins

    @property
    def points(self) -> Fraction:
        return sum((one.points for one in self.rounds.values()), Fraction())

    @property
    def text(self) -> str:
        return points_text(self.points)


def place_points(game: PastGame) -> Iterator[tuple[int, bool, Fraction]]:
    """Each person, whether they won, and their points. Sides that tie share their places' points."""
    finishes = [finish(side[0]) for side in game.sides()]
    for person, player in game.best_seats.items():
        behind, level = sum(one > finish(player) for one in finishes), finishes.count(finish(player)) - 1
        yield person, player.won, FIRST_PLACE * Fraction(2 * behind + level, 2 * (len(finishes) - 1))


def standings(rounds: Sequence[EventRound], who: Callable[[int], Person]) -> list[Standing]:
    """Sitting out counts once one of the round's games does."""
    by_person: dict[Person, Standing] = {}

    def of(key: int) -> Standing:
        return by_person.setdefault(who(key), Standing(who(key)))

    for one in rounds:
        for person, won, points in (each for game in one.results for each in place_points(game)):
            got = of(person).rounds.setdefault(one.number, RoundPoints())
            got.points += points
            got.games += 1
            of(person).wins += won
        for person in one.sitting_out if one.results else ():
            of(person).rounds[one.number] = RoundPoints(Fraction(SITTING_OUT))
    ranked = sorted(by_person.values(), key=lambda own: (-own.points, -own.wins, own.person.name.casefold()))
    keys = [(own.points, own.wins) for own in ranked]
    for own, key in zip(ranked, keys, strict=True):
        own.place = keys.index(key) + 1
    return ranked
