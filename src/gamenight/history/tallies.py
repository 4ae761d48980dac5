"""Wins, scores and bests over a run of games: everyone's, and one person's against others."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from gamenight.history.past_games import PastGame, Player, finish

SCORE, LOWEST, STREAK = "score", "lowest", "streak"  # stats that every game has


def merit(stat: str, value: int) -> int:
    return -value if stat == LOWEST else value


class BestGame(NamedTuple):
    value: int
    played: datetime
    result: int  # the id of the past game


@dataclass(slots=True)
class PersonTally:
    games: int = 0
    wins: int = 0
    points: int = 0
    streak: int = 0  # wins in a row, up to the latest game
    bests: dict[str, BestGame] = field(default_factory=dict)
    totals: dict[str, int] = field(default_factory=dict)

    def add(self, game: PastGame, player: Player) -> None:
        self.games += 1
        self.wins += player.won
        self.points += player.score
        self.streak = self.streak + 1 if player.won else 0
        score = {LOWEST if game.lowest_wins else SCORE: player.score}
        if game.lowest_wins and game.ended_early:
            score = {}  # a game that was cut short would set a low record unfairly
        for stat, value in (*score.items(), (STREAK, self.streak), *player.stats.items()):
            if stat not in self.bests or merit(stat, value) > merit(stat, self.bests[stat].value):
                self.bests[stat] = BestGame(value, game.played, game.id)
        for stat, value in player.stats.items():
            self.totals[stat] = self.totals.get(stat, 0) + value


class Tally:
    def __init__(self, games: Sequence[PastGame]) -> None:
        """The games come oldest first."""
        by_person = defaultdict[int, PersonTally](PersonTally)
        for game in games:
            for person, player in game.best_seats.items():
                by_person[person].add(game, player)
        self.games, self.by_person = len(games), dict(by_person)

    def by_wins(self) -> list[tuple[int, PersonTally]]:
        """Among equals, whoever needed fewer games comes first, and then the higher scorer."""
        return sorted(self.by_person.items(), key=lambda one: (-one[1].wins, one[1].games, -one[1].points))

    def most_wins(self) -> int:
        return max((own.wins for own in self.by_person.values()), default=0)

    def leaders(self) -> list[int]:
        most = self.most_wins()
        return [person for person, own in self.by_wins() if own.wins == most > 0]


@dataclass
class HeadToHead:
    ahead: int = 0
    behind: int = 0
    tied: int = 0
    partnered: int = 0
    won_together: int = 0

    @property
    def opposed(self) -> int:
        return self.ahead + self.behind + self.tied

    def add(self, own: Player, other: Player) -> None:
        if own.side == other.side:
            self.partnered += 1
            self.won_together += own.won
        else:
            self.ahead += finish(own) < finish(other)
            self.behind += finish(own) > finish(other)
            self.tied += finish(own) == finish(other)


def head_to_head(games: Iterable[PastGame], person: int) -> dict[int, HeadToHead]:
    """By the other person, over games that this one played without bots."""
    pairs = defaultdict[int, HeadToHead](HeadToHead)
    for game in games:
        for other, player in game.best_seats.items():
            if other != person and not game.with_bots:
                pairs[other].add(game.best_seats[person], player)
    return dict(sorted(pairs.items()))


class Wins(NamedTuple):
    games: int = 0
    wins: int = 0


def wins_against_bots(games: Iterable[PastGame], person: int) -> dict[str, Wins]:
    """By level, over games that this person played. Other games with bots are under `NO_LEVEL`."""
    outcomes = defaultdict[str, list[bool]](list)
    for game in games:
        own = game.best_seats[person]
        if game.with_bots and own.against:
            outcomes[own.against].append(own.won)
    return {level: Wins(len(won), sum(won)) for level, won in outcomes.items()}
