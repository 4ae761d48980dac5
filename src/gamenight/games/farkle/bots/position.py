"""The game as the player on turn sees it, and the moves open to them, ranked by a given set of values."""

from dataclasses import dataclass, replace
from typing import Protocol, Self

from gamenight.games.farkle.rules.notation import Bank, FarkleMove, Keep, Roll, Stakes
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE
from gamenight.games.farkle.rules.view import FarkleView

# Relative differences below this are rounding error, so the candidates count as tied.
TIE_TOLERANCE = 1e-9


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


class TurnValues(Protocol):
    """What the rest of a turn is worth, with `points` set aside and `dice` left."""

    def banking(self, points: int, dice: int) -> float: ...

    def rolling(self, points: int, dice: int) -> float: ...


@dataclass(frozen=True)
class Candidate:
    """A move, and the bank or roll that it leads to."""

    move: FarkleMove
    banks: bool
    points: int
    dice: int
    value: float = 0


def legal_candidates(view: FarkleView) -> list[Candidate]:
    if view.phase == "keep":
        return [
            Candidate(Keep(choice.dice), banks, view.points + choice.points, choice.dice_left)
            for choice in view.choices
            for banks in ((True, False) if choice.may_bank else (False,))
        ]
    if view.phase == "start":
        candidates = [Candidate(Roll(), False, 0, DICE)]
        if view.offer and view.offer.dice:
            candidates.append(Candidate(Stakes(), False, view.offer.points, view.offer.dice))
        return candidates
    roll = Candidate(Roll(), False, view.points, view.dice_left)
    return [Candidate(Bank(), True, view.points, view.dice_left), roll] if view.phase == "decide" else [roll]


def winning_bank(view: FarkleView, position: Position) -> Candidate | None:
    """The largest bank that wins the game at once, if there is one."""
    winning = position.points_to_win
    wins = [
        candidate
        for candidate in legal_candidates(view)
        if winning is not None and candidate.banks and candidate.points >= winning
    ]
    return max(wins, key=lambda candidate: candidate.points, default=None)


def rank_candidates(view: FarkleView, turn_values: TurnValues) -> list[Candidate]:
    """Best first. Ties go as a person would choose: to a bank, and then to the most points."""
    candidates = []
    for candidate in legal_candidates(view):
        value_of = turn_values.banking if candidate.banks else turn_values.rolling
        candidates.append(replace(candidate, value=value_of(candidate.points, candidate.dice)))
    best = max(candidate.value for candidate in candidates)
    tied_from = best - TIE_TOLERANCE * abs(best)
    return sorted(
        candidates,
        key=lambda candidate: (min(candidate.value, tied_from), candidate.banks, candidate.points),
        reverse=True,
    )
