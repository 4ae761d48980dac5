"""Moves and their reasons, in a player's words."""

from collections import Counter
from collections.abc import Sequence

from gamenight.engine.bots import Advice
from gamenight.engine.words import chance_pair_words, chance_words, listing
from gamenight.games.farkle.bots.position import Candidate
from gamenight.games.farkle.bots.turn import farkle_risk
from gamenight.games.farkle.rules.notation import Bank, Keep, Roll, Stakes, faces
from gamenight.games.farkle.rules.scoring import Dice
from gamenight.games.farkle.rules.view import FarkleView

CLOSE = 0.008  # 0.2% in the chance to win of an even game, and less as a game gets lopsided
_NUMBERS = ("", "one", "two", "three", "four", "five", "six")
_DICE = ("", "one die", "two dice", "three dice", "four dice", "five dice", "all six dice")


def describe_move(view: FarkleView, candidate: Candidate, instead: bool = False) -> str:
    """As an instruction ("Keep 1 and bank 350") or, with `instead`, as "Keeping 1 and banking 350"."""
    keep, bank, roll, take, start = (
        ("Keeping", "banking", "rolling", "Taking", "Starting")
        if instead
        else ("Keep", "bank", "roll", "Take", "Start")
    )
    then = f"{bank} {candidate.points:,}" if candidate.banks else f"{roll} {_DICE[candidate.dice]}"
    if isinstance(candidate.move, Keep):
        return f"{keep} {faces(candidate.move.dice)} and {then}"
    if isinstance(candidate.move, Stakes):
        return f"{take} the stakes of {candidate.points:,} and {then}"
    if view.phase == "start" and view.offer and view.offer.dice:
        return f"{start} fresh with six dice"
    return then.capitalize()


def _name_dice(view: FarkleView, dice: Dice) -> str:
    if len(dice) == len(view.roll) > 2:
        return "all the dice"
    return listing(
        f"the {face}" if many == 1 else f"{_NUMBERS[many]} {face}s" for face, many in Counter(dice).items()
    )


def _plain_instruction(view: FarkleView, candidate: Candidate) -> str:
    then = "bank" if candidate.banks else "roll"
    if isinstance(candidate.move, Keep):
        dice = _name_dice(view, candidate.move.dice)
        return f"Keep {dice}{',' if ' and ' in dice else ''} and {then}."
    if isinstance(candidate.move, Stakes):
        return "Take the stakes."
    return "Start fresh." if view.offer and view.offer.dice else f"{then.capitalize()}."


def _plain_why(view: FarkleView, best: Candidate, alternative: Candidate) -> str:
    if abs(best.value - alternative.value) < CLOSE * best.value * (1 - best.value):
        return "It’s close."
    if view.phase == "start":
        return f"Those points are {'' if isinstance(best.move, Stakes) else 'not '}worth the risk."
    if best.banks != alternative.banks:
        return "Another roll is not worth the risk." if best.banks else "Another roll is worth the risk."
    if best.points < alternative.points and best.dice > alternative.dice:
        return "More dice make a safer roll."
    return ""


def advice_for(
    view: FarkleView, best: Candidate, reason: str, alternative: Candidate | None = None
) -> Advice:
    """With an alternative, both candidates' values are chances to win."""
    plain = f"{_plain_instruction(view, best)} {_plain_why(view, best, alternative) if alternative else ''}"
    then = (Bank() if best.banks else Roll()) if isinstance(best.move, Keep | Stakes) else None
    return Advice(best.move, reason, plain.strip(), then)


def alternative_to(best: Candidate, candidates: Sequence[Candidate]) -> Candidate | None:
    """What a person would compare with the best: a roll against a bank, or else the runner-up."""
    others = [
        candidate
        for candidate in candidates
        if (candidate.banks, candidate.points, candidate.dice) != (best.banks, best.points, best.dice)
    ]
    opposites = [candidate for candidate in others if candidate.banks != best.banks]
    return next(iter(opposites or others), None)


def _risk(view: FarkleView, candidate: Candidate) -> str:
    return chance_words(farkle_risk(view.options, candidate.dice))


def risk_reason(view: FarkleView, candidate: Candidate) -> str:
    words, risk = describe_move(view, candidate), _risk(view, candidate)
    third = _third_farkle(view)
    if candidate.banks:
        return f"{words}. With {_DICE[candidate.dice]}, the risk of a farkle would be {risk}.{third}"
    return f"{words}. The risk of a farkle is {risk}.{third}"


def chance_reason(view: FarkleView, best: Candidate, alternative: Candidate | None) -> str:
    """For candidates whose values are chances to win."""

    def risk(candidate: Candidate) -> str:
        return "" if candidate.banks else f" (farkle risk {_risk(view, candidate)})"

    third = _third_farkle(view)
    if alternative is None:
        return f"{describe_move(view, best)}: {chance_words(best.value)} to win{risk(best)}.{third}"
    better, worse = chance_pair_words(best.value, alternative.value)
    return (
        f"{describe_move(view, best)}: {better} to win{risk(best)}."
        f" {describe_move(view, alternative, instead=True)}: {worse}{risk(alternative)}.{third}"
    )


def _third_farkle(view: FarkleView) -> str:
    if not view.farkle_penalty or view.closer is not None:
        return ""
    return f" A farkle would be your third in a row, and cost {view.farkle_penalty:,}."
