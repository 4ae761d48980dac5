"""One game's statistics for the whole family, updated with each result in date order."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from gamenight.family.ratings import FIRST_RATING, PROVISIONAL_GAMES, Skill, rate
from gamenight.store.history import PastGame, Player, finish

# Raise this when the statistics change, so that stored checkpoints are ignored and computed again.
STATS_VERSION = 2
SCORE, STREAK = "score", "streak"  # feats that every game has
_MOST_PAST_RATINGS = 200  # past this, every second one is dropped


class BestGame(NamedTuple):
    value: int
    played: datetime
    result: int  # the id of the past game


@dataclass(slots=True)
class PersonStats:
    games: int = 0
    wins: int = 0
    points: int = 0
    streak: int = 0  # wins in a row, up to the latest game
    skill: Skill = field(default_factory=Skill)
    # The rating after every `stride` games.
    past_ratings: list[int] = field(default_factory=lambda: [FIRST_RATING])
    stride: int = 1
    bests: dict[str, BestGame] = field(default_factory=dict)
    totals: dict[str, int] = field(default_factory=dict)

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    def ratings(self) -> list[tuple[int, int]]:
        """Games played and the rating then, from the start to today."""
        by_games = {index * self.stride: rating for index, rating in enumerate(self.past_ratings)}
        return list((by_games | {self.games: self.skill.rating}).items())

    def add(self, game: PastGame, player: Player, skill: Skill) -> None:
        self.games += 1
        self.wins += player.won
        self.points += player.score
        self.streak = self.streak + 1 if player.won else 0
        for feat, value in player.feats.items():
            self.totals[feat] = self.totals.get(feat, 0) + value
        for feat, value in ((SCORE, player.score), (STREAK, self.streak), *player.feats.items()):
            if feat not in self.bests or value > self.bests[feat].value:
                self.bests[feat] = BestGame(value, game.played, game.id)
        self.skill = skill
        if self.games % self.stride == 0:
            self.past_ratings.append(skill.rating)
        if len(self.past_ratings) > _MOST_PAST_RATINGS:
            self.past_ratings, self.stride = self.past_ratings[::2], self.stride * 2


@dataclass(slots=True)
class FamilyStats:
    games: int = 0
    by_person: dict[int, PersonStats] = field(default_factory=dict)

    def standings(self) -> list[tuple[int, PersonStats]]:
        """By rating, with provisional ratings last, since one lucky game moves a new rating a long way."""
        return sorted(self.by_person.items(), key=lambda entry: (entry[1].is_provisional, -entry[1].skill.mu))

    def add(self, game: PastGame) -> None:
        self.games += 1
        seats = _best_seats(game)
        teams: dict[int, list[int]] = {}
        for person, player in seats.items():
            teams.setdefault(player.side, []).append(person)
            if person not in self.by_person:
                self.by_person[person] = PersonStats()
        skills = [[self.by_person[person].skill for person in team] for team in teams.values()]
        if len(teams) > 1:
            finishes = [finish(seats[team[0]]) for team in teams.values()]
            skills = rate(skills, [finishes.index(one) for one in finishes])
        for team, team_skills in zip(teams.values(), skills, strict=True):
            for person, skill in zip(team, team_skills, strict=True):
                self.by_person[person].add(game, seats[person], skill)


def _best_seats(game: PastGame) -> dict[int, Player]:
    """In finishing order. After a merge one person can hold two seats, and only the better one counts."""
    seats: dict[int, Player] = {}
    for player in sorted(game.players, key=finish):
        if player.person is not None:
            seats.setdefault(player.person, player)
    return seats
