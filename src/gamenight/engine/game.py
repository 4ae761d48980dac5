"""A game as the rest of the program knows it, and a set of rules to play it by."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NoReturn

from pydantic import ValidationError

from gamenight.engine.errors import Refused, first_fault
from gamenight.engine.options import Options
from gamenight.engine.pad import PadEntry, PadPosition, PadScorer
from gamenight.engine.state import AnyState, Chance, Event, Move, View
from gamenight.engine.words import listing, quoted

Lots = tuple[
    dict[int, int], ...
]  # lots drawn in the open for who starts: what each seat drew, round by round

TITLE_MARK = "~"  # in the key of a game that the family has named


def by_lot(players: int, chance: Chance) -> tuple[int, Lots]:
    return chance.lot(players), ()


def _not_online(*_: object) -> NoReturn:
    raise Refused("This game has only a scorepad.")


@dataclass(frozen=True)
class Stat:
    """A figure in `Sheet.stats` that the family's records rank people by: their highest in one game."""

    key: str  # stored with every result, so it must never change
    title: str
    out_of: str | None = None  # another key. If given, people are ranked by this share over all their games.
    is_record: bool = True  # otherwise it is shown only on a person's own page


@dataclass(frozen=True, eq=False)
class Game:
    key: str
    title: str
    blurb: str
    place: int  # in lists of the games
    presets: Mapping[str, Options]  # the default comes first
    score_pad: PadScorer
    pad_view_type: type  # the pages' declarations are generated from the three types
    pad_entry_types: tuple[type[PadEntry], ...]
    usual_players: int
    # A game without these three has only a scorepad, and no bots, rulebook or lesson.
    view_type: type[View] | None = None
    state: Callable[[Any, int, int], AnyState] = _not_online
    parse: Callable[[str], Move] = _not_online
    # It stands for any game that the family names. Each title is then a game of its own: see `titled`.
    takes_titles: bool = False
    stats: tuple[Stat, ...] = ()
    other_titles: tuple[str, ...] = ()  # that a file of past results may call it by
    seating_note: str = ""  # shown where a scorepad's players are listed in order
    # Raise this when stored moves would replay differently. Tables of another version are not opened.
    rules_version: int = 1
    hides_cards: bool = True
    expert_can_estimate: bool = False  # so it plays and reviews without numba
    choose_first: Callable[[int, Chance], tuple[int, Lots]] = by_lot
    # Events that people need a longer look at, by kind, as a multiple of the table's pause between moves.
    pauses: Mapping[str, float] = field(default_factory=dict)
    phrases: tuple[str, ...] = ()  # that players can send each other, besides those of every game
    constants: object = None  # fixed numbers that this game's page needs
    pad_position: PadPosition | None = None  # for games whose scorepad has a coach

    @property
    def folder(self) -> str:
        """The name of this game's folder under `games`."""
        return self.key.partition(TITLE_MARK)[0].replace("-", "_")

    @property
    def plays_online(self) -> bool:
        return self.view_type is not None

    def pause_after(self, events: Iterable[Event]) -> float:
        return max((self.pauses.get(event.kind, 1) for event in events), default=1)

    def rules(self, spec: Mapping[str, Any] | None = None) -> "Rules":
        """Rules from a record's `rules`: a preset, and any options that differ from it."""
        changes = dict(spec or {})
        preset = str(changes.pop("preset", next(iter(self.presets)))).strip().lower()
        if preset not in self.presets:
            known = listing(self.presets, "or")
            raise Refused(f"{self.title} has no preset {quoted(preset)}. Choose {known}.")
        base = self.presets[preset]
        if unknown := [name for name in changes if name not in type(base).model_fields]:
            raise Refused(f"{self.title} has no option {quoted(unknown[0])}.")
        try:
            return Rules(self, preset, base.model_validate(base.model_dump() | changes) if changes else base)
        except ValidationError as error:
            raise Refused(first_fault(error)) from None


@dataclass(frozen=True)
class Rules:
    game: Game
    preset: str
    options: Options

    @property
    def name(self) -> str:
        """What to call these rules when the family has given them no name."""
        return f"{self.preset.title()} rules{', changed' if self.changes() else ''}"

    def resolved(self) -> dict[str, Any]:
        """Every option spelled out, so that a stored game outlives a change to its preset."""
        return {"preset": self.preset} | self.options.model_dump(mode="json")

    def changes(self) -> dict[str, Any]:
        base = self.game.presets[self.preset].model_dump(mode="json")
        mine = self.options.model_dump(mode="json")
        return {name: value for name, value in mine.items() if value != base[name]}

    def spec(self) -> dict[str, Any]:
        return {"preset": self.preset} | self.changes()

    def with_teams(self, teams: int | None) -> "Rules":
        """These rules for a table that has chosen its own number of teams, if it has."""
        return self if teams is None else self.game.rules(self.spec() | {"teams": teams})

    def seats(self, players: int) -> bool:
        """Whether this many can play by these rules."""
        try:
            self.options.check_table(players)
        except Refused:
            return False
        return True

    def start(self, players: int, first: int) -> AnyState:
        self.options.check_table(players)
        if not 0 <= first < players:
            raise Refused(f"The first seat must be from 0 to {players - 1}.")
        return self.game.state(self.options, players, first)
