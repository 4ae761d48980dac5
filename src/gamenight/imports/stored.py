"""Imports of past results. Each is kept as a whole, so that it can be undone."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, bindparam, false, func, insert, select, update

from gamenight import clock
from gamenight.engine.errors import NotFound
from gamenight.history.checkpoints import drop_checkpoints_from
from gamenight.history.results import Result, add_results
from gamenight.people.people import bring_back_people, remove_unused_people
from gamenight.storage.schema import imported_results, imports, placings, results

_LARGEST_KEY = 2**63 - 1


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
    found = _read(connection, imports.c.id == key) if 0 < key <= _LARGEST_KEY else []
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
    # A name such as "Ann & Ben" goes with the last game that had it.
    remove_unused_people(connection, _people_only_in(connection, replaced))
    return import_by_id(connection, key)


def set_times(connection: Connection, times: Mapping[int, datetime]) -> None:
    """Moves results, by id, to later in their day."""
    if not times:
        return
    change = update(results).where(results.c.id == bindparam("key")).values(played=bindparam("time"))
    connection.execute(change, [{"key": key, "time": time} for key, time in times.items()])
    first_day = min(times.values()).replace(hour=0, minute=0, second=0, microsecond=0)
    for game in connection.scalars(
        select(results.c.game).where(results.c.played >= first_day).distinct()
    ).all():
        drop_checkpoints_from(connection, game, first_day)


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
    remove_unused_people(connection, _people_only_in(connection, _in_import(key)))


def _set_withdrawn(connection: Connection, which: ColumnElement[bool], withdrawn: bool) -> None:
    connection.execute(update(results).where(which).values(withdrawn=withdrawn))
    firsts = select(results.c.game, func.min(results.c.played)).where(which).group_by(results.c.game)
    for game, played in connection.execute(firsts).all():
        drop_checkpoints_from(connection, game, played)
    bring_back_people(connection, which)


def _people_only_in(connection: Connection, which: ColumnElement[bool]) -> list[int]:
    """Of these withdrawn results. Someone with a deleted game or an open scorepad was here before."""
    theirs = select(placings.c.person).join(results).where(which, placings.c.person.is_not(None))
    kept = (results.c.withdrawn == false()) | results.c.code.is_not(None)
    return list(connection.scalars(theirs.except_(select(placings.c.person).join(results).where(kept))))
