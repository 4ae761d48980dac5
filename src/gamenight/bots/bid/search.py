"""A race between moves: all are played out in the same likely deals, and those that fall behind drop out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt

import numpy as np

from gamenight.bots.bid.imagination import Choice, Imagination
from gamenight.bots.bid.kernel.deals import RECALLED, WALK
from gamenight.bots.bid.kernel.position import Integers
from gamenight.bots.bid.outlook import Outlook
from gamenight.bots.bid.standings import Numbers, win_chances
from gamenight.games.bid.options import BidOptions
from gamenight.games.bid.scoring import points_for

FEWEST_WALKS = 8  # before any move drops out
MOST_BIDS, GLANCE = 5, 2  # more bids than this are cut down after so many walks
CLEARLY = 3.0  # standard errors
POINT = 0.0005  # in chance to win, so that a game as good as won or lost is still played properly


@dataclass
class Trial:
    """How one move fared, as a mean for each walk through the deals, since only walks are independent."""

    choice: Choice
    chances: list[float] = field(default_factory=list)  # to win the game
    points: list[float] = field(default_factory=list)
    makes: list[Numbers] = field(default_factory=list)  # for each seat

    @property
    def worths(self) -> list[float]:
        return [chance + POINT * points for chance, points in zip(self.chances, self.points, strict=True)]

    @property
    def worth(self) -> float:
        return float(np.mean(self.worths))

    @property
    def mean_points(self) -> float:
        return float(np.mean(self.points))

    def chance_made(self, seat: int) -> float:
        return float(np.mean(self.makes, axis=0)[seat])


def lead(ours: Sequence[float], theirs: Sequence[float]) -> tuple[float, float]:
    """The mean difference over the walks that two moves shared, and its standard error."""
    shared = min(len(ours), len(theirs))
    gaps = np.subtract(ours[:shared], theirs[:shared])
    return float(gaps.mean()), float(gaps.std(ddof=1)) / sqrt(shared)


def race(outlook: Outlook, choices: Sequence[Choice], seed: int, work: int, keep: int = 1) -> list[Trial]:
    """The trials, best first. `work` counts the moves imagined. The first `keep` to finish run to the end."""
    imagination = Imagination(outlook, seed)
    running, dropped = [Trial(choice) for choice in choices], list[Trial]()
    if len(running) > MOST_BIDS and outlook.view.phase == "bid":
        running = _shortlist(outlook, imagination, running)
    walks = FEWEST_WALKS
    while walks:
        deals, luck = imagination.deals(walks)
        for trial in running:
            _score(outlook, trial, *imagination.play_out(trial.choice, deals, luck))
        work -= walks * _work_of_a_walk(outlook, len(running))
        running.sort(key=lambda trial: -trial.worth)
        for trial in reversed(running[keep:]):
            gap, error = lead(running[0].worths, trial.worths)
            if gap >= CLEARLY * error:
                dropped.insert(0, trial)
        running = [trial for trial in running if all(trial is not out for out in dropped)]
        affordable = max(0, work) // _work_of_a_walk(outlook, len(running))
        walks = min(affordable, len(running[0].points)) if len(running) > 1 else 0
    return running + dropped


def _shortlist(outlook: Outlook, imagination: Imagination, trials: list[Trial]) -> list[Trial]:
    """Most bids on a large hand are hopeless, and a glance shows which."""
    deals, luck = imagination.deals(GLANCE)
    for trial in trials:
        _score(outlook, trial, *imagination.play_out(trial.choice, deals, luck))
    return [Trial(trial.choice) for trial in sorted(trials, key=lambda trial: -trial.mean_points)[:MOST_BIDS]]


def least_work(outlook: Outlook) -> int:
    """About what a race costs before any move drops out, whatever its budget."""
    return FEWEST_WALKS * _work_of_a_walk(outlook, len(outlook.view.playable) or MOST_BIDS)


def _work_of_a_walk(outlook: Outlook, trials: int) -> int:
    players, left = outlook.players, outlook.left
    swaps, evidence = players + players * left // 3, 1 + min(RECALLED, len(outlook.view.tricks))
    # A move takes longer to choose from a larger hand.
    return WALK * (trials * players * left + swaps * evidence) * (10 + left) // 10


@lru_cache(maxsize=64)
def _points_table(options: BidOptions, cards: int) -> Numbers:
    tricks = range(cards + 1)
    return np.array([[points_for(options, bid, taken) for taken in tricks] for bid in tricks], np.float64)


def _score(outlook: Outlook, trial: Trial, bids: Integers, taken: Integers) -> None:
    view, seat = outlook.view, outlook.seat
    points = _points_table(view.options, view.cards)[bids, taken]
    chances = win_chances(points + view.scores, view.options, view.schedule[view.round + 1 :])
    trial.chances.extend(chances[:, seat].reshape(-1, WALK).mean(axis=1))
    trial.points.extend(points[:, seat].reshape(-1, WALK).mean(axis=1))
    trial.makes.extend((bids == taken).reshape(-1, WALK, outlook.players).mean(axis=1))
