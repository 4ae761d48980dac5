"""Plays in a player's words."""

from collections.abc import Sequence

from gamenight.bots.farkle.plays import Play
from gamenight.bots.farkle.rolls import farkle_risk
from gamenight.games.farkle.notation import Keep, Stakes, faces
from gamenight.games.farkle.view import FarkleView

_DICE = ("", "one die", "two dice", "three dice", "four dice", "five dice", "all six dice")


def percent(chance: float, decimals: int = 0) -> str:
    """Never rounded to a certainty."""
    least = 0.01 / 10**decimals
    if 0 < chance < least / 2:
        return f"under {least:.{decimals}%}"
    if 1 - least / 2 <= chance < 1:
        return f"over {1 - least:.{decimals}%}"
    return f"{chance:.{decimals}%}"


def compared(better: float, worse: float) -> tuple[str, str]:
    """Two chances, with a decimal place if it takes one to tell them apart."""
    decimals = int(percent(better) == percent(worse) and percent(better, 1) != percent(worse, 1))
    return percent(better, decimals), percent(worse, decimals)


def move_words(view: FarkleView, play: Play, instead: bool = False) -> str:
    """As an instruction ("Keep 1 and bank 350") or, for the play not chosen, "Keeping 1 and banking 350"."""
    keep, bank, roll, take, start = (
        ("Keeping", "banking", "rolling", "Taking", "Starting")
        if instead
        else ("Keep", "bank", "roll", "Take", "Start")
    )
    then = f"{bank} {play.points:,}" if play.banks else f"{roll} {_DICE[play.dice]}"
    if isinstance(play.move, Keep):
        return f"{keep} {faces(play.move.dice)} and {then}"
    if isinstance(play.move, Stakes):
        return f"{take} the stakes of {play.points:,} and {then}"
    if view.phase == "start" and view.offer and view.offer.dice:
        return f"{start} afresh with six dice"
    return then.capitalize()


def rival_to(best: Play, plays: Sequence[Play]) -> Play | None:
    """The play that a person would weigh against the best: a roll against a bank, or else the runner-up."""
    others = [
        play for play in plays if (play.banks, play.points, play.dice) != (best.banks, best.points, best.dice)
    ]
    return next((play for play in others if play.banks != best.banks), others[0] if others else None)


def _risk(view: FarkleView, play: Play) -> str:
    return percent(farkle_risk(view.options, play.dice))


def plain_hint(view: FarkleView, play: Play) -> str:
    words, risk = move_words(view, play), _risk(view, play)
    if play.banks:
        return f"{words}. With {_DICE[play.dice]}, the risk of a farkle would be {risk}."
    return f"{words}. The risk of a farkle is {risk}."


def weighed_hint(view: FarkleView, best: Play, rival: Play | None) -> str:
    """For plays whose values are chances to win."""

    def risk(play: Play) -> str:
        return "" if play.banks else f" (farkle risk {_risk(view, play)})"

    if rival is None:
        return f"{move_words(view, best)}: {percent(best.value)} to win{risk(best)}."
    better, worse = compared(best.value, rival.value)
    return (
        f"{move_words(view, best)}: {better} to win{risk(best)}."
        f" {move_words(view, rival, instead=True)}: {worse}{risk(rival)}."
    )


def estimate_note(why: str | None) -> str:
    return f"This is an estimate: {why}." if why else ""
