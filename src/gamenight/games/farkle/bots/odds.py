"""The chance to win a two-player game from the start of a turn."""

from collections.abc import Callable
from dataclasses import dataclass
from math import gcd

from gamenight.engine.bots import Cache
from gamenight.engine.errors import Refused
from gamenight.games.farkle.bots.evaluation import evaluate_turn
from gamenight.games.farkle.bots.last_round import NEGLIGIBLE_CHANCE
from gamenight.games.farkle.bots.position import Position
from gamenight.games.farkle.bots.solution import game_size
from gamenight.games.farkle.bots.solution_cache import solution_for
from gamenight.games.farkle.bots.turn import score_step
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE

MAX_SCORE = 1_000_000_000


@dataclass(frozen=True)
class Odds:
    win: float  # a shared tie counts half
    error: float | None  # a bound; None for an estimate
    why_estimated: str | None


def _position(options: FarkleOptions, own: int, other: int) -> Position:
    target, step = options.target, gcd(score_step(options), options.three_farkles)
    if not (0 <= own <= MAX_SCORE and 0 <= other <= MAX_SCORE):
        raise Refused(f"A score must be from 0 to {MAX_SCORE:,}.")
    if own >= target:
        raise Refused(
            f"A player with {own:,} has reached the target of {target:,} and gets no more turns."
            " Name first the player who is about to roll."
        )
    if other >= target and not options.last_round:
        raise Refused(f"These rules have no last round, so the player with {other:,} has already won.")
    if other >= target:
        return Position(options, (own, other), chasers=())
    for score in (own, other):
        if score % step:
            below = score - score % step
            raise Refused(
                f"Nobody can have {score:,}: these rules score in steps of {step:,}. Try {below:,}."
            )
    return Position(options, (own, other))


def odds(
    options: FarkleOptions,
    own: int,
    other: int,
    cache: Cache,
    progress: Callable[[float], None] | None = None,
) -> Odds:
    """For the player with `own`, who rolls next, with no stakes on offer and no farkles in a row."""
    position = _position(options, own, other)
    if position.chasers is None:
        solution_for(options, cache, progress)
    evaluation = evaluate_turn(position, cache)
    error = game_size(options).error if position.chasers is None else NEGLIGIBLE_CHANCE
    return Odds(
        evaluation.turn_values.rolling(0, DICE),
        None if evaluation.why_estimated else error,
        evaluation.why_estimated,
    )
