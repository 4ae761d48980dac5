"""The game between turns, as the player about to roll sees it."""

from dataclasses import dataclass
from typing import Self

from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.view import FarkleView


@dataclass(frozen=True)
class Position:
    """Players are numbered by place: 0 is on turn, 1 is next, and so on round the table."""

    options: FarkleOptions
    scores: tuple[int, ...]
    chasers: tuple[int, ...] | None = None  # in the last round, who has a turn after this one
    in_at_zero: tuple[int, ...] = ()  # who is in, but has lost it all to farkles
    farkles: int = 0  # in a row, by the player on turn

    @classmethod
    def from_view(cls, view: FarkleView) -> Self:
        if view.turn is None:
            raise ValueError("The game is over.")
        seats = [*range(view.turn, len(view.scores)), *range(view.turn)]
        chasers = tuple(place for place, seat in enumerate(seats) if place and seat in view.to_play)
        scores = tuple(view.scores[seat] for seat in seats)
        in_at_zero = tuple(
            place
            for place, seat in enumerate(seats)
            if view.is_in[seat] and not scores[place] and view.options.minimum
        )
        return cls(
            view.options,
            scores,
            None if view.closer is None else chasers,
            in_at_zero,
            view.farkles_in_a_row[view.turn],
        )

    def is_in(self, place: int) -> bool:
        return self.scores[place] > 0 or place in self.in_at_zero or not self.options.minimum

    @property
    def race_scores(self) -> tuple[int, ...]:
        """For the race model, to which 0 means that a player is not in."""
        return tuple(score or int(place in self.in_at_zero) for place, score in enumerate(self.scores))

    def least_bank(self, place: int = 0) -> int:
        return 0 if self.is_in(place) and not self.options.minimum_every_turn else self.options.minimum

    @property
    def bank_makes_offer(self) -> bool:
        return self.options.high_stakes and all(map(self.is_in, range(1, len(self.scores))))

    @property
    def deficit(self) -> int:
        """The points that the turn must exceed: to pass the leader, and to reach any minimum."""
        behind = max(self.scores[1:]) - self.scores[0]
        return max(behind, self.least_bank() - 1) if self.least_bank() else behind

    @property
    def points_to_win(self) -> int | None:
        """The smallest bank that wins there and then, if one can."""
        if self.chasers is None:
            return None if self.options.last_round else self.options.target - self.scores[0]
        return None if self.chasers else self.deficit + 1
