"""Which way another game is won, and when it ends."""

from collections.abc import Sequence
from typing import ClassVar, Literal

from gamenight.engine.options import Options, option
from gamenight.engine.sheet import LARGEST_SCORE, Sides, in_turn
from gamenight.engine.words import count

MOST_ROUNDS = 150


class OtherOptions(Options):
    table_sizes: ClassVar[range] = range(2, 13)

    wins: Literal["highest", "lowest"] = option(
        "highest", "Who wins?", "", choices={"highest": "The highest score", "lowest": "The lowest score"}
    )
    target: int | None = option(
        None, "Play to", "It ends after the round in which a total reaches this.", ge=1, le=LARGEST_SCORE
    )
    rounds: int | None = option(None, "Rounds", "It ends after this many rounds.", ge=1, le=MOST_ROUNDS)
    teams: int | None = option(None, "Teams", "Left empty, everyone plays alone.", ge=2, le=12)

    def lowest_wins(self) -> bool:
        return self.wins == "lowest"

    def summary(self) -> str:
        ends = [f"to {self.target:,}"] if self.target else []
        ends += [count(self.rounds, "round")] if self.rounds else []
        return ", ".join(filter(None, [f"{self.wins.capitalize()} wins", " or ".join(ends)]))

    def team_counts(self, players: int) -> range:
        return range(2, players + 1)

    def sides(self, players: int) -> Sides:
        return in_turn(players, min(self.teams or players, players))

    def is_over(self, rounds: int, totals: Sequence[int]) -> bool:
        """After this many whole rounds."""
        return rounds >= (self.rounds or MOST_ROUNDS) or bool(self.target and max(totals) >= self.target)
