"""Up-to-date tallies, without adding up the whole history for every page.

A rating depends on every game before it. So tallies are saved as checkpoints, a change to a result
drops those from its date on, and the next reader carries on from the last one that is left.
"""

from contextlib import suppress
from functools import cache, partial
from threading import Lock

from pydantic import TypeAdapter

from gamenight.family.tally import METHOD, Tally
from gamenight.games import GAMES
from gamenight.store.checkpoints import Checkpoint, latest_checkpoint, revision, save_checkpoints
from gamenight.store.database import Database, StorageFault
from gamenight.store.history import family_games

SPACING = 32  # games between the closest checkpoints
# Several phones may ask at once, and the later ones need only read what the first has saved.
_adding_up = Lock()


@cache
def _as_json() -> TypeAdapter[Tally]:
    return TypeAdapter(Tally)


def tally_of(database: Database, game: str) -> Tally:
    with _adding_up:
        with database.reading() as connection:
            seen, start = revision(connection), latest_checkpoint(connection, game, METHOD)
            since = family_games(connection, game, start)
        tally = _as_json().validate_json(start.body) if start else Tally()
        worth_keeping, new = partial(_worth_keeping, total=tally.games + len(since)), []
        for past in since:
            tally.add(past)
            if worth_keeping(tally.games):
                body = _as_json().dump_json(tally).decode()
                new.append(Checkpoint(game, tally.games, past.played, past.id, METHOD, body))
        if new:
            # On a full disk the figures are still right. They are only added up again next time.
            with suppress(StorageFault), database.writing() as connection:
                if revision(connection) == seen:
                    save_checkpoints(connection, new, worth_keeping)
        return tally


def tallies(database: Database) -> dict[str, Tally]:
    """Whoever changes the past calls this too, so that the wait falls on them and not on the next reader."""
    return {game: tally_of(database, game) for game in GAMES}


def _worth_keeping(games: int, total: int) -> bool:
    """The latest, and earlier ones at doubling distances: few to store, yet one near any recent change."""
    steps, rest = divmod(games, SPACING)
    return games == total or (rest == 0 and total // SPACING - steps < 2 * (steps & -steps))
