"""A whole game as text, and replaying one."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gamenight.engine.errors import BadRecord, IllegalMove, Refused, first_fault
from gamenight.engine.game import Rules
from gamenight.engine.registry import game_named
from gamenight.engine.state import AnyState, Step

FORMAT = 1
MOST_MOVES = 50_000
LARGEST_RECORD = 2_000_000  # bytes


class Record(BaseModel):
    # Other programs may add fields of their own.
    model_config = ConfigDict(strict=True, extra="allow")

    format: int = FORMAT
    game: str
    rules: dict[str, Any] = Field(default_factory=dict)
    players: list[str]
    first: int = 0
    moves: list[Any] = Field(max_length=MOST_MOVES)  # a move that is not text fails at its own index

    def resolved_rules(self) -> Rules:
        try:
            return game_named(self.game).rules(self.rules)
        except Refused as refusal:
            raise BadRecord(refusal.reason) from None

    def opening(self) -> AnyState:
        if self.format != FORMAT:
            raise BadRecord(f"This record is in format {self.format}. This version reads format {FORMAT}.")
        try:
            return self.resolved_rules().start(len(self.players), self.first)
        except Refused as refusal:
            raise BadRecord(refusal.reason) from None


def read_record(text: str | bytes) -> Record:
    if len(text) > LARGEST_RECORD:
        raise BadRecord(f"A record can be {LARGEST_RECORD // 1_000_000} MB at most.")
    try:
        return Record.model_validate_json(text)
    except ValidationError as error:
        raise BadRecord(f"This is not a game record. {first_fault(error)}") from None


def steps(record: Record) -> Iterator[Step]:
    state = record.opening()
    parse = game_named(record.game).parse
    for index, text in enumerate(record.moves):
        try:
            if not isinstance(text, str):
                raise IllegalMove("A move must be written as text.")
            move = parse(text)
            step = Step(state, move, state.after(move))
        except IllegalMove as refusal:
            raise BadRecord(refusal.reason, index) from None
        yield step
        state = step.after


def replay(record: Record) -> AnyState:
    """The position after a record's last move: see its `finished`, `turn`, `scores` and `winners`."""
    last = deque(steps(record), maxlen=1)
    return last[0].after if last else record.opening()
