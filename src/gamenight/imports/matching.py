"""Compares a file's games with the history: which are there already, and which may be corrections."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, time
from functools import cache
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from gamenight.engine.errors import Refused
from gamenight.engine.names import spelling_of
from gamenight.history.digest import digest_of, fixed_since_import
from gamenight.history.past_games import PastGame, games_between
from gamenight.history.results import WITHOUT_TABLE
from gamenight.imports.cells import read_names
from gamenight.imports.limits import MOST_NEW_PEOPLE
from gamenight.imports.outcome import FileGame
from gamenight.people.people import People, listed_people

# What becomes of a game in the file: it is added, replaces the stored one, or is left out.
Action = Literal["add", "replace", "skip"]
_COMPARED_AT_ONCE = 20  # games of one day among the same people


@dataclass(frozen=True)
class Decisions:
    """Those made in a preview. Without one, nothing in the history is replaced."""

    offered: int = 0  # stored games up to this id were shown, so what was suggested for them is agreed
    by_stored_id: Mapping[int, str] = field(default_factory=dict)


@dataclass
class Match:
    game: FileGame
    stored: PastGame | None = None  # with the same day and people
    known: bool = False  # the stored game is this very one
    action: Action = "add"
    suggested: Action = "add"

    @property
    def options(self) -> tuple[Action, ...]:
        # A table's result is fixed at the table, which would store it again.
        return (
            ("replace", "add", "skip")
            if self.stored and self.stored.source in WITHOUT_TABLE
            else ("add", "skip")
        )


@dataclass(frozen=True)
class Plan:
    matches: list[Match]  # one for each game of the file, in its order
    stored: list[PastGame]  # of the dates that the file spans
    new_people: list[str]

    def doing(self, *actions: Action) -> list[Match]:
        return [match for match in self.matches if not match.known and match.action in actions]

    def known(self) -> list[Match]:
        return [match for match in self.matches if match.known]

    def doubtful_first(self) -> list[Match]:
        shown = (match for match in self.matches if not match.known)
        return sorted(shown, key=lambda match: (not match.stored, not match.game.doubts))


class _Seat(NamedTuple):
    who: str  # a person's id, or the spelling of a name that is nobody's
    side: int
    score: int
    won: bool


_Seats = list[_Seat]


def plan_import(connection: Connection, games: list[FileGame], decisions: Decisions) -> Plan:
    people = People(connection)
    first, last = games[0].result.played, games[-1].result.played
    stored = games_between(connection, datetime.combine(first, time.min), datetime.combine(last, time.max))
    matches = [Match(game) for game in games]
    _Matcher(people, matches, stored).match(fixed_since_import(connection))
    for match in matches:
        if match.stored and not match.known:
            match.action = _action(match, match.stored, decisions)
    plan = Plan(matches, stored, _new_people(matches, people, listed_people(connection)))
    if len(plan.new_people) > MOST_NEW_PEOPLE:
        raise Refused(f"One file can bring {MOST_NEW_PEOPLE} new people at most. Check its Player column.")
    return plan


def _action(match: Match, stored: PastGame, decisions: Decisions) -> Action:
    for option in match.options:
        if option == decisions.by_stored_id.get(stored.id):
            return option
    return match.suggested if stored.id <= decisions.offered or stored.deleted else match.action


def _new_people(matches: list[Match], people: People, listed: Container[int]) -> list[str]:
    new: dict[str, str] = {}
    for match in matches:
        for placing in match.game.result.placings if match.action != "skip" else ():
            person = people.find(placing.name)
            if not placing.bot and not (person and person.id in listed):
                new.setdefault(spelling_of(placing.name), placing.name)
    return sorted(new.values(), key=str.casefold)


def _people(seats: _Seats) -> Hashable:
    return tuple(sorted(seat.who for seat in seats))


def _scores(seats: _Seats) -> Hashable:
    return tuple(sorted((seat.who, seat.score) for seat in seats))


def _winners(seats: _Seats) -> frozenset[str]:
    return frozenset(seat.who for seat in seats if seat.won)


def _teams(seats: _Seats) -> frozenset[frozenset[str]]:
    """Only sides with partners."""
    sides = defaultdict(list)
    for seat in seats:
        sides[seat.side].append(seat.who)
    return frozenset(frozenset(side) for side in sides.values() if side[1:])


def _everything(seats: _Seats) -> Hashable:
    return _scores(seats), _winners(seats), _teams(seats)


class _Matcher:
    """Pairs games from the closest likeness down. A stored game matches only one in the file."""

    def __init__(self, people: People, matches: list[Match], stored: list[PastGame]) -> None:
        self._who = cache(lambda name: str(one.id) if (one := people.find(name)) else f"?{spelling_of(name)}")
        self._matches = matches
        self._names = cache(lambda: {one.name for match in matches for one in match.game.result.placings})
        days = {match.game.result.played.date() for match in matches}
        in_history_first = sorted(stored, key=lambda past: past.deleted)
        self._free = {past.id: past for past in in_history_first if past.played.date() in days}

    def match(self, fixed: Mapping[int, str]) -> None:
        # A name may have passed to someone else since the same file was last imported.
        for seats_of in (self._seats_now, self._seats_as_written):
            for match, past in self._pairs(_everything, seats_of):
                self._take(match, past, known=True)
        self._match_fixed(fixed)
        for match, past in self._pairs(_scores, self._seats_apart):
            if self._says_nothing_new(match.game, past):
                self._take(match, past, known=True)
            elif past.source in WITHOUT_TABLE:
                self._take(match, past)
                match.suggested, match.action = "replace", "skip"
        for same_people, pasts in self._groups(_people, self._seats_apart):
            for start in range(0, len(same_people), _COMPARED_AT_ONCE):
                batch = slice(start, start + _COMPARED_AT_ONCE)
                self._match_closest(same_people[batch], pasts[batch])

    def _take(self, match: Match, past: PastGame, known: bool = False) -> None:
        match.stored, match.known = self._free.pop(past.id), known
        match.action = "skip" if known else "add"

    def _match_fixed(self, fixed: Mapping[int, str]) -> None:
        """The file that a result came from must not undo its fix, even one that moved its date."""
        taken = {match.stored.id for match in self._matches if match.stored}
        ids = defaultdict(list)
        for key in fixed.keys() - taken:
            ids[fixed[key]].append(key)
        for match in (match for match in self._matches if ids and not match.known):
            result = match.game.result
            seats = ((one.name, one.score, one.won) for one in result.placings)
            if found := ids.get(digest_of(result.game, result.played, seats)):
                match.stored, match.known, match.action = self._free.pop(found.pop(), None), True, "skip"

    def _says_nothing_new(self, game: FileGame, past: PastGame) -> bool:
        """The scores are the same. A file that is silent on a tie or on teams agrees with what is stored."""
        if past.deleted:
            return False
        if past.source not in WITHOUT_TABLE:
            return True
        new, old = self._seats_in_file(game), self._seats_now(past)
        same_winners = _winners(new) == _winners(old) or (
            not game.winner_stated and _winners(old) < _winners(new)
        )
        same_teams = _teams(new) == _teams(old) or not (game.teams_stated or _teams(new))
        return len(new) == len(old) and same_winners and same_teams

    def _match_closest(self, matches: list[Match], pasts: list[PastGame]) -> None:
        old = {past.id: Counter(one.score for one in past.players) for past in pasts}
        new = [Counter(one.score for one in match.game.result.placings) for match in matches]
        pairs = [
            ((scores & old[past.id]).total(), match, past)
            for match, scores in zip(matches, new, strict=True)
            for past in pasts
            if past.source in WITHOUT_TABLE or not past.deleted
        ]
        for shared, match, past in sorted(pairs, key=lambda pair: -pair[0]):
            if match.stored is None and past.id in self._free:
                self._take(match, past)
                # With no score in common, it is more likely another game of that night.
                if shared and "replace" in match.options:
                    match.suggested = "replace"

    def _groups(
        self, key: Callable[[_Seats], Hashable], seats_of: Callable[[PastGame], _Seats]
    ) -> Iterable[tuple[list[Match], list[PastGame]]]:
        """The games that are still unmatched, where those of the file and the history agree on `key`."""
        groups: dict[Hashable, tuple[list[Match], list[PastGame]]] = {}
        for past in self._free.values():
            groups.setdefault((past.game, past.played.date(), key(seats_of(past))), ([], []))[1].append(past)
        for match in (match for match in self._matches if groups and not (match.stored or match.known)):
            result = match.game.result
            if group := groups.get((result.game, result.played.date(), key(self._seats_in_file(match.game)))):
                group[0].append(match)
        return groups.values()

    def _pairs(
        self, key: Callable[[_Seats], Hashable], seats_of: Callable[[PastGame], _Seats]
    ) -> list[tuple[Match, PastGame]]:
        return [pair for group in self._groups(key, seats_of) for pair in zip(*group, strict=False)]

    def _seats_in_file(self, game: FileGame) -> _Seats:
        return [_Seat(self._who(one.name), one.side, one.score, one.won) for one in game.result.placings]

    def _seats_as_written(self, past: PastGame) -> _Seats:
        return [_Seat(self._who(one.played_as), one.side, one.score, one.won) for one in past.players]

    def _seats_now(self, past: PastGame) -> _Seats:
        return [
            _Seat(str(one.person or self._who(one.name)), one.side, one.score, one.won)
            for one in past.players
        ]

    def _seats_apart(self, past: PastGame) -> _Seats:
        """A game may be stored with "Ann & Ben" as one person, where the file now has two."""
        seats = []
        for seat, player in zip(self._seats_now(past), past.players, strict=True):
            names = () if player.name in self._names() else _names_in(player.name)
            seats += [seat._replace(who=self._who(name)) for name in names] if names[1:] else [seat]
        return seats


def _names_in(name: str) -> tuple[str, ...]:
    try:
        return read_names(name)
    except ValueError:
        return (name,)
