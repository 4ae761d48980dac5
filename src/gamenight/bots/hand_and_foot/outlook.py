"""From points to the chance of winning the game."""

from math import sqrt
from statistics import NormalDist

import numpy as np

from gamenight.bots.hand_and_foot.appraisal import Appraiser, Numbers
from gamenight.bots.hand_and_foot.kernel.position import POINTS, RED_THREE
from gamenight.games.hand_and_foot.melds import BOOK, books
from gamenight.games.hand_and_foot.options import HandAndFootOptions
from gamenight.games.hand_and_foot.scoring import Tally, points_of, score_team
from gamenight.games.hand_and_foot.view import HandAndFootView

# The standard deviation of one team's round: in books and red 3s, and over how many turns each.
# They are rounded from the spread that the strength benchmark prints.
BOOKS_SPREAD, RED_THREES_SPREAD, TURNS_A_ROUND = 3.0, 2.0, 14
GUESSES = 400  # at the hidden cards

_GRID = np.linspace(-6, 6, 241)
_BELOW = np.array([NormalDist().cdf(z) for z in _GRID])
_LUCK = np.linspace(-5, 5, 41)
_LUCK_ODDS = np.exp(-(_LUCK**2) / 2) / np.exp(-(_LUCK**2) / 2).sum()


def round_spread(options: HandAndFootOptions) -> float:
    a_book = (options.clean_bonus + options.dirty_bonus) / 2 + BOOK * float(POINTS[:RED_THREE].mean())
    a_red_three = score_team(options, Tally(red_threes=1)).points
    return sqrt((BOOKS_SPREAD * a_book) ** 2 + (RED_THREES_SPREAD * a_red_three) ** 2)


def chance_to_win(leads: Numbers, spread: float) -> Numbers:
    """The last axis has a team's lead over each rival. Every team's total may yet move by `spread`."""
    ahead = np.interp(leads[..., None] / max(1.0, spread) + _LUCK, _GRID, _BELOW)
    chance: Numbers = ahead.prod(axis=-2) @ _LUCK_ODDS
    return chance


class Outlook:
    """The game as one seat sees it."""

    def __init__(self, appraiser: Appraiser, seed: int) -> None:
        view = appraiser.view
        self._totals = _totals_if_over(view, appraiser.unseen.tolist(), seed)
        self._leads = np.delete(self._totals[:, [view.team]] - self._totals, view.team, axis=1)
        rounds = (
            len(view.options.minimums) - view.round - 1 + min(1.0, appraiser.turns_left() / TURNS_A_ROUND)
        )
        self.spread = sqrt(rounds * round_spread(view.options) ** 2 + float(self._totals.var(axis=0).mean()))

    @property
    def totals(self) -> Numbers:
        """Each team's likely total if the round ended now."""
        totals: Numbers = self._totals.mean(axis=0)
        return totals

    def playing_on(self, gains: Numbers) -> Numbers:
        return chance_to_win(self._leads.mean(axis=0) + gains[:, None], self.spread)

    def ending_now(self, gains: Numbers) -> Numbers:
        """In the last round, where only the hidden cards are left in doubt."""
        chance: Numbers = (self._leads.min(axis=1) + gains[:, None] > 0).mean(axis=1)
        return chance


def _totals_if_over(view: HandAndFootView, unseen: list[int], seed: int) -> Numbers:
    """Each team's total for each guess at the hidden cards, but for those in this seat's hand."""
    options, teams = view.options, len(view.teams)
    totals = np.zeros((GUESSES, teams))
    for team, melds in enumerate(view.melds):
        tally = Tally(
            *books(melds),
            melded=sum(points_of(meld.cards) for meld in melds),
            left=sum(points_of(view.memory.held[seat]) for seat in view.teams[team] if seat != view.turn),
            red_threes=view.red_threes[team],
        )
        totals[:, team] = view.scores[team] + score_team(options, tally).points
    in_a_foot = -POINTS.astype(float)
    in_a_foot[RED_THREE] = score_team(options, Tally(red_threes_caught=1)).points
    # Each seat is guessed at apart from the rest, which is close enough among so many cards.
    dice = np.random.default_rng(seed)
    for seat, in_foot in enumerate(view.in_foot):
        unknown = view.hand_sizes[seat] - len(view.memory.held[seat])
        if seat != view.turn and unknown:
            hands = dice.multivariate_hypergeometric(unseen[:RED_THREE], unknown, GUESSES, method="count")
            totals[:, seat % teams] -= hands @ POINTS[:RED_THREE]
        if not in_foot:
            feet = dice.multivariate_hypergeometric(unseen, options.foot_size, GUESSES, method="count")
            totals[:, seat % teams] += feet @ in_a_foot
    return totals
