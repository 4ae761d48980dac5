"""Finds each of a file's games in the history, exactly or as it was before a correction."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Reversible, Sequence
from datetime import date
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection

from gamenight.engine.names import spelling_of
from gamenight.history.digest import digest_of, fixed_since_import
from gamenight.history.past_games import PastGame, Player, every_game, first_versions
from gamenight.history.results import IMPORTED, WITHOUT_TABLE, Placing, Result
from gamenight.imports.stored import Import
from gamenight.people.people import People

Who = int | str  # a person's id, or the spelling of a name that is nobody's
Games = Reversible[PastGame]
Pairs = dict[int, PastGame]  # by the game's index in the file


class Outline(NamedTuple):
    """What two games are compared by."""

    table: tuple[str, date, frozenset[Who]]  # the game, the day and the people
    day: date
    seats: frozenset[tuple[Who, int]]
    scores: frozenset[int]
    winners: frozenset[Who]
    teams: frozenset[frozenset[Who]]


def _outline(game: Result | PastGame, seats: Sequence[tuple[Who, Placing | Player]]) -> Outline:
    day, sides = game.played.date(), {one.side for _, one in seats}
    return Outline(
        (game.game, day, frozenset(who for who, _ in seats)),
        day,
        frozenset((who, one.score) for who, one in seats),
        frozenset(one.score for _, one in seats),
        frozenset(who for who, one in seats if one.won),
        frozenset(frozenset(who for who, one in seats if one.side == side) for side in sides),
    )


def _digest(game: Result) -> str:
    return digest_of(game.game, game.played, ((one.name, one.score, one.won) for one in game.placings))


# Two games are alike if a rule gives them a key in common. The rules are tried in order.
Rule = Callable[[Outline], Collection[Hashable]]
_EQUAL: list[Rule] = [lambda one: [one]]
CORRECTIONS: list[Rule] = [
    lambda one: [(one.day, one.seats)],  # the game, the winner or the teams changed
    lambda one: [(one.day, one.scores)],  # a name changed
    lambda one: [one.seats],  # the date changed
    # One score was changed, added or removed.
    lambda one: [(one.day, rest) for score in (None, *one.scores) if (rest := one.scores - {score})],
    lambda one: [(one.scores, seat) for seat in one.seats],  # the date and a name changed
]
# The date and one score changed. That is so slight a likeness that it only keeps a deletion or a fix.
REDATED_AND_RESCORED: list[Rule] = [
    lambda one: [
        (one.table[0], one.table[2], rest)
        for score in one.scores
        if (rest := frozenset(seat for seat in one.seats if seat[1] != score))
    ]
]
SAME_TABLE: list[Rule] = [
    lambda one: [(one.table, one.seats)],
    lambda one: [(one.table, seat) for seat in one.seats],
    lambda one: [one.table],
]


class Matcher:
    def __init__(self, connection: Connection, results: Sequence[Result]) -> None:
        self.people, self.results = People(connection), results
        # Of two equal games, one that is not deleted is found first.
        self.games = sorted(every_game(connection), key=lambda past: past.deleted)
        self.fixed, self._first = fixed_since_import(connection), first_versions(connection)
        self.who, self._versions = cache(self._who), dict[int, list[Outline]]()
        self._new = [self._in_file(result, {}) for result in results]
        # Of a game that was fixed before versions were kept, there is only a digest of what its file said.
        self._by_digest = dict(zip(map(_digest, results), self._new, strict=True)) if self.fixed else {}
        # Most rules need the same day or the same scores, so most of a long history is never compared.
        days, scores = {one.day for one in self._new}, {one.scores for one in self._new}
        self._near = self.fixed.keys() | {
            past.id
            for past in self.games
            if past.deleted
            or past.played.date() in days
            or frozenset(one.score for one in past.players) in scores
        }
        same = self.paired(self.paired({}, self.games, _EQUAL, versions=1), self.games, _EQUAL)
        # A table knows its ties and teams better than a file does.
        tables = [past for past in self.games if past.source not in WITHOUT_TABLE]
        self.same = self.paired(same, tables, SAME_TABLE[:1])

    def _who(self, name: str) -> Who:
        person = self.people.find(name)
        return person.id if person else spelling_of(name)

    def _in_file(self, result: Result, renamed: Mapping[str, Who]) -> Outline:
        seats = [(renamed.get(one.name) or self.who(one.name), one) for one in result.placings]
        return _outline(result, seats)

    def _stored(self, past: PastGame) -> list[Outline]:
        """As it is now, and as its file had it. It may have been fixed, or a name given to someone else."""
        if past.id not in self._versions:
            first = self._first.get(past.id, past)
            now = _outline(past, [(one.person or self.who(one.name), one) for one in past.players])
            written = _outline(first, [(self.who(one.played_as), one) for one in first.players])
            self._versions[past.id] = [now, self._by_digest.get(self.fixed.get(past.id, ""), written)]
        return self._versions[past.id]

    def paired(self, pairs: Pairs, pasts: Games, rules: list[Rule], versions: int = 2) -> Pairs:
        """These pairs, and more that the rules make of the rest. One version is each game as it is now."""
        pairs, taken = dict(pairs), {past.id for past in pairs.values()}
        for rule in rules:
            if len(pairs) == len(self._new):
                break
            waiting = defaultdict[Hashable, list[PastGame]](list)
            for past in (past for past in reversed(pasts) if past.id in self._near and past.id not in taken):
                for key in {key for old in set(self._stored(past)[:versions]) for key in rule(old)}:
                    waiting[key].append(past)
            for index, new in enumerate(self._new):
                for key in rule(new) if waiting and index not in pairs else ():
                    while index not in pairs and waiting.get(key):
                        if (past := waiting[key].pop()).id not in taken:
                            pairs[index] = past
                            taken.add(past.id)
        return pairs

    def earlier_versions(self, files: list[Import]) -> tuple[list[Import], dict[int, PastGame]]:
        """The imports of which this file has half the games, exactly or nearly, and their games by id."""
        imported = {past.id: past for past in self.games if past.source in IMPORTED}
        found = {past.id for past in self.paired(self.same, imported.values(), CORRECTIONS).values()}
        # The first release kept no list of files, so all that it imported counts as one.
        unlisted = Import(games=list(set(imported).difference(*(file.games for file in files))))
        earlier, held = [], set[int]()
        for file in (*files, unlisted):
            own = imported.keys() & file.games
            # A game belongs to the newest version that had it.
            shared = (own & found) - held
            if shared and 2 * len(shared) >= (len(own) if file.id else min(len(own), len(self.results))):
                earlier.append(file)
                held |= own
        return earlier, {key: past for key, past in imported.items() if key in held}

    def is_same(self, index: int, past: PastGame, renamed: Mapping[str, Who]) -> bool:
        return index in self.same or self._in_file(self.results[index], renamed) in self._stored(past)

    def share(self, index: int, past: PastGame) -> float:
        """The share of the game's scores that are as they were on that day."""
        new, shares = self._new[index], [float(index in self.same)]
        for old in (old for old in self._stored(past) if old.day == new.day):
            shared = len(new.seats & old.seats)
            if old.scores == new.scores:
                shares.append(1)
            elif shared > 1 or old.table == new.table:
                shares.append(shared / len(new.seats))
        return max(shares)
