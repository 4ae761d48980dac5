"""Statistics saved along the way, so that a page adds up only the games since the last checkpoint."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

from sqlalchemy import Connection, delete, insert, select

from gamenight.storage.schema import checkpoints, tallies
from gamenight.storage.settings import read_setting, write_setting

_REVISION = "results_revision"


@dataclass(frozen=True)
class Checkpoint:
    game: str
    games: int  # how many results it covers
    played: datetime  # of the last of them
    result: int
    method: int  # the version of the sums that made it
    body: str


def revision(connection: Connection) -> int:
    """A counter of changes to the results, by which a reader can tell that what it read is stale."""
    return int(read_setting(connection, _REVISION) or 0)


def drop_checkpoints_from(connection: Connection, game: str, played: datetime) -> None:
    """Whatever changes a result must call this in the same transaction. It drops tallies too."""
    connection.execute(delete(checkpoints).where(checkpoints.c.game == game, checkpoints.c.played >= played))
    connection.execute(delete(tallies).where(tallies.c.game == game, tallies.c.last >= played.date()))
    write_setting(connection, _REVISION, revision(connection) + 1)


def latest_checkpoint(connection: Connection, game: str, method: int) -> Checkpoint | None:
    query = select(checkpoints).where(checkpoints.c.game == game, checkpoints.c.method == method)
    row = connection.execute(query.order_by(checkpoints.c.games.desc()).limit(1)).first()
    return Checkpoint(*row) if row else None


def save_checkpoints(connection: Connection, new: Sequence[Checkpoint], keep: Callable[[int], bool]) -> None:
    """Add one game's checkpoints, and drop its older ones unless `keep` wants their count of games."""
    of_game = checkpoints.c.game == new[0].game
    counts = connection.scalars(select(checkpoints.c.games).where(of_game))
    unwanted = [games for games in counts if not keep(games)]
    connection.execute(delete(checkpoints).where(of_game, checkpoints.c.games.in_(unwanted)))
    connection.execute(insert(checkpoints).prefix_with("OR REPLACE"), [*map(asdict, new)])
