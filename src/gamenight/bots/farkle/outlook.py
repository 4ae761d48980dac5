"""Chances to win at any table: exact where a solution covers the position, and estimated elsewhere."""

from dataclasses import dataclass

from gamenight.bots.advice import Cache
from gamenight.bots.farkle.chase import Chasing, chase_for
from gamenight.bots.farkle.estimate import estimated_turn
from gamenight.bots.farkle.limits import too_large
from gamenight.bots.farkle.plays import Judge
from gamenight.bots.farkle.position import Position
from gamenight.bots.farkle.rolls import score_step
from gamenight.bots.farkle.shelf import solution_for
from gamenight.bots.farkle.solution import solved_turn


@dataclass(frozen=True)
class Outlook:
    judge: Judge  # its values are the chance to win of the player on turn
    why_estimated: str | None = None


def outlook(position: Position, cache: Cache, points: int = 0) -> Outlook:
    """For a turn that has `points` set aside or on offer."""
    options, step = position.options, score_step(position.options)
    too_fine = None if chase_for(options).unit == step else "one turn has too many possible totals to count"
    if position.chasers == ():
        # The game's very last turn needs no solution, though a tie may be shared among more than two.
        return Outlook(Chasing(options, position.deficit), too_fine)
    if len(position.scores) > 2 or position.chasers:
        return Outlook(estimated_turn(position, points), "only two-player games are solved exactly")
    solution = solution_for(options, cache)
    if solution is None:
        why = too_large(options) or "these rules are not solved yet"
        return Outlook(estimated_turn(position, points), why)

    # A scorepad can hold numbers that dice cannot make.
    off_step = any(score % step for score in position.scores)
    why = f"these rules are solved for scores in steps of {step:,}"
    if points % step or (off_step and options.target % step):
        return Outlook(estimated_turn(position, points), why)
    # Rounded down, the same banks reach the target. A player who is in stays in.
    own, other = (min(max(score // step, score > 0), solution.size.target - 1) for score in position.scores)
    return Outlook(solved_turn(solution, own, other), why if off_step else None)
