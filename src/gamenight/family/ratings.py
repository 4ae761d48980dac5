"""Skill ratings: openskill's Plackett-Luce model, which takes any number of sides, teams and ties."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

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
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce()


def rate(teams: Sequence[Sequence[Skill]], places: Sequence[int]) -> list[list[Skill]]:
    """Everyone's skill after a game. A lower place is better, and equal places are a tie."""
    model = _model()
    rated = model.rate([[model.rating(*skill) for skill in team] for team in teams], ranks=list(places))
    return [[Skill(member.mu, member.sigma) for member in team] for team in rated]
