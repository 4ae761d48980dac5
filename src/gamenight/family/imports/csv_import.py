"""Importing past results: which of a file's games and people are new."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from datetime import date, datetime, time

from sqlalchemy import Connection

from gamenight.family.imports.csv_games import ImportChoices, group_into_games
from gamenight.family.imports.csv_rows import read_rows
from gamenight.family.imports.uploads import decode_upload
from gamenight.games.errors import Refused
from gamenight.games.names import spelling_of
from gamenight.store.checkpoints import revision
from gamenight.store.database import Database
from gamenight.store.history import games_between
from gamenight.store.people import people_by_spelling
from gamenight.store.results import Result, add_results

LARGEST_CSV = 8_000_000  # bytes
MOST_NEW_PEOPLE = 500
_HOW_TO_SAVE = (
    "In Excel, choose Save As and “CSV UTF-8”. In Numbers, choose Export To, CSV and “Unicode (UTF-8)”. "
    "In Google Sheets, choose Download and “Comma-separated values”."
)


@dataclass(frozen=True)
class ImportPreview:
    new: list[Result]
    new_people: list[str]
    known: int  # games that the family already has
    deleted: int  # those of them that were deleted, and stay so


def read_csv(data: bytes, choices: ImportChoices, today: date) -> list[Result]:
    """Raises `AmbiguousDates` or `AmbiguousRepeats` if the file needs a choice that is missing."""
    return group_into_games(read_rows(decode_upload(data, LARGEST_CSV, _HOW_TO_SAVE), today), choices, today)


def preview(connection: Connection, results: list[Result]) -> ImportPreview:
    """A game is a duplicate if its day, people and scores match a stored one, even after a rename."""
    people = people_by_spelling(connection)

    def who(name: str) -> int | str:
        return people.get(spelling_of(name), spelling_of(name))

    first, last = results[0].played, results[-1].played
    stored: dict[bool, Counter[Hashable]] = {False: Counter(), True: Counter()}
    for past in games_between(
        connection, datetime.combine(first, time.min), datetime.combine(last, time.max)
    ):
        scores = ((player.person or who(player.name), player.score) for player in past.players)
        stored[past.deleted][_identity(past.game, past.played, scores)] += 1
    new, deleted = [], 0
    for result in results:
        identity = _identity(
            result.game, result.played, ((who(one.name), one.score) for one in result.placings)
        )
        # Each stored game matches only one in the file, as two games on a day can have the same scores.
        if stored[False][identity]:
            stored[False][identity] -= 1
        elif stored[True][identity]:
            stored[True][identity] -= 1
            deleted += 1
        else:
            new.append(result)
    new_people: dict[str, str] = {}
    for placing in (placing for result in new for placing in result.placings):
        if not placing.bot and spelling_of(placing.name) not in people:
            new_people.setdefault(spelling_of(placing.name), placing.name)
    if len(new_people) > MOST_NEW_PEOPLE:
        raise Refused(f"One file can bring {MOST_NEW_PEOPLE} new people at most. Check its Player column.")
    return ImportPreview(new, sorted(new_people.values(), key=str.casefold), len(results) - len(new), deleted)


def import_results(database: Database, results: list[Result]) -> int:
    """Store those that are new, all or none, and say how many."""
    # Comparing is slow in a long history, so it is done before the write lock, which blocks every table.
    with database.reading() as connection:
        seen, new = revision(connection), preview(connection, results).new
    with database.writing() as connection:
        if revision(connection) != seen:
            new = preview(connection, results).new
        return len(add_results(connection, new))


def _identity(game: str, played: datetime, scores: Iterable[tuple[int | str, int]]) -> Hashable:
    return game, played.date(), tuple(sorted((score, repr(who)) for who, score in scores))
