"""A parcel: finished games on their way home from the pocket edition, or the family's rules and names.

It is one JSON object, sent as a file, or compressed into the end of a link.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from string import Formatter
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    NaiveDatetime,
    ValidationError,
    model_validator,
)
from pydantic_core import from_json
from sqlalchemy import Connection, func, select

from gamenight.engine.bots import Level
from gamenight.engine.errors import Refused, first_fault
from gamenight.engine.names import Name
from gamenight.engine.registry import GAMES
from gamenight.engine.sheet import LARGEST_SCORE, Sheet
from gamenight.history.past_games import PastGame, every_game, sheet_of
from gamenight.history.results import FIRST_YEAR, MOST_PLAYERS, tidy_note
from gamenight.house_rules.family_text import read_cover
from gamenight.house_rules.rule_sets import RuleSet, rule_sets_for
from gamenight.house_rules.titles import family_titles
from gamenight.imports import limits
from gamenight.people.people import names_to_offer
from gamenight.storage.schema import entries, results
from gamenight.storage.settings import Setting

ADDRESS = "/history/import/parcel"  # that takes one in
HOME_ADDRESS = Setting("home address", str)  # in the pocket edition, where Send home goes
FORMAT = 1
LONGEST_LINK = 60_000  # characters after the `#`
MOST_GAMES = 5_000
MOST_RULE_SETS = 1_000
ARRIVED = "parcel"  # starts the fingerprint of a result that came in one, before its identity and content
_ADVICE = "Choose the .json file that Send home saved, without editing it."

Score = Annotated[int, Field(ge=-LARGEST_SCORE, le=LARGEST_SCORE)]
Line = Annotated[str, AfterValidator(tidy_note)]
Short = Annotated[str, Field(max_length=200)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class SentSeat(_Strict):
    name: Name
    side: int = Field(ge=0, lt=MOST_PLAYERS)
    score: Score
    won: bool
    bot: bool = False
    stats: dict[Short, Score] = Field(default={}, max_length=50)
    against: Level | Literal["other"] | None = None


def _numbers_in(sheet: Sheet) -> Iterator[int]:
    for cell in (cell for row in sheet.rows for cell in row.cells if cell):
        yield from (cell.points, cell.total, *(part.points for part in cell.parts))


class SentGame(_Strict):
    identity: str = Field(pattern=r"^[0-9a-f]{24}$")  # the same through every correction
    changes: int = 0  # grows with each, so that putting a mistake back is a correction too
    game: str = Field(max_length=600)
    rules_name: Line
    played: NaiveDatetime
    seats: list[SentSeat] = Field(min_length=1, max_length=MOST_PLAYERS)
    with_bots: bool = False
    ended_early: bool = False
    lowest_wins: bool = False
    note: Line = ""
    sheet: Sheet | None = None

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.played.year < FIRST_YEAR:
            raise ValueError(f"its date is before {FIRST_YEAR}")
        if any(seat.bot for seat in self.seats) and not self.with_bots:
            raise ValueError("it has a bot, and says that it has none")
        if sheet := self.sheet:
            seats = range(len(self.seats))
            # A remark is filled in by `str.format`, so it may ask for nothing but a seat's name.
            asked = {tuple(field) for remark in sheet.remarks for _, *field in Formatter().parse(remark)}
            if not (
                all(side and all(seat in seats for seat in side) for side in sheet.sides)
                and all(len(row.cells) == len(sheet.sides) for row in sheet.rows)
                and asked <= {(None, None, None), *((str(seat), "", None) for seat in seats)}
                and all(abs(number) < 2**53 for number in _numbers_in(sheet))
            ):
                raise ValueError("its score sheet does not fit its players")
        return self


class SentRules(_Strict):
    game: str = Field(max_length=600)
    name: Name
    rules: dict[str, Any]
    notes: dict[str, str] = {}
    agreed: list[str] = []
    usual: bool = False


class Parcel(_Strict):
    parcel: Literal[1]  # the format
    games: list[SentGame] = Field(default=[], max_length=MOST_GAMES)
    rule_sets: list[SentRules] = Field(default=[], max_length=MOST_RULE_SETS)
    names: list[Name] = Field(default=[], max_length=limits.MOST_NEW_PEOPLE)
    cover: dict[str, str] = {}
    sender: Short = ""  # its address

    def as_text(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    def as_link_ending(self) -> str:
        return urlsafe_b64encode(zlib.compress(self.as_text().encode())).decode().rstrip("=")


def site_at(address: str) -> str:
    """The address without anything after its path, or "" if it is not a web address."""
    try:
        parts = urlsplit(address)
        is_plain = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return ""
    is_plain = is_plain and not set(parts.netloc) & set("@\\ ")
    return f"{parts.scheme}://{parts.netloc}{parts.path}" if is_plain else ""


def _digest(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()[:24]


def identity_from(fingerprint: str) -> str:
    return fingerprint.split()[1] if fingerprint.startswith(f"{ARRIVED} ") else _digest(fingerprint)


def identities(connection: Connection, games: Sequence[PastGame]) -> dict[int, str]:
    """By id. Each comes from the game itself, so it is the same in a backup that is opened elsewhere."""
    # A scorepad's first entry has a random id.
    first_entry = select(entries.c.body).where(entries.c.code == results.c.code, entries.c.number == 1)
    query = select(results.c.id, results.c.fingerprint, first_entry.scalar_subquery())
    stored = {key: (fingerprint, entry) for key, fingerprint, entry in connection.execute(query)}

    def identity(past: PastGame) -> str:
        fingerprint, entry = stored[past.id]
        if fingerprint:
            return identity_from(fingerprint)
        seats = [(one.played_as, one.score) for one in past.players]
        return _digest(past.code, entry) if entry else _digest(past.game, past.played.isoformat(), seats)

    return {past.id: identity(past) for past in games}


def _changes(connection: Connection, past: PastGame) -> int:
    written = select(func.count()).where(entries.c.code == past.code)
    fixed = select(func.count()).where(results.c.version_of == past.id)
    return connection.scalar(written if past.code else fixed) or 0


def _sent_game(connection: Connection, past: PastGame, identity: str) -> SentGame:
    shared = ("game", "rules_name", "played", "with_bots", "ended_early", "lowest_wins", "note")
    seats = [
        {name: getattr(one, name) for name in SentSeat.model_fields if name != "bot"}
        | {"bot": not one.person}
        for one in past.players
    ]
    own = {
        "identity": identity,
        "changes": _changes(connection, past),
        "sheet": sheet_of(connection, past.id),
    }
    return SentGame.model_validate({name: getattr(past, name) for name in shared} | own | {"seats": seats})


def _sent_rules(one: RuleSet) -> SentRules:
    return SentRules(
        game=one.rules.game.key,
        name=one.name,
        rules=one.rules.spec(),
        notes=dict(one.notes),
        agreed=sorted(one.agreed),
        usual=one.is_usual,
    )


def games_to_send(connection: Connection) -> list[PastGame]:
    """Oldest first."""
    return [past for past in every_game(connection) if not past.deleted]


def pack_games(connection: Connection, games: Sequence[PastGame], sender: str = "") -> Parcel:
    """With the way that each of the family's other titles among them is won."""
    known, titles = identities(connection, games), sorted({past.game for past in games} - GAMES.keys())
    usual = (rule_sets_for(connection, GAMES[key])[0] for key in titles)
    return Parcel(
        parcel=1,
        games=[_sent_game(connection, past, known[past.id]) for past in games],
        rule_sets=[_sent_rules(one) for one in usual if one.is_saved],
        sender=sender,
    )


def pack_family(connection: Connection, sender: str) -> Parcel:
    games = [*GAMES.values(), *family_titles(connection)]
    sets = (one for game in games for one in reversed(rule_sets_for(connection, game)))
    return Parcel(
        parcel=1,
        rule_sets=[
            _sent_rules(one) for one in sets if one.is_saved or (one.is_usual and one.rules.game.plays_online)
        ],
        names=names_to_offer(connection)[: limits.MOST_NEW_PEOPLE],
        cover={name: text for name, text in read_cover(connection).items() if text},
        sender=sender,
    )


def read_parcel(data: bytes) -> Parcel:
    if data.startswith(b"SQLite format 3"):
        raise Refused(f"That is a backup, which replaces every game when it is restored. {_ADVICE}")
    text = limits.decode_upload(data, limits.LARGEST_FILE, _ADVICE)
    try:
        fields = from_json(text)
    except ValueError as error:
        raise Refused(f"That file is not plain JSON ({error}). {_ADVICE}") from None
    if not isinstance(fields, dict) or "parcel" not in fields:
        raise Refused(f"That file holds something else. {_ADVICE}")
    if isinstance(fields["parcel"], int) and fields["parcel"] > FORMAT:
        raise Refused("That comes from a newer Game night. Upgrade this one, then try again.")
    try:
        return Parcel.model_validate(fields)
    except ValidationError as error:
        raise Refused(f"That file cannot be used. {first_fault(error)}") from None


def data_in_link(ending: str) -> bytes:
    unzipping = zlib.decompressobj()
    try:
        data = unzipping.decompress(urlsafe_b64decode(ending + "=="), limits.LARGEST_FILE + 1)
    except (ValueError, zlib.error):
        data = b""
    limits.check_size(data, limits.LARGEST_FILE)
    if not unzipping.eof:
        raise Refused("That link did not arrive whole. Send it again, or send the file instead.")
    return data
