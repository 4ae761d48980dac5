"""All that tables send to pages and programs. The pages' declarations are generated from these models."""

from collections.abc import Callable
from datetime import date
from functools import cache
from typing import Annotated, Any

from pydantic import Field, JsonValue, PlainSerializer, TypeAdapter

from gamenight.engine.bots import Level
from gamenight.engine.cards import Cards
from gamenight.engine.game import Lots
from gamenight.engine.message import Message
from gamenight.engine.pad import PadRow
from gamenight.engine.sheet import Sheet, Sides
from gamenight.play.setup import Notice, Pace, Practice, ProposalKind
from gamenight.play.stored import Kind, Status

_adapter_for: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def _as_declared(view: object) -> Any:
    return None if view is None else _adapter_for(type(view)).dump_python(view, mode="json")


# A game's own view, written by its own type, which is also what its declaration is made from.
GameView = Annotated[object, PlainSerializer(_as_declared)]


class Heading(Message):
    """What every table and scorepad says of itself."""

    code: str
    kind: Kind
    game: str
    status: Status
    finished: bool
    number: int
    rematch: str | None
    family_event: int | None
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class OnlineSummary(Heading):
    turn: int | None
    players: list[str]
    view: GameView


class ToldEvent(Message):
    kind: str
    seat: int | None
    text: str
    to_you: dict[int, str]  # the text as it is said to each seat that it names
    cards: Cards
    dice: tuple[int, ...]


class ToldMove(Message):
    number: int
    seat: int | None
    events: list[ToldEvent]
    pause: float  # how long to show it, as a multiple of the table's pace


class SeatStatus(Message):
    name: str
    badge: int  # picks the color and the emblem
    bot: Level | None = None
    person: bool = False  # with a bot as well, the bot is standing in
    present: bool = False
    alerted: bool = False  # their phone is told when it is their turn
    hints_used: int = 0
    saved_for: str = ""


class ProposalStatus(Message):
    id: str
    kind: ProposalKind
    seat: int
    mine: bool
    waiting: list[int]
    to_answer: bool
    question: str
    wait: str  # who is awaited, and what else would end the wait


class UndoOffer(Message):
    seat: int
    number: int
    erases: str
    later_moves: int


class Reaction(Message):
    """Something that a player said: a set phrase, or their own words."""

    id: str
    seat: int | None  # None once they have left the table
    name: str
    badge: int
    text: str
    after: int  # the table's number at the time


class RuleDifference(Message):
    title: str
    taught: str
    own: str


class LessonStatus(Message):
    done: int
    steps: int
    idea: str  # these three are empty while the bots play
    do: str
    moves: list[str]  # that the learner is asked for
    by_hint: bool
    meanwhile: str  # about what followed the step before
    learned: tuple[str, ...]  # at the end
    rules_name: str  # of the rules that the learner chose
    differences: list[RuleDifference]  # between those and the lesson's


class OnlineUpdate(Heading):
    """All that the page of an online table shows. Each update replaces the one before."""

    turn: int | None
    seats: list[SeatStatus]
    sides: Sides
    team_choices: list[Sides]  # each way in which a lobby can divide its seats
    pace: Pace
    hints: bool
    learning: bool
    lesson: LessonStatus | None  # for the learner
    practice: Practice | None
    practice_begun: bool  # a person has moved there
    notices: list[Notice]  # the latest few, since one change can bring several
    reactions: list[Reaction]
    video_call: str | None
    closed: bool
    news: list[ToldMove]
    lots: Lots  # until the first move
    sheet: Sheet | None  # once the game is over
    unread: list[Notice]  # that have waited for this browser
    mine: list[int]
    mine_before: list[int]  # the seats that it can take back
    view: GameView
    view_on_turn: GameView = Field(None, exclude_if=lambda view: view is None)  # on a shared device
    proposals: list[ProposalStatus]
    undoable: list[UndoOffer]  # for each of the caller's seats that has a move to take back


class Story(Message):
    plays: list[ToldMove]
    notices: list[Notice]
    reactions: list[Reaction]
    sheet: Sheet


class ReplayStep(Message):
    made: int
    moves: int
    seats: list[SeatStatus]
    view: GameView
    hidden: tuple[dict[str, Cards], ...]
    news: list[ToldMove]
    next_choice: int | None  # the next move that is no deal or shuffle, counted from 1


class CoachNote(Message):
    made: int  # moves before the one that it is about
    seat: int
    played: str
    better: str


class CoachNotes(Message):
    notes: list[CoachNote] | None  # in the order of play; None while the coach is still at work


class SlotText(Message):
    slot: str
    text: str


class SlotFault(Message):
    """An entry that a correction has left against the rules."""

    slot: str
    reason: str
    counts: bool  # it is in the totals all the same


class PadStep(Message):
    number: int
    slot: str
    text: str


class PadUpdate(Heading):
    """All that a scorepad's page shows."""

    players: tuple[str, ...]
    badges: list[int]
    order: tuple[int, ...]  # the seats at the table now, clockwise
    started: bool
    complete: bool  # it has been played to its end
    ended_early: bool
    lowest_wins: bool
    date: date
    view: GameView
    sheet: Sheet
    grid: tuple[PadRow, ...]  # the sheet with its empty boxes, and each box's slot
    slots: dict[str, dict[str, JsonValue]]
    versions: dict[str, int]
    lines: list[SlotText]
    missing: list[SlotText]  # empty slots that play has gone past
    faults: list[SlotFault]
    recent_ids: list[str]  # by which a phone knows that its entry was saved, even if the answer is lost
    undo: PadStep | None  # the latest entry that has not been undone
    redo: PadStep | None  # the latest undo, until there is another entry
    remarks: list[str]


class ResultNews(Message):
    tally: str  # the month's, or why the game does not count
    records: list[str]


class Preview(Message):
    """What a move would lead to, or else why it would be refused."""

    outcome: str | None = None
    reason: str | None = None
    rule: str | None = None


class TableCode(Message):
    code: str


class CreatedTable(TableCode):
    tokens: list[str | None]
