"""An event's standings across games, by finishing place."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from gamenight.events.plan import Plan
from gamenight.history.past_games import PastGame, Player, finish
from gamenight.history.tallies import best_seats

FIRST_PLACE = 100
SITTING_OUT = FIRST_PLACE // 2  # what a game gives on average, at a table of any size
EXPLANATION = (
    f"Each game gives {FIRST_PLACE} points for first place and 0 for last, in even steps between, "
    f"so every table averages {SITTING_OUT}, which is also what sitting out gives."
)


@dataclass
class Standing:
    name: str
    points: Fraction = Fraction()
    wins: int = 0
    games: int = 0
    sat_out: int = 0
    place: int = 0  # shared by those with the same points and wins


def place_points(game: PastGame) -> Iterator[tuple[Player, Fraction]]:
    """Sides that tie share their places' points."""
    finishes = [finish(side[0]) for side in game.sides()]
    for player in best_seats(game).values():
        behind, level = sum(one > finish(player) for one in finishes), finishes.count(finish(player)) - 1
        yield player, FIRST_PLACE * Fraction(2 * behind + level, 2 * (len(finishes) - 1))


def standings(plan: Plan, results: Mapping[str, PastGame]) -> list[Standing]:
    """`results` are by table code. Whoever really played gets the points, even in someone else's seat."""
    by_name: dict[str, Standing] = {}

    def of(name: str) -> Standing:
        return by_name.setdefault(name, Standing(name))

    for one in plan.rounds:
        played = [results[table.code] for table in one.tables if table.code and table.code in results]
        players = [pair for game in played if not game.deleted for pair in place_points(game)]
        for player, points in players:
            own = of(player.name)
            own.points, own.wins, own.games = own.points + points, own.wins + player.won, own.games + 1
        for name in set(one.sitting_out) - {player.name for player, _ in players} if players else ():
            own = of(name)
            own.points, own.sat_out = own.points + SITTING_OUT, own.sat_out + 1
    ranked = sorted(by_name.values(), key=lambda own: (-own.points, -own.wins, own.name.casefold()))
    keys = [(own.points, own.wins) for own in ranked]
    for own, key in zip(ranked, keys, strict=True):
        own.place = keys.index(key) + 1
    return ranked
