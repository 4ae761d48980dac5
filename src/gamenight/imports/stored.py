"""Imports of past results. Each is kept as a whole, so that it can be undone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, bindparam, false, func, insert, select, update

from gamenight import clock
from gamenight.engine.errors import NotFound
from gamenight.history.results import Result, add_results
from gamenight.storage.schema import LARGEST_ID, imported_results, imports, results


@dataclass(frozen=True)
class Import:
    id: int
    file_name: str
    made: datetime
    undone: bool
    games: int
    replaced: int  # those of its games that took the place of another

    @property
    def added(self) -> int:
        return self.games - self.replaced


def _read(connection: Connection, *conditions: ColumnElement[bool]) -> list[Import]:
    """Newest first."""
    counts = func.count(imported_results.c.result), func.count(imported_results.c.replaced)
    query = select(imports.c.id, imports.c.file_name, imports.c.made, imports.c.undone, *counts)
    query = query.join_from(imports, imported_results).where(*conditions).group_by(imports.c.id)
    return [Import(*row) for row in connection.execute(query.order_by(imports.c.id.desc()))]


def standing_imports(connection: Connection) -> list[Import]:
    return _read(connection, imports.c.undone == false())


def import_by_id(connection: Connection, key: int) -> Import:
    found = _read(connection, imports.c.id == key) if 0 < key <= LARGEST_ID else []
    if not found:
        raise NotFound("There is no such import.")
    return found[0]


def import_by_form(connection: Connection, form: str | None) -> Import | None:
    return next(iter(_read(connection, imports.c.form == form)), None) if form else None


def span_of_import(connection: Connection, key: int) -> tuple[datetime, datetime]:
    """When its first and last games were played."""
    query = select(func.min(results.c.played), func.max(results.c.played)).where(_in_import(key))
    first, last = connection.execute(query).one()
    return first, last


def _in_import(key: int) -> ColumnElement[bool]:
    return results.c.id.in_(select(imported_results.c.result).where(imported_results.c.import_id == key))


def add_import(
    connection: Connection, form: str | None, file_name: str, new: Sequence[tuple[Result, int | None]]
) -> Import:
    """Each result comes with the id of the one that it replaces, if any."""
    row = {"form": form, "file_name": file_name, "made": clock.local_now(), "undone": False}
    key = connection.execute(insert(imports).values(row).returning(imports.c.id)).scalar_one()
    ids = add_results(connection, [result for result, _ in new])
    links = [
        {"result": result, "import_id": key, "replaced": replaced}
        for result, (_, replaced) in zip(ids, new, strict=True)
    ]
    connection.execute(insert(imported_results), links)
    replaced = results.c.id.in_(
        select(imported_results.c.replaced).where(imported_results.c.import_id == key)
    )
    _set_withdrawn(connection, replaced, True)
    return import_by_id(connection, key)


def set_times(connection: Connection, times: Mapping[int, datetime]) -> None:
    """Moves results, by id, to later in their day."""
    if not times:
        return
    change = update(results).where(results.c.id == bindparam("key")).values(played=bindparam("time"))
    connection.execute(change, [{"key": key, "time": time} for key, time in times.items()])


def undo_import(connection: Connection, key: int) -> None:
    """Its games go, and those that it replaced come back."""
    if import_by_id(connection, key).undone:
        return
    own, later = imported_results.alias(), imported_results
    standing = later.c.import_id.in_(select(imports.c.id).where(imports.c.undone == false()))
    own_results = select(own.c.result).where(own.c.import_id == key)
    replaced_again = select(later.c.replaced).where(standing, later.c.replaced.is_not(None))
    come_back = select(own.c.replaced).where(own.c.import_id == key, own.c.result.not_in(replaced_again))
    _set_withdrawn(connection, results.c.id.in_(come_back), False)
    _set_withdrawn(connection, _in_import(key), True)
    # Where a later import replaced one of these games, undoing that one must skip back over it.
    before = select(own.c.replaced).where(own.c.result == later.c.replaced).scalar_subquery()
    connection.execute(
        update(later).where(standing, later.c.replaced.in_(own_results)).values(replaced=before)
    )
    # Without its form, the same preview can be imported again.
    connection.execute(update(imports).where(imports.c.id == key).values(undone=True, form=None))


def _set_withdrawn(connection: Connection, which: ColumnElement[bool], withdrawn: bool) -> None:
    connection.execute(update(results).where(which).values(withdrawn=withdrawn))
