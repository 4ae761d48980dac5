"""Finds each of a file's games in the history, exactly or as it was before a correction."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection

from gamenight.engine.names import spelling_of
from gamenight.history.digest import digest_of, fixed_since_import
from gamenight.history.past_games import PastGame, every_game, first_versions
from gamenight.history.results import WITHOUT_TABLE, Result
from gamenight.imports.cells import split_names
from gamenight.imports.stored import standing_imports
from gamenight.people.people import People

Who = int | str  # a person's id, or the spelling of a name that is nobody's
Pairs = dict[int, PastGame]  # by the game's index in the file
_COMPARED = 10  # games to either side, among those that share a day and a score


class Outline(NamedTuple):
    """What two games are compared by."""

    game: str
    day: date
    seats: frozenset[tuple[Who, int]]
    scores: tuple[int, ...]
    winners: frozenset[Who]
    teams: frozenset[frozenset[Who]]

    @property
    def people(self) -> frozenset[Who]:
        return frozenset(who for who, _ in self.seats)


def _outline(game: Result | PastGame, seats: Iterable[tuple[Who, int, int, bool]]) -> Outline:
    seats, sides = list(seats), defaultdict(set)
    for who, side, _, _ in seats:
        sides[side].add(who)
    return Outline(
        game.game,
        game.played.date(),
        frozenset((who, score) for who, _, score, _ in seats),
        tuple(sorted(score for _, _, score, _ in seats)),
        frozenset(who for who, _, _, won in seats if won),
        frozenset(map(frozenset, sides.values())),
    )


class Likeness(NamedTuple):
    corrections: int  # that would turn one game into the other
    days_apart: int
    at: int  # the game's index in the file
    key: int  # the stored game's id
    close: bool  # they are hardly so alike by chance
    same_table: bool  # the same game, day and people
    shared: int  # people who have the same score in both


def _likeness(new: Outline, old: Outline, index: int, key: int) -> Likeness:
    same_day, same_people, same_scores = (
        new.day == old.day,
        new.people == old.people,
        new.scores == old.scores,
    )
    shared = len(new.seats & old.seats)
    if same_people:
        changed = len({score for _, score in new.seats - old.seats})
        seats = min(changed, 1) if same_scores else changed
    else:
        one_for_another = len(new.scores) == len(old.scores) and not same_scores
        seats = max(len(new.seats - old.seats), len(old.seats - new.seats)) + one_for_another
    corrections = seats + (not same_day) + (new.game != old.game)
    same_table = same_day and same_people and new.game == old.game
    mostly_same = same_table and 2 * shared >= len(new.seats)
    close = corrections <= 1 or mostly_same or (same_scores and (same_day or shared > 0))
    return Likeness(corrections, abs((new.day - old.day).days), index, key, close, same_table, shared)


class StoredGames:
    """The history with its deleted games, and what their files said of those that differ from them."""

    def __init__(self, connection: Connection) -> None:
        self.people = People(connection)
        self.games = {past.id: past for past in every_game(connection)}
        self.fixed = fixed_since_import(connection)
        self._first = first_versions(connection)
        self.imports = standing_imports(connection)
        self._in_file = {key: result for one in reversed(self.imports) for key, result in one.kept.items()}
        self.who = cache(self._who)

    def _who(self, name: str) -> Who:
        person = self.people.find(name)
        return person.id if person else spelling_of(name)

    def now(self, past: PastGame) -> Outline:
        return _outline(past, ((one.person or self.who(one.name), *one[4:7]) for one in past.players))

    def as_written(self, past: PastGame) -> Outline:
        """A name may have passed to someone else since its file was imported."""
        if result := self._in_file.get(past.id):
            return _outline(
                result, ((self.who(one.name), one.side, one.score, one.won) for one in result.placings)
            )
        past = self._first.get(past.id, past)
        return _outline(past, ((self.who(one.played_as), *one[4:7]) for one in past.players))

    def is_on(self, past: PastGame, days: set[date]) -> bool:
        return past.played.date() in days or self._in_file.get(past.id, past).played.date() in days

    def apart(self, past: PastGame) -> Outline:
        """A game may be stored with "Ann & Ben" as one person, where the file now has two."""
        seats = ((self.who(name), *one[4:7]) for one in past.players for name in split_names(one.name))
        return _outline(past, seats)


class Matcher:
    """`old_names` has, by spelling, the name that the history has for one that the file has changed."""

    def __init__(self, stored: StoredGames, results: Sequence[Result], old_names: Mapping[str, str]) -> None:
        self._stored = stored
        named = [
            [(old_names.get(spelling_of(one.name), one.name), one) for one in result.placings]
            for result in results
        ]
        self.outlines = [
            _outline(result, ((stored.who(name), one.side, one.score, one.won) for name, one in seats))
            for result, seats in zip(results, named, strict=True)
        ]
        self.same: Pairs = {}
        days = {outline.day for outline in self.outlines}
        pasts = sorted(stored.games.values(), key=lambda past: past.deleted)
        near = [past for past in pasts if stored.is_on(past, days)]
        self._pair(near, stored.now, self.outlines.__getitem__)
        self._pair(near, stored.as_written, self.outlines.__getitem__)
        self._pair(
            [past for past in pasts if past.id in stored.fixed],
            lambda past: stored.fixed[past.id],
            lambda at: digest_of(
                results[at].game, results[at].played, ((name, one.score, one.won) for name, one in named[at])
            ),
        )
        # A table knows its ties and teams better than a file does.
        tables = [past for past in near if past.source not in WITHOUT_TABLE]
        self._pair(tables, lambda past: stored.now(past)[:3], lambda at: self.outlines[at][:3])
        self.likenesses = sorted(self._compare_the_rest())

    def _unpaired(self) -> list[int]:
        return [index for index in range(len(self.outlines)) if index not in self.same]

    def _pair(
        self,
        pasts: list[PastGame],
        old_key: Callable[[PastGame], Hashable],
        new_key: Callable[[int], Hashable],
    ) -> None:
        taken, waiting = {past.id for past in self.same.values()}, defaultdict(list)
        for past in reversed(pasts):
            if past.id not in taken:
                waiting[old_key(past)].append(past)
        for index in self._unpaired() if waiting else ():
            if found := waiting.get(new_key(index)):
                self.same[index] = found.pop()

    def _compare_the_rest(self) -> Iterator[Likeness]:
        def keys(outline: Outline) -> set[Hashable]:
            day, seats = outline.day, outline.seats
            all_but_one = (seats - {seat} for seat in seats if len(seats) > 2)
            return {
                outline.scores,
                (day, outline.people),
                *((day, one) for one in outline.scores),
                *all_but_one,
            }

        stored, unpaired, taken = self._stored, self._unpaired(), {past.id for past in self.same.values()}
        sharing = defaultdict[Hashable, list[tuple[int, Outline]]](list)
        for past in stored.games.values() if unpaired else ():
            if past.id not in taken and (past.source in WITHOUT_TABLE or not past.deleted):
                for old in {stored.now(past), stored.as_written(past), stored.apart(past)}:
                    for key in keys(old):
                        sharing[key].append((past.id, old))
        seen = Counter[Hashable]()
        for index in unpaired:
            new, near = self.outlines[index], set()
            for key in keys(new) & sharing.keys():
                near.update(sharing[key][max(seen[key] - _COMPARED, 0) : seen[key] + _COMPARED])
                seen[key] += 1
            yield from (_likeness(new, old, index, key) for key, old in near)

    def closest(self, allowed: Callable[[Likeness], bool]) -> list[Likeness]:
        """Pairs of the games that are not the same, the most alike first. No game is in two."""
        pairs, taken = {}, set()
        for one in filter(allowed, self.likenesses):
            if one.at not in pairs and one.key not in taken:
                pairs[one.at] = one
                taken.add(one.key)
        return list(pairs.values())
