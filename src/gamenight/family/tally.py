"""One game's statistics for the whole family, added up result by result in order of date."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from gamenight.family.ratings import SETTLED_AFTER, START, Skill, rate
from gamenight.store.history import PastGame, Player, finish

# Raise this with any change to what is added up or how, and saved tallies are worked out afresh.
METHOD = 1
SCORE, STREAK = "score", "streak"  # kept among the bests, beside each game's own feats
_LONGEST_TRAIL = 200


class Best(NamedTuple):
    value: int
    played: datetime
    result: int


@dataclass(slots=True)
class Meetings:
    """How one person has fared against another, and beside them."""

    ahead: int = 0
    behind: int = 0
    level: int = 0
    partnered: int = 0
    won_together: int = 0

    @property
    def opposed(self) -> int:
        return self.ahead + self.behind + self.level


@dataclass(slots=True)
class Career:
    games: int = 0
    wins: int = 0
    points: int = 0
    streak: int = 0  # wins in a row, up to the latest game
    skill: Skill = field(default_factory=Skill)
    trail: list[int] = field(default_factory=lambda: [START])  # the rating after every `stride` games
    stride: int = 1
    bests: dict[str, Best] = field(default_factory=dict)
    totals: dict[str, int] = field(default_factory=dict)
    meetings: dict[int, Meetings] = field(default_factory=dict)

    @property
    def settled(self) -> bool:
        return self.games >= SETTLED_AFTER

    def ratings(self) -> list[tuple[int, int]]:
        """Games played and the rating then, from the start to today."""
        points = {index * self.stride: rating for index, rating in enumerate(self.trail)}
        return list((points | {self.games: self.skill.rating}).items())

    def add(self, game: PastGame, player: Player, skill: Skill) -> None:
        self.games += 1
        self.wins += player.won
        self.points += player.score
        self.streak = self.streak + 1 if player.won else 0
        for feat, value in player.feats.items():
            self.totals[feat] = self.totals.get(feat, 0) + value
        for feat, value in ((SCORE, player.score), (STREAK, self.streak), *player.feats.items()):
            if feat not in self.bests or value > self.bests[feat].value:
                self.bests[feat] = Best(value, game.played, game.id)
        self.skill = skill
        if self.games % self.stride == 0:
            self.trail.append(skill.rating)
        if len(self.trail) > _LONGEST_TRAIL:
            self.trail, self.stride = self.trail[::2], self.stride * 2

    def meet(self, person: int, own: Player, theirs: Player) -> None:
        if person not in self.meetings:
            self.meetings[person] = Meetings()
        meetings, lead = self.meetings[person], (own.won - theirs.won) or (own.score - theirs.score)
        if own.side == theirs.side:
            meetings.partnered += 1
            meetings.won_together += own.won
        elif lead > 0:
            meetings.ahead += 1
        elif lead < 0:
            meetings.behind += 1
        else:
            meetings.level += 1


@dataclass(slots=True)
class Tally:
    games: int = 0
    careers: dict[int, Career] = field(default_factory=dict)  # by person

    def standings(self) -> list[tuple[int, Career]]:
        """By rating, with newcomers last, since one lucky game moves a new rating a long way."""
        return sorted(self.careers.items(), key=lambda entry: (not entry[1].settled, -entry[1].skill.mu))

    def add(self, game: PastGame) -> None:
        self.games += 1
        seats = _best_seats(game)
        teams: dict[int, list[int]] = {}
        for person, player in seats.items():
            teams.setdefault(player.side, []).append(person)
            if person not in self.careers:
                self.careers[person] = Career()
        skills = [[self.careers[person].skill for person in team] for team in teams.values()]
        if len(teams) > 1:
            finishes = [finish(seats[team[0]]) for team in teams.values()]
            skills = rate(skills, [finishes.index(one) for one in finishes])
        for team, team_skills in zip(teams.values(), skills, strict=True):
            for person, skill in zip(team, team_skills, strict=True):
                career = self.careers[person]
                career.add(game, seats[person], skill)
                for other, theirs in seats.items():
                    if other != person:
                        career.meet(other, seats[person], theirs)


def _best_seats(game: PastGame) -> dict[int, Player]:
    """In finishing order. After a merge one person can hold two seats, and only the better one counts."""
    seats: dict[int, Player] = {}
    for player in sorted(game.players, key=finish):
        if player.person is not None:
            seats.setdefault(player.person, player)
    return seats
