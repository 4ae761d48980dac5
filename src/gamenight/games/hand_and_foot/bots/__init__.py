"""Hand and Foot's bots. The expert and the review load numba, so they are imported on first use."""

from collections.abc import Iterable
from random import Random

from gamenight.engine.bots import Advice, Bots, Cache, Review
from gamenight.engine.state import Step
from gamenight.games.hand_and_foot.bots import easy, greedy, medium
from gamenight.games.hand_and_foot.bots.explain import advice_for
from gamenight.games.hand_and_foot.bots.stalls import finishing_advice, has_stalled, stall_warnings
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.state import HandAndFootState
from gamenight.games.hand_and_foot.rules.view import HandAndFootView


def _advise(view: HandAndFootView, level: str, seed: int, cache: Cache) -> Advice:
    if has_stalled(view):
        return finishing_advice(view, Random(seed))
    if level == "expert":
        from gamenight.games.hand_and_foot.bots import expert

        return expert.advise(view, seed)
    if level == "easy":
        move = easy.choose(view, Random(seed))
    else:
        move = {"medium": medium, "greedy": greedy}[level].choose(view)
    return advice_for(view, move)


def _prepare(options: HandAndFootOptions, players: int, cache: Cache) -> None:
    """Importing the kernels compiles them, or loads them from numba's cache."""
    from gamenight.games.hand_and_foot.bots import evaluation  # noqa: F401
    from gamenight.games.hand_and_foot.bots.kernel.network import load_network

    load_network()


def _review(steps: Iterable[Step], cache: Cache) -> Review:
    from gamenight.games.hand_and_foot.bots.review import review_game

    return review_game(steps)


BOTS = Bots(
    state=HandAndFootState,
    advise=_advise,
    prepare=_prepare,
    review=_review,
    rule_warnings=stall_warnings,
    baselines=("greedy",),
)
