"""Imports of past results. Each is kept as a whole, so that it can be undone, and its file known again."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, Connection, bindparam, func, insert, select, update

from gamenight import clock
from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.names import spelling_of
from gamenight.engine.words import count
from gamenight.people import names
from gamenight.people.people import People
from gamenight.storage.schema import LARGEST_ID, imported_results, imports, placings, results


class Rename(NamedTuple):
    person: int
    old: str
    new: str


class Import(BaseModel):
    # These are its row's and its results'. The rest are stored as its details.
    id: int = Field(default=0, exclude=True)
    file_name: str = Field(default="", exclude=True)
    made: datetime = Field(default_factory=clock.local_now, exclude=True)
    undone: bool = Field(default=False, exclude=True)
    added: int = Field(default=0, exclude=True)
    replaced: int = Field(default=0, exclude=True)

    layout: str = ""
    answers: dict[str, str] = {}
    games: list[int] = []  # each result that the file held, whether or not this import added it
    removed: list[int] = []
    all_removed: list[int] = []  # with those that the file's earlier versions removed
    renames: list[Rename] = []
    old_times: dict[int, datetime] = {}  # of results that were moved within their day

    @property
    def summary(self) -> str:
        games = {"added": self.added, "replaced": self.replaced, "removed": len(self.removed)}
        did = [f"{verb} {count(number, 'game')}" for verb, number in games.items() if number]
        did += [f"renamed {count(len(self.renames), 'player')}"] if self.renames else []
        return (", ".join(did) or "reordered some games").capitalize()


def _read(connection: Connection, condition: ColumnElement[bool]) -> list[Import]:
    """Newest first."""
    replaced = func.count(imported_results.c.replaced)
    counts = (func.count(imported_results.c.result) - replaced).label("added"), replaced.label("replaced")
    query = select(imports, *counts).outerjoin(imported_results).where(condition).group_by(imports.c.id)
    return [
        Import(**row._asdict(), **row.details) for row in connection.execute(query.order_by(-imports.c.id))
    ]


def standing_imports(connection: Connection) -> list[Import]:
    return _read(connection, ~imports.c.undone)


def import_by_id(connection: Connection, key: int) -> Import:
    found = _read(connection, imports.c.id == key) if 0 < key <= LARGEST_ID else []
    if not found:
        raise NotFound("There is no such import.")
    return found[0]


def import_by_form(connection: Connection, form: str) -> Import | None:
    return next(iter(_read(connection, imports.c.form == form)), None)


def add_import(connection: Connection, form: str, made: Import, stored: dict[int, int | None]) -> Import:
    """`stored` has the results that it has just added, each with the one that it replaces."""
    row = {"form": form, "file_name": made.file_name, "made": made.made, "undone": False}
    new = insert(imports).values(row | {"details": made.model_dump(mode="json")})
    key = connection.execute(new.returning(imports.c.id)).scalar_one()
    if links := [{"result": result, "import_id": key, "replaced": old} for result, old in stored.items()]:
        connection.execute(insert(imported_results), links)
    _withdraw_what_is_outdated(connection)
    return import_by_id(connection, key)


def undo_import(connection: Connection, key: int) -> None:
    made = import_by_id(connection, key)
    if made.undone:
        return
    # Without its form, the same preview can be imported again.
    connection.execute(update(imports).where(imports.c.id == key).values(undone=True, form=None))
    _withdraw_what_is_outdated(connection)
    played = dict(connection.execute(select(results.c.id, results.c.played)).all())
    same_day = ((one, then) for one, then in made.old_times.items() if played[one].date() == then.date())
    set_column(connection, "played", same_day)
    for rename in made.renames:
        # What has been done to the person since then stands.
        with suppress(Refused):
            if People(connection)[rename.person][:2] == (rename.person, rename.new):
                rename_in(connection, made.games, Rename(rename.person, rename.new, rename.old))


def rename_in(connection: Connection, games: list[int], rename: Rename) -> None:
    """These games were written down under the wrong name. If no others were, it is free for someone else."""
    names.rename(connection, rename.person, rename.new)
    theirs = (placings.c.person == rename.person) & (placings.c.result == bindparam("key"))
    connection.execute(
        update(placings).where(theirs).values(name=rename.new), [{"key": key} for key in games]
    )
    for other in names.other_names(connection, rename.person):
        if spelling_of(other.name) == spelling_of(rename.old) and not other.games:
            names.release(connection, rename.person, rename.old)


def _withdraw_what_is_outdated(connection: Connection) -> None:
    """Worked out afresh from the imports that stand, so that they can be undone in any order."""
    everything = _read(connection, imports.c.id > 0)
    links = connection.execute(select(imported_results)).all()
    undone = {one.id for one in everything if one.undone}
    replaced = {link.result: link.replaced for link in links}
    waiting = [link.replaced for link in links if link.import_id not in undone]
    waiting += [key for one in everything if not one.undone for key in one.all_removed]
    outdated = set()
    while waiting:
        if (key := waiting.pop()) and key not in outdated:
            outdated.add(key)
            waiting.append(replaced.get(key))
    outdated |= {link.result for link in links if link.import_id in undone}
    touched = {*replaced, *replaced.values(), *(key for one in everything for key in one.all_removed)}
    now = connection.execute(select(results.c.id, results.c.withdrawn)).all()
    changes = ((key, not was) for key, was in now if key in touched and was != (key in outdated))
    set_column(connection, "withdrawn", changes)


def set_column(connection: Connection, name: str, values: Iterable[tuple[int, object]]) -> None:
    """Of results, by id."""
    if rows := [{"key": key, "value": value} for key, value in values]:
        change = update(results).where(results.c.id == bindparam("key")).values({name: bindparam("value")})
        connection.execute(change, rows)
