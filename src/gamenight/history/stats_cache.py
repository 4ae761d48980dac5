"""Current statistics, without reading the whole history for every page.

A rating depends on every game before it. So the statistics are saved as checkpoints. A change to a result
drops those from its date on, and the next reader continues from the last one that is left.
"""

from contextlib import suppress
from functools import cache, partial
from threading import Lock

from pydantic import TypeAdapter

from gamenight.engine.registry import GAMES
from gamenight.history.checkpoints import Checkpoint, latest_checkpoint, revision, save_checkpoints
from gamenight.history.past_games import family_games
from gamenight.history.periods import Period
from gamenight.history.stats import STATS_VERSION, FamilyStats
from gamenight.history.tally_cache import tally_for
from gamenight.storage.database import Database
from gamenight.storage.errors import StorageFault

SPACING = 32  # games between the closest checkpoints
# Several phones may ask at once, and the later ones need only read what the first has saved.
_computing = Lock()


@cache
def _adapter() -> TypeAdapter[FamilyStats]:
    return TypeAdapter(FamilyStats)


def stats_for(database: Database, game: str) -> FamilyStats:
    with _computing:
        with database.reading() as connection:
            seen, start = revision(connection), latest_checkpoint(connection, game, STATS_VERSION)
            since = family_games(connection, game, start)
        stats = _adapter().validate_json(start.body) if start else FamilyStats()
        worth_keeping, new = partial(_worth_keeping, total=stats.games + len(since)), []
        for past in since:
            stats.add(past)
            if worth_keeping(stats.games):
                body = _adapter().dump_json(stats).decode()
                new.append(Checkpoint(game, stats.games, past.played, past.id, STATS_VERSION, body))
        if new:
            # On a full disk the figures are still right. They are just computed again next time.
            with suppress(StorageFault), database.writing() as connection:
                if revision(connection) == seen:
                    save_checkpoints(connection, new, worth_keeping)
        return stats


def all_stats(database: Database) -> dict[str, FamilyStats]:
    """Routes that change past results call this too, so that the next reader finds everything ready."""
    for game in GAMES:
        tally_for(database, game, Period())
    return {game: stats_for(database, game) for game in GAMES}


def _worth_keeping(games: int, total: int) -> bool:
    """The latest, and earlier ones at doubling distances: few to store, yet one near any recent change."""
    steps, rest = divmod(games, SPACING)
    return games == total or (rest == 0 and total // SPACING - steps < 2 * (steps & -steps))
