"""Leaderboards: who has done best at each feat of a game."""

from dataclasses import dataclass

from gamenight.family.stats import SCORE, STREAK, BestGame, FamilyStats
from gamenight.games.game import Feat, Game

FEWEST_ATTEMPTS = 10  # a share of fewer is mostly luck, and is not listed
_IN_EVERY_GAME = (Feat(SCORE, "Highest score"), Feat(STREAK, "Most wins in a row"))


@dataclass(frozen=True)
class PersonalBest:
    person: int
    value: float
    game: BestGame | None = None  # the game that it was done in
    out_of: tuple[int, int] | None = None  # or, for a share, the successes and the attempts


@dataclass(frozen=True)
class Leaderboard:
    title: str
    bests: list[PersonalBest]  # one for each person, highest first


def leaderboards(game: Game, stats: FamilyStats) -> list[Leaderboard]:
    """One for each feat that somebody has achieved."""
    boards = (
        Leaderboard(
            feat.title, _shares(stats, feat.key, feat.out_of) if feat.out_of else _highest(stats, feat.key)
        )
        for feat in (*_IN_EVERY_GAME, *game.feats)
    )
    return [board for board in boards if board.bests]


def personal_bests(game: Game, stats: FamilyStats, person: int) -> dict[str, PersonalBest]:
    """By the feat's title."""
    boards = leaderboards(game, stats)
    return {board.title: best for board in boards for best in board.bests if best.person == person}


def _highest(stats: FamilyStats, feat: str) -> list[PersonalBest]:
    """Among equal values, the earlier game comes first."""
    bests = [(person, own.bests[feat]) for person, own in stats.by_person.items() if feat in own.bests]
    bests.sort(key=lambda entry: (-entry[1].value, entry[1].played, entry[1].result))
    return [PersonalBest(person, best.value, best) for person, best in bests if best.value > 0]


def _shares(stats: FamilyStats, feat: str, out_of: str) -> list[PersonalBest]:
    shares = []
    for person, own in stats.by_person.items():
        successes, attempts = own.totals.get(feat, 0), own.totals.get(out_of, 0)
        if attempts >= FEWEST_ATTEMPTS:
            shares.append(PersonalBest(person, successes / attempts, out_of=(successes, attempts)))
    return sorted(shares, key=lambda share: -share.value)
