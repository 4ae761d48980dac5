"""The plays open to the seat on turn, ranked by whatever a bot cares about."""

from dataclasses import dataclass
from typing import Protocol

from gamenight.games.farkle.notation import Bank, FarkleMove, Keep, Roll, Stakes
from gamenight.games.farkle.scoring import DICE
from gamenight.games.farkle.view import FarkleView

# Values closer than this are level: it is rounding, not a reason to prefer one play.
LEVEL = 1e-9


class Judge(Protocol):
    """What the rest of a turn is worth, with `points` set aside and `dice` left."""

    def banking(self, points: int, dice: int) -> float: ...

    def rolling(self, points: int, dice: int) -> float: ...


@dataclass(frozen=True)
class Play:
    """A move, and the bank or roll that it leads to."""

    move: FarkleMove
    banks: bool
    points: int
    dice: int
    value: float = 0


def open_plays(view: FarkleView) -> list[Play]:
    if view.phase == "keep":
        return [
            Play(Keep(choice.dice), banks, view.points + choice.points, choice.dice_left)
            for choice in view.choices
            for banks in ((True, False) if choice.may_bank else (False,))
        ]
    if view.phase == "start":
        plays = [Play(Roll(), False, 0, DICE)]
        if view.offer and view.offer.dice:
            plays.append(Play(Stakes(), False, view.offer.points, view.offer.dice))
        return plays
    roll = Play(Roll(), False, view.points, view.dice_left)
    return [Play(Bank(), True, view.points, view.dice_left), roll] if view.phase == "decide" else [roll]


def ranked(view: FarkleView, judge: Judge) -> list[Play]:
    """Best first. Among equals it does as a person would: banks, and takes the most points."""
    plays = [
        Play(
            p.move, p.banks, p.points, p.dice, (judge.banking if p.banks else judge.rolling)(p.points, p.dice)
        )
        for p in open_plays(view)
    ]
    best = max(play.value for play in plays)
    level = best - LEVEL * abs(best)
    return sorted(plays, key=lambda play: (min(play.value, level), play.banks, play.points), reverse=True)
