"""One game's statistics for the whole family over all time, updated with each result in date order."""

from dataclasses import dataclass, field

from gamenight.history.past_games import PastGame, finish
from gamenight.history.ratings import FIRST_RATING, PROVISIONAL_GAMES, Skill, rate
from gamenight.history.tallies import Tally, best_seats

# Raise this when the statistics change, so that stored checkpoints and tallies are computed again.
STATS_VERSION = 3
_MOST_PAST_RATINGS = 200  # past this, every second one is dropped


@dataclass(slots=True)
class PersonRating:
    games: int = 0
    skill: Skill = field(default_factory=Skill)
    # The rating after every `stride` games.
    past_ratings: list[int] = field(default_factory=lambda: [FIRST_RATING])
    stride: int = 1

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES

    def over_time(self) -> list[tuple[int, int]]:
        """Games played and the rating then, from the start to today."""
        by_games = {index * self.stride: rating for index, rating in enumerate(self.past_ratings)}
        return list((by_games | {self.games: self.skill.rating}).items())

    def add(self, skill: Skill) -> None:
        self.games += 1
        self.skill = skill
        if self.games % self.stride == 0:
            self.past_ratings.append(skill.rating)
        if len(self.past_ratings) > _MOST_PAST_RATINGS:
            self.past_ratings, self.stride = self.past_ratings[::2], self.stride * 2


@dataclass(slots=True)
class FamilyStats(Tally):
    ratings: dict[int, PersonRating] = field(default_factory=dict)

    def add(self, game: PastGame) -> None:
        Tally.add(self, game)
        seats = best_seats(game)
        teams: dict[int, list[int]] = {}
        for person, player in seats.items():
            teams.setdefault(player.side, []).append(person)
            if person not in self.ratings:
                self.ratings[person] = PersonRating()
        skills = [[self.ratings[person].skill for person in team] for team in teams.values()]
        if len(teams) > 1:
            finishes = [finish(seats[team[0]]) for team in teams.values()]
            skills = rate(skills, [finishes.index(one) for one in finishes])
        for team, team_skills in zip(teams.values(), skills, strict=True):
            for person, skill in zip(team, team_skills, strict=True):
                self.ratings[person].add(skill)
