"""Farkle's bots. Only a solve loads numba."""

from gamenight.engine.bots import Advice, Bots, Cache
from gamenight.games.farkle.bots.explain import advice_for, risk_reason
from gamenight.games.farkle.bots.game_length import length_warnings
from gamenight.games.farkle.bots.levels import advise_expert, choose_easy, choose_for_points, choose_medium
from gamenight.games.farkle.bots.review import review_game
from gamenight.games.farkle.bots.solution_cache import solution_for
from gamenight.games.farkle.bots.strategy import strategy_card
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.state import FarkleState
from gamenight.games.farkle.rules.view import FarkleView


def _advise(view: FarkleView, level: str, seed: int, cache: Cache) -> Advice:
    match level:
        case "expert":
            return advise_expert(view, cache)
        case "medium":
            candidate = choose_medium(view)
        case "easy":
            candidate = choose_easy(view, seed)
        case "points":
            candidate = choose_for_points(view)
        case _:
            raise ValueError(f"Farkle has no level {level!r}.")
    return advice_for(view, candidate, risk_reason(view, candidate))


def _prepare(options: FarkleOptions, players: int, cache: Cache) -> None:
    """Larger tables use only the estimate, and need nothing."""
    if players == 2:
        solution_for(options, cache)


BOTS = Bots(
    state=FarkleState,
    advise=_advise,
    prepare=_prepare,
    review=review_game,
    strategy_card=strategy_card,
    rule_warnings=length_warnings,
    baselines=("points",),
)
