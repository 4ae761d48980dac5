"""Leaderboards: who has done best at each of a game's stats."""

from collections.abc import Mapping
from dataclasses import dataclass

from gamenight.engine.game import Game, Stat
from gamenight.history.tallies import LOWEST, SCORE, STREAK, BestGame, PersonTally, Tally, merit

FEWEST_ATTEMPTS = 10  # a share of fewer is mostly luck, and is not listed
_IN_EVERY_GAME = (
    Stat(SCORE, "Highest score"),
    Stat(LOWEST, "Lowest score"),
    Stat(STREAK, "Most wins in a row"),
)


@dataclass(frozen=True)
class PersonalBest:
    person: int
    value: float
    game: BestGame | None = None  # the game that it was done in
    out_of: tuple[int, int] | None = None  # or, for a share, the successes and the attempts


@dataclass(frozen=True)
class Leaderboard:
    title: str
    bests: list[PersonalBest]  # one for each person, best first


def leaderboards(game: Game, tally: Tally) -> list[Leaderboard]:
    """One for each stat that somebody has scored in."""
    boards = (
        Leaderboard(stat.title, _bests(tally.by_person, stat))
        for stat in (*_IN_EVERY_GAME, *game.stats)
        if stat.is_record
    )
    return [board for board in boards if board.bests]


def personal_bests(game: Game, tally: Tally, person: int) -> dict[str, PersonalBest]:
    """By the stat's title. A share is shown from the first attempt."""
    own = {person: tally.by_person[person]} if person in tally.by_person else {}
    stats = (*_IN_EVERY_GAME, *game.stats)
    return {stat.title: best for stat in stats for best in _bests(own, stat, fewest_attempts=1)}


def _bests(
    tallies: Mapping[int, PersonTally], stat: Stat, fewest_attempts: int = FEWEST_ATTEMPTS
) -> list[PersonalBest]:
    return (
        _shares(tallies, stat.key, stat.out_of, fewest_attempts)
        if stat.out_of
        else _highest(tallies, stat.key)
    )


def _highest(tallies: Mapping[int, PersonTally], stat: str) -> list[PersonalBest]:
    """Among equal values, the earlier game comes first."""
    bests = [(person, own.bests[stat]) for person, own in tallies.items() if stat in own.bests]
    bests.sort(key=lambda entry: (-merit(stat, entry[1].value), entry[1].played, entry[1].result))
    return [
        PersonalBest(person, best.value, best) for person, best in bests if best.value > 0 or stat == LOWEST
    ]


def _shares(
    tallies: Mapping[int, PersonTally], stat: str, out_of: str, fewest_attempts: int
) -> list[PersonalBest]:
    shares = []
    for person, own in tallies.items():
        successes, attempts = own.totals.get(stat, 0), own.totals.get(out_of, 0)
        if attempts >= fewest_attempts:
            shares.append(PersonalBest(person, successes / attempts, out_of=(successes, attempts)))
    return sorted(shares, key=lambda share: -share.value)
