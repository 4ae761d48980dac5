"""From points to the chance of winning the game, with each team's final total taken to be normal."""

from dataclasses import replace
from math import sqrt
from statistics import NormalDist

import numpy as np

from gamenight.bots.arrays import Floats
from gamenight.games.hand_and_foot.bots.evaluation import MoveEvaluator
from gamenight.games.hand_and_foot.bots.kernel.position import BLACK_THREE, POINTS, RED_THREE
from gamenight.games.hand_and_foot.rules.melds import BOOK, is_black_three
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions
from gamenight.games.hand_and_foot.rules.scoring import Tally, points_of, score_team, tally_of
from gamenight.games.hand_and_foot.rules.view import HandAndFootView

# The standard deviation of one team's round: in books and red 3s, and over how many turns each.
# They are rounded from the standard deviation that benchmarks/hand_and_foot_match.py prints.
BOOKS_SIGMA, RED_THREES_SIGMA, TURNS_A_ROUND = 3.0, 2.0, 14
SAMPLES = 400  # of the hidden cards

_GRID = np.linspace(-6, 6, 241)
_NORMAL_CDF = np.array([NormalDist().cdf(z) for z in _GRID])
_NOISE = np.linspace(-5, 5, 41)
_NOISE_WEIGHTS = np.exp(-(_NOISE**2) / 2) / np.exp(-(_NOISE**2) / 2).sum()


def round_sigma(options: HandAndFootOptions) -> float:
    a_book = (options.clean_bonus + options.dirty_bonus) / 2 + BOOK * float(POINTS[:RED_THREE].mean())
    a_red_three = score_team(options, Tally(red_threes=1)).points
    return sqrt((BOOKS_SIGMA * a_book) ** 2 + (RED_THREES_SIGMA * a_red_three) ** 2)


def chance_to_win(leads: Floats, sigma: float) -> Floats:
    """The last axis has a team's lead over each opponent. `sigma` is that of each team's final total."""
    ahead = np.interp(leads[..., None] / max(1.0, sigma) + _NOISE, _GRID, _NORMAL_CDF)
    chance: Floats = ahead.prod(axis=-2) @ _NOISE_WEIGHTS
    return chance


class WinModel:
    """The chance to win the game, from one seat's view."""

    def __init__(self, evaluator: MoveEvaluator, seed: int) -> None:
        view = evaluator.view
        self._totals = _totals_if_over(view, evaluator.unseen.tolist(), seed)
        self._leads = np.delete(self._totals[:, [view.team]] - self._totals, view.team, axis=1)
        rest_of_round = min(1.0, evaluator.turns_left() / TURNS_A_ROUND)
        rounds = len(view.options.minimums) - view.round - 1 + rest_of_round
        self.sigma = sqrt(rounds * round_sigma(view.options) ** 2 + float(self._totals.var(axis=0).mean()))

    @property
    def totals(self) -> Floats:
        """Each team's likely total if the round ended now."""
        totals: Floats = self._totals.mean(axis=0)
        return totals

    def playing_on(self, gains: Floats) -> Floats:
        return chance_to_win(self._leads.mean(axis=0) + gains[:, None], self.sigma)

    def ending_now(self, gains: Floats) -> Floats:
        """In the last round, where only the hidden cards are left in doubt."""
        chance: Floats = (self._leads.min(axis=1) + gains[:, None] > 0).mean(axis=1)
        return chance


def _totals_if_over(view: HandAndFootView, unseen: list[int], seed: int) -> Floats:
    """Each team's total for each sample of the hidden cards, leaving out this seat's hand."""
    options, teams = view.options, len(view.teams)
    totals = np.zeros((SAMPLES, teams))
    for team, melds in enumerate(view.melds):
        held = [card for seat in view.teams[team] if seat != view.turn for card in view.memory.held[seat]]
        tally = replace(
            tally_of(melds),
            left=points_of(held),
            black_threes=sum(map(is_black_three, held)),
            red_threes=view.red_threes[team],
        )
        totals[:, team] = view.scores[team] + score_team(options, tally).points
    in_a_foot = -POINTS.astype(float)
    in_a_foot[BLACK_THREE] = -options.black_three
    in_a_foot[RED_THREE] = score_team(options, Tally(red_threes_caught=1)).points
    # Each seat's cards are sampled independently, which is close enough among so many cards.
    rng = np.random.default_rng(seed)
    for seat, in_foot in enumerate(view.in_foot):
        unknown = view.hand_sizes[seat] - len(view.memory.held[seat])
        if seat != view.turn and unknown:
            hands = rng.multivariate_hypergeometric(unseen[:RED_THREE], unknown, SAMPLES, method="count")
            totals[:, seat % teams] += hands @ in_a_foot[:RED_THREE]
        if not in_foot:
            feet = rng.multivariate_hypergeometric(unseen, options.foot_size, SAMPLES, method="count")
            totals[:, seat % teams] += feet @ in_a_foot
    return totals
