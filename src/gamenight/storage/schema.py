"""Today's tables. A change here needs a migration, and a test checks that the two agree."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Float,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
)

LARGEST_ID = 2**63 - 1  # SQLite refuses even to compare with more

metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("code", String, primary_key=True),
    Column("kind", String, nullable=False),
    Column("game", String, nullable=False),
    Column("rules", String, nullable=False),  # JSON, every option spelled out
    Column("rules_name", String, nullable=False),
    Column("rules_version", Integer, nullable=False),
    Column("status", String, nullable=False),
    Column("setup", String, nullable=False),  # JSON: seats and settings
    Column("updated", DateTime, nullable=False),  # local time, for people to read
    Column("updated_utc", Float, nullable=False, server_default="0"),  # a timestamp, for ages and order
    Index("tables_by_status", "status", "kind", "updated_utc"),
    Index("tables_by_kind", "kind", "game", "updated_utc"),
)

entries = Table(
    "entries",
    metadata,
    Column("code", ForeignKey("tables.code"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", String, nullable=False),  # JSON
)

rule_sets = Table(
    "rule_sets",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("game", String, nullable=False),
    Column("name", String, nullable=False),
    Column("rules", JSON, nullable=False),  # every option spelled out
    Column("notes", JSON, nullable=False, server_default="{}"),  # the family's own text, by heading
    Column("agreed", JSON, nullable=False, server_default="[]"),  # the readings that it has agreed to
    Column("deleted", Boolean, nullable=False, server_default="0"),
    sqlite_autoincrement=True,
)

settings = Table(
    "settings",
    metadata,
    Column("name", String, primary_key=True),
    Column("value", JSON, nullable=False),
)

people = Table(
    "people",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", String, nullable=False),
    Column("badge", Integer, nullable=False, server_default="0"),  # picks their color and emblem
    # A merge sets only this, and whatever holds their id keeps it. So clearing it undoes the merge.
    Column("merged_into", Integer),
    Column("removed", Boolean, nullable=False, server_default="0"),  # from the list, while they have no games
    sqlite_autoincrement=True,  # ids are not reused, so an old link never leads to a different person
)

# Every name that a person has gone by, in folded case, so that an old name still finds them.
spellings = Table(
    "spellings",
    metadata,
    Column("spelling", String, primary_key=True),
    Column("person", ForeignKey("people.id"), nullable=False),
    Column("name", String, nullable=False, server_default=""),  # as it was written
)

results = Table(
    "results",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("code", String, unique=True),
    Column("fingerprint", String, unique=True),
    Column("game", String, nullable=False),
    Column("rules_name", String, nullable=False),
    Column("played", DateTime, nullable=False),
    Column("source", String, nullable=False),
    Column("with_bots", Boolean, nullable=False),
    Column("ended_early", Boolean, nullable=False),
    Column("deleted", Boolean, nullable=False),
    Column("withdrawn", Boolean, nullable=False),  # its scorepad is open again, or an import took it back
    Column("sheet", JSON),
    Column("version_of", Integer),  # the result that was fixed, if this withdrawn one is what it said before
    Column("lowest_wins", Boolean, nullable=False, server_default="0"),
    Column("note", String, nullable=False, server_default=""),
    Index("results_by_version_of", "version_of"),
    # A covering index for the filters of the history page, so that listing does not read score sheets.
    Index("results_by_date", "withdrawn", "deleted", "played", "id", "game", "with_bots"),
)

placings = Table(
    "placings",
    metadata,
    Column("result", ForeignKey("results.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("side", Integer, nullable=False),
    Column("person", ForeignKey("people.id")),  # none for a bot
    Column("name", String, nullable=False),  # as it was written at the time
    Column("score", Integer, nullable=False),
    Column("won", Boolean, nullable=False),
    Column("stats", JSON, nullable=False),
    Column("against", String),  # a level of bot, or "other"; none in a game without bots, or a lesson
    Index("placings_by_person", "person", "result", "won", "name"),
)

# Online games whose mistakes have yet to be counted.
reviews_due = Table(
    "reviews_due",
    metadata,
    Column("result", ForeignKey("results.id"), primary_key=True),
    Column("failures", Integer, nullable=False),
)

# For each seat at which a person made a decision of their own.
mistakes = Table(
    "mistakes",
    metadata,
    Column("result", ForeignKey("results.id"), primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("decisions", Integer, nullable=False),
    Column("mistakes", Integer, nullable=False),
)

imports = Table(
    "imports",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("form", String, unique=True),  # the same form, sent again, is the same import
    Column("file_name", String, nullable=False),
    Column("made", DateTime, nullable=False),  # local time
    Column("undone", Boolean, nullable=False),
    Column(
        "details", JSON, nullable=False, server_default="{}"
    ),  # its answers, its games, and what else it changed
    sqlite_autoincrement=True,
)

imported_results = Table(
    "imported_results",
    metadata,
    Column("result", ForeignKey("results.id"), primary_key=True),
    Column("import_id", ForeignKey("imports.id"), nullable=False),
    Column("replaced", ForeignKey("results.id")),  # the result that comes back if the import is undone
    Index("imported_results_by_import", "import_id"),
)

family_events = Table(
    "family_events",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("form", String, unique=True),  # the same form, sent again, is the same event
    Column("name", String, nullable=False),
    Column("began", DateTime, nullable=False),  # local time
    Column("ended", DateTime),
    Column("deleted", Boolean, nullable=False),
    Column("plan", String, nullable=False),  # JSON: who has come, and each round's tables
    sqlite_autoincrement=True,
)
