"""Carries out an import's plan, all or none."""

from dataclasses import replace
from datetime import datetime, timedelta
from math import inf

from sqlalchemy import Connection

from gamenight.history.results import add_results
from gamenight.imports.plan import Match, Plan
from gamenight.imports.reading import Reading
from gamenight.imports.stored import Details, Import, add_import, rename_in, set_column


def with_times(plan: Plan) -> list[tuple[Match, datetime]]:
    """Games with the same time count in the order that they were stored, so a corrected one would come last.

    Where that is not the file's order, a game is set a microsecond after the one before it.
    """
    times, latest, earlier = [], dict[datetime, tuple[datetime, float]](), plan.earlier_games
    for match in plan.matches:
        result, kept = match.game.result, match.stored if match.action == "skip" else None
        place = (kept.played, kept.id) if kept else (result.played, inf)
        minute = place[0].replace(second=0, microsecond=0)
        if minute in latest and place < latest[minute] and (not kept or kept.id in earlier):
            place = latest[minute][0] + timedelta(microseconds=1), place[1]
        latest[minute] = max(place, latest.get(minute, place))
        times.append((match, place[0]))
    return times


def moved_games(timed: list[tuple[Match, datetime]]) -> dict[int, tuple[datetime, datetime]]:
    """The old and new times of the stored games that change places within their day."""
    return {
        match.stored.id: (match.stored.played, when)
        for match, when in timed
        if match.stored and match.action == "skip" and match.stored.played != when
    }


def save_plan(connection: Connection, plan: Plan, reading: Reading, form: str) -> Import | None:
    """There is no import if nothing changes."""
    timed = with_times(plan)
    new, moved = [(match, when) for match, when in timed if match.action != "skip"], moved_games(timed)
    kept = {one.stored.id: one.game.result for one in plan.changed() if one.stored and one.action == "skip"}
    removed = [past.id for past in plan.gone if plan.removes_gone]
    if not (new or moved or kept or plan.renames or removed):
        return None
    for rename in plan.renames:
        rename_in(connection, list(plan.earlier_games), rename)
    set_column(connection, "played", ((key, when) for key, (_, when) in moved.items()))
    keys = add_results(connection, [replace(match.game.result, played=when) for match, when in new])
    replaced = [match.stored.id if match.stored and match.action == "replace" else None for match, _ in new]
    details = Details(
        layout=reading.layout,
        answers=reading.answered(),
        games=keys + [match.stored.id for match in plan.matches if match.stored and match.action == "skip"],
        kept=kept,
        removed=removed,
        all_removed=removed + [key for one in plan.earlier for key in one.removed],
        renames=plan.renames,
        old_times={key: then for key, (then, _) in moved.items()},
    )
    return add_import(connection, form, reading.file_name, details, dict(zip(keys, replaced, strict=True)))
