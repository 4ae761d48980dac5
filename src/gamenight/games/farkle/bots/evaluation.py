"""Chances to win at any table: exact where a solution covers the position, and estimated elsewhere."""

from dataclasses import dataclass

from gamenight.engine.bots import Cache
from gamenight.games.farkle.bots.candidates import TurnValues
from gamenight.games.farkle.bots.catch_up import CatchUpTurn, catch_up_table
from gamenight.games.farkle.bots.estimate import estimated_turn
from gamenight.games.farkle.bots.limits import why_not_solved
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.bots.rolls import score_step
from gamenight.games.farkle.bots.solution import solved_turn
from gamenight.games.farkle.bots.solution_cache import solution_for


@dataclass(frozen=True)
class TurnEvaluation:
    turn_values: TurnValues  # its values are the chance to win of the player on turn
    why_estimated: str | None = None


def evaluate_turn(position: Position, cache: Cache, points: int = 0) -> TurnEvaluation:
    """For a turn that has `points` set aside or on offer."""
    options, step = position.options, score_step(position.options)
    too_fine = "one turn has too many possible totals to count" if catch_up_table(options).coarser else None
    if position.chasers == ():
        # The game's very last turn needs no solution, though a tie may be shared among more than two.
        return TurnEvaluation(CatchUpTurn(options, position.deficit), too_fine)
    if len(position.scores) > 2 or position.chasers:
        return TurnEvaluation(estimated_turn(position, points), "only two-player games are solved exactly")
    solution = solution_for(options, cache)
    if solution is None:
        why = why_not_solved(options) or "these rules are not solved yet"
        return TurnEvaluation(estimated_turn(position, points), why)

    # A scorepad can hold numbers that dice cannot make.
    off_step = any(score % step for score in position.scores)
    why = f"these rules are solved for scores in steps of {step:,}"
    if points % step or (off_step and options.target % step):
        return TurnEvaluation(estimated_turn(position, points), why)
    # Rounding down keeps the same banks reaching the target. A score above 0 stays so: that player is in.
    own, other = (min(max(score // step, score > 0), solution.size.target - 1) for score in position.scores)
    return TurnEvaluation(solved_turn(solution, own, other), why if off_step else None)
