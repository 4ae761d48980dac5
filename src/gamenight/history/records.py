"""Leaderboards: who has done best at each feat of a game."""

from collections.abc import Mapping
from dataclasses import dataclass

from gamenight.engine.game import Feat, Game
from gamenight.history.tallies import SCORE, STREAK, BestGame, PersonTally, Tally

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


def leaderboards(game: Game, stats: Tally) -> list[Leaderboard]:
    """One for each feat that somebody has achieved."""
    boards = (
        Leaderboard(feat.title, _bests(stats.by_person, feat))
        for feat in (*_IN_EVERY_GAME, *game.feats)
        if feat.is_record
    )
    return [board for board in boards if board.bests]


def personal_bests(game: Game, stats: Tally, person: int) -> dict[str, PersonalBest]:
    """By the feat's title. A share is shown from the first attempt."""
    own = {person: stats.by_person[person]} if person in stats.by_person else {}
    feats = (*_IN_EVERY_GAME, *game.feats)
    return {feat.title: best for feat in feats for best in _bests(own, feat, fewest_attempts=1)}


def _bests(
    tallies: Mapping[int, PersonTally], feat: Feat, fewest_attempts: int = FEWEST_ATTEMPTS
) -> list[PersonalBest]:
    return (
        _shares(tallies, feat.key, feat.out_of, fewest_attempts)
        if feat.out_of
        else _highest(tallies, feat.key)
    )


def _highest(tallies: Mapping[int, PersonTally], feat: str) -> list[PersonalBest]:
    """Among equal values, the earlier game comes first."""
    bests = [(person, own.bests[feat]) for person, own in tallies.items() if feat in own.bests]
    bests.sort(key=lambda entry: (-entry[1].value, entry[1].played, entry[1].result))
    return [PersonalBest(person, best.value, best) for person, best in bests if best.value > 0]


def _shares(
    tallies: Mapping[int, PersonTally], feat: str, out_of: str, fewest_attempts: int
) -> list[PersonalBest]:
    shares = []
    for person, own in tallies.items():
        successes, attempts = own.totals.get(feat, 0), own.totals.get(out_of, 0)
        if attempts >= fewest_attempts:
            shares.append(PersonalBest(person, successes / attempts, out_of=(successes, attempts)))
    return sorted(shares, key=lambda share: -share.value)
