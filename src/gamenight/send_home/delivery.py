"""What a parcel would add to the family's record, and adding it. The same parcel twice adds nothing."""

import secrets
from collections import Counter
from dataclasses import replace
from hashlib import sha256

from sqlalchemy import Connection, select, update

from gamenight.engine.game import Game
from gamenight.engine.names import spelling_of
from gamenight.engine.registry import scored_game_named
from gamenight.history.digest import digest_of
from gamenight.history.past_games import PastGame, every_game
from gamenight.history.results import Placing, Result, add_results
from gamenight.house_rules.family_text import read_cover, tidy_cover, write_cover
from gamenight.house_rules.rule_file import RuleFile, checked_rules
from gamenight.house_rules.rule_sets import import_rule_set, make_usual, rule_sets_for
from gamenight.house_rules.titles import family_titles, game_titled, remember_title
from gamenight.imports import limits, stored
from gamenight.people.people import NAMES_FROM_HOME, People
from gamenight.send_home.parcel import ARRIVED, Parcel, SentGame, identities
from gamenight.storage.schema import imported_results, imports, results

# An import that was undone has not delivered anything.
_UNDONE = results.c.id.in_(select(imported_results.c.result).join(imports).where(imports.c.undone))


def _fingerprint(sent: SentGame) -> str:
    return f"{ARRIVED} {sent.identity} {sha256(sent.model_dump_json().encode()).hexdigest()[:24]}"


def _digest(past: PastGame) -> str:
    return digest_of(past.game, past.played, ((one.name, one.score, one.won) for one in past.players))


class Delivery:
    def __init__(self, connection: Connection, parcel: Parcel) -> None:
        self._parcel, self._titles = parcel, family_titles(connection)
        self._people = people = People(connection)
        # Each result to store, with the id of the one that it corrects.
        self.games: list[tuple[Result, int | None]] = []
        self._sort_games(connection)
        names = {
            spelling_of(one.name): one.name for game, _ in self.games for one in game.placings if not one.bot
        }
        self.new_people = sorted(name for name in names.values() if not people.find(name))
        if len(self.new_people) > limits.MOST_NEW_PEOPLE:
            raise limits.too_many(limits.MOST_NEW_PEOPLE, "new people")
        self.cover = tidy_cover(parcel.cover)
        self.rule_sets: list[tuple[RuleFile, bool]] = [
            (checked_rules(self._game(one.game), one.name, one.rules, one.notes, one.agreed), one.usual)
            for one in parcel.rule_sets
        ]

    def _game(self, key: str) -> Game:
        """A title is the family's own if it differs only in its capitals."""
        game = scored_game_named(key)
        if game.takes_titles and (game := game_titled(self._titles, game.title)) not in self._titles:
            self._titles.append(game)
        return game

    def _result(self, sent: SentGame) -> Result:
        return Result(
            **{name: getattr(sent, name) for name in ("rules_name", "played", "with_bots", "ended_early")},
            game=self._game(sent.game).key,
            source="pocket",
            placings=tuple(Placing(**seat.model_dump()) for seat in sent.seats),
            lowest_wins=sent.lowest_wins,
            note=sent.note,
            sheet=sent.sheet,
            fingerprint=_fingerprint(sent),
        )

    def _sort_games(self, connection: Connection) -> None:
        ours = every_game(connection)
        known = identities(connection, ours)
        by_identity = {known[past.id]: past for past in ours}
        sent_games = {sent.identity: sent for sent in self._parcel.games}
        # Earlier versions count too, so that an old file cannot take a correction back.
        delivered = set(connection.scalars(select(results.c.fingerprint).where(~_UNDONE)))
        # Games that came another way, such as typed in from the phone's screen.
        alike = Counter(
            _digest(past)
            for past in ours
            if past.source != "pocket" and not past.deleted and known[past.id] not in sent_games
        )
        for sent in sent_games.values():
            result, here = self._result(sent), by_identity.get(sent.identity)
            if result.fingerprint in delivered:
                continue
            seats = ((self._people.current_name(one.name), one.score, one.won) for one in sent.seats)
            if here:
                # A game that has its own table here, or that was deleted here, stays as it is.
                if here.source == "pocket" and not here.deleted:
                    self.games.append((replace(result, note=result.note or here.note), here.id))
            elif alike[digest := digest_of(result.game, result.played, seats)]:
                alike[digest] -= 1
            else:
                self.games.append((result, None))

    @property
    def already_here(self) -> int:
        return len(self._parcel.games) - len(self.games)

    def save(self, connection: Connection) -> stored.Import | None:
        """Returns the import of its games, which can be undone, if there were any to add."""
        self._save_rules(connection)
        if self._parcel.names:
            NAMES_FROM_HOME.write(connection, self._parcel.names)
        if not self.games:
            return None
        freed = update(results).where(_UNDONE, results.c.source == "pocket").values(fingerprint=None)
        connection.execute(freed)
        keys = add_results(connection, [result for result, _ in self.games])
        replacing = {key: old for key, (_, old) in zip(keys, self.games, strict=True)}
        made = stored.Import(file_name="Games from a phone")
        return stored.add_import(connection, secrets.token_hex(8), made, replacing)

    def _save_rules(self, connection: Connection) -> None:
        for file, usual in self.rule_sets:
            game = file.rules.game
            if not game.takes_titles:
                saved = import_rule_set(connection, file.name, file.rules, file.notes, file.agreed)
                if usual:
                    make_usual(connection, saved)
            # Games that come home do not change how a title is won there.
            elif not (self._parcel.games and rule_sets_for(connection, game)[0].is_saved):
                remember_title(connection, game, file.rules.spec())
        if any(self.cover.values()) and not any(read_cover(connection).values()):
            write_cover(connection, self.cover)
