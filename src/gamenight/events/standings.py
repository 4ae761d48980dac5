"""An event's standings across games, by finishing place."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from gamenight.events.plan import Plan
from gamenight.history.past_games import PastGame, finish
from gamenight.people.people import Person

FIRST_PLACE = 100
SITTING_OUT = FIRST_PLACE // 2  # what a game gives on average, at a table of any size
EXPLANATION = (
    f"Each game gives {FIRST_PLACE} points for first place and 0 for last, in even steps between, "
    f"so every table averages {SITTING_OUT}, which is also what sitting out gives."
)


@dataclass
class Standing:
    person: Person
    points: Fraction = Fraction()
    wins: int = 0
    games: int = 0
    sat_out: int = 0
    place: int = 0  # shared by those with the same points and wins


def place_points(game: PastGame) -> Iterator[tuple[int, bool, Fraction]]:
    """Each person, whether they won, and their points. Sides that tie share their places' points."""
    finishes = [finish(side[0]) for side in game.sides()]
    for person, player in game.best_seats.items():
        behind, level = sum(one > finish(player) for one in finishes), finishes.count(finish(player)) - 1
        yield person, player.won, FIRST_PLACE * Fraction(2 * behind + level, 2 * (len(finishes) - 1))


def standings(plan: Plan, results: Mapping[str, PastGame], who: Callable[[int], Person]) -> list[Standing]:
    """`results` are by table code. Whoever really played gets the points, even in someone else's seat."""
    by_person: dict[Person, Standing] = {}

    def of(person: Person) -> Standing:
        return by_person.setdefault(person, Standing(person))

    for one in plan.rounds:
        games = [results[table.code] for table in one.tables if table.code and table.code in results]
        played = set()
        for person, won, points in (
            each for game in games if not game.deleted for each in place_points(game)
        ):
            own = of(who(person))
            own.points += points
            own.wins += won
            own.games += 1
            played.add(own.person)
        for resting in set(map(who, one.sitting_out)) - played if played else ():
            of(resting).points += SITTING_OUT
            of(resting).sat_out += 1
    ranked = sorted(by_person.values(), key=lambda own: (-own.points, -own.wins, own.person.name.casefold()))
    keys = [(own.points, own.wins) for own in ranked]
    for own, key in zip(ranked, keys, strict=True):
        own.place = keys.index(key) + 1
    return ranked
