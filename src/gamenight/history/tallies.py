"""Wins, scores and bests over a run of games. The tallies of two runs can be joined into one."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from gamenight.history.past_games import PastGame, Player, finish

SCORE, STREAK = "score", "streak"  # feats that every game has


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
    first_streak: BestGame | None = None  # wins in a row from the first game, which may extend an earlier run
    bests: dict[str, BestGame] = field(default_factory=dict)
    totals: dict[str, int] = field(default_factory=dict)

    def add(self, game: PastGame, player: Player) -> None:
        values = {SCORE: player.score, STREAK: int(player.won), **player.feats}
        bests = {feat: BestGame(value, game.played, game.id) for feat, value in values.items()}
        won = int(player.won)
        self.join(PersonTally(1, won, player.score, won, bests[STREAK] if won else None, bests, player.feats))

    def join(self, later: "PersonTally") -> None:
        bests = list(later.bests.items())
        if run := later.first_streak:
            run = BestGame(self.streak + run.value, run.played, run.result)
            bests.insert(0, (STREAK, run))
            if self.wins == self.games:
                self.first_streak = run
        for feat, best in bests:
            if feat not in self.bests or best.value > self.bests[feat].value:
                self.bests[feat] = best
        for feat, total in later.totals.items():
            self.totals[feat] = self.totals.get(feat, 0) + total
        self.streak = later.streak + self.streak * (later.wins == later.games)
        self.games += later.games
        self.wins += later.wins
        self.points += later.points


@dataclass(slots=True)
class Tally:
    games: int = 0
    by_person: dict[int, PersonTally] = field(default_factory=dict)

    @classmethod
    def of(cls, games: Iterable[PastGame]) -> "Tally":
        tally = cls()
        for game in games:
            tally.add(game)
        return tally

    @classmethod
    def joined(cls, parts: Iterable["Tally"]) -> "Tally":
        """The parts come in order of date."""
        tally = cls()
        for part in parts:
            tally.games += part.games
            for person, later in part.by_person.items():
                tally._of(person).join(later)
        return tally

    def add(self, game: PastGame) -> None:
        self.games += 1
        for person, player in best_seats(game).items():
            self._of(person).add(game, player)

    def _of(self, person: int) -> PersonTally:
        if person not in self.by_person:
            self.by_person[person] = PersonTally()
        return self.by_person[person]

    def by_wins(self) -> list[tuple[int, PersonTally]]:
        """Among equals, whoever needed fewer games comes first, and then the higher scorer."""
        return sorted(self.by_person.items(), key=lambda one: (-one[1].wins, one[1].games, -one[1].points))

    def most_wins(self) -> int:
        return max((own.wins for own in self.by_person.values()), default=0)

    def leaders(self) -> list[int]:
        most = self.most_wins()
        return [person for person, own in self.by_wins() if own.wins == most > 0]


def best_seats(game: PastGame) -> dict[int, Player]:
    """In finishing order. After a merge one person can hold two seats, and only the better one counts."""
    seats: dict[int, Player] = {}
    for player in sorted(game.players, key=finish):
        if player.person is not None:
            seats.setdefault(player.person, player)
    return seats
