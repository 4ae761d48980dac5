"""The moves open to the seat on turn, ranked by a given set of values."""

from dataclasses import dataclass, replace
from typing import Protocol

from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.rules.notation import Bank, FarkleMove, Keep, Roll, Stakes
from gamenight.games.farkle.rules.scoring import DICE
from gamenight.games.farkle.rules.view import FarkleView

# Relative differences below this are rounding error, so the candidates count as tied.
TIE_TOLERANCE = 1e-9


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
    candidates = [
        replace(
            each, value=(turn_values.banking if each.banks else turn_values.rolling)(each.points, each.dice)
        )
        for each in legal_candidates(view)
    ]
    best = max(candidate.value for candidate in candidates)
    tied_from = best - TIE_TOLERANCE * abs(best)
    return sorted(
        candidates,
        key=lambda candidate: (min(candidate.value, tied_from), candidate.banks, candidate.points),
        reverse=True,
    )
