"""Skill ratings: openskill's Bradley-Terry model, where each pair of sides has a winner or a tie."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain
from math import sqrt
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from gamenight.history.past_games import PastGame, finish

if TYPE_CHECKING:
    from openskill.models import BradleyTerryFull

FIRST_RATING = 1000
PROVISIONAL_GAMES = 5  # a rating is provisional until a person has played this many
_POINTS_PER_MU = 20


class Skill(NamedTuple):
    mu: float = 25
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        """From mu alone. With the usual mu − 3 sigma, a newcomer's rating could rise after a loss."""
        return round(FIRST_RATING + _POINTS_PER_MU * (self.mu - Skill().mu))


@cache
def _model() -> "BradleyTerryFull":
    from openskill.models import BradleyTerryFull

    return BradleyTerryFull()


def _as_one(team: Sequence[Skill]) -> Skill:
    """The mean. The model would add partners up, and expect a team of three to beat any team of two."""
    return Skill(fmean(one.mu for one in team), sqrt(fmean(one.sigma**2 for one in team)))


def _after(skill: Skill, before: Skill, mu: float, sigma: float, weight: float) -> Skill:
    """A partner's part in their team's change is larger, the less is known of them."""
    share = weight * (skill.sigma / before.sigma) ** 2
    return Skill(skill.mu + share * (mu - before.mu), skill.sigma * (sigma / before.sigma) ** share)


# The model is slow, and after a new game every earlier one is rated again just as it was.
@lru_cache(maxsize=32_768)
def rate(teams: tuple[tuple[Skill, ...], ...], places: tuple[int, ...]) -> list[list[Skill]]:
    """Everyone's skill after a game. A lower place is better, and equal places are a tie."""
    model, sides = _model(), [*map(_as_one, teams)]
    rated = model.rate([[model.rating(*side)] for side in sides], ranks=list(places))
    # The model counts a game of eight as seven separate matches, but one lucky night decides them all.
    weight = 1 / sqrt(len(teams) - 1)
    return [
        [_after(skill, side, new.mu, new.sigma, weight) for skill in team]
        for team, side, [new] in zip(teams, sides, rated, strict=True)
    ]


@dataclass
class Rating:
    skills: list[Skill] = field(default_factory=lambda: [Skill()])  # at the start, and after each game

    @property
    def skill(self) -> Skill:
        return self.skills[-1]

    @property
    def is_provisional(self) -> bool:
        return len(self.skills) - 1 < PROVISIONAL_GAMES

    def over_time(self) -> list[tuple[int, int]]:
        """Games played, and the rating then."""
        return [(games, skill.rating) for games, skill in enumerate(self.skills)]


def ratings_after(games: Iterable[PastGame]) -> dict[int, Rating]:
    """By person. The games come oldest first."""
    ratings = defaultdict[int, Rating](Rating)
    for game in games:
        teams = defaultdict[int, list[int]](list)
        for person, player in game.best_seats.items():
            teams[player.side].append(person)
        before = tuple(tuple(ratings[person].skill for person in team) for team in teams.values())
        finishes = [finish(game.best_seats[team[0]]) for team in teams.values()]
        # A merge can leave a game with one side.
        after = rate(before, tuple(map(finishes.index, finishes))) if len(teams) > 1 else before
        for person, skill in zip(chain(*teams.values()), chain(*after), strict=True):
            ratings[person].skills.append(skill)
    return dict(ratings)
