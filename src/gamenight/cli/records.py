"""`replay` and `advise`, which read records from a file or a pipe."""

import json
from collections.abc import Callable, Iterator
from io import TextIOWrapper
from random import Random
from typing import Annotated, Any, TextIO

import typer

from gamenight.cli.shared import DataFlag, JsonFlag, bot_cache
from gamenight.engine.bots import Level
from gamenight.engine.errors import BadRecord, Refused
from gamenight.engine.record import LARGEST_RECORD, Record, read_record, steps
from gamenight.engine.record import replay as replay_record
from gamenight.engine.registry import bots_for
from gamenight.engine.state import Chance
from gamenight.engine.words import listing

MOST_TRIES = 20  # at parsing one record, which keeps the time linear. A real one has only a few objects.

RecordsArgument = Annotated[
    typer.FileBinaryRead,
    typer.Argument(metavar="FILE", help="One record a line, or a single indented one. - is standard input."),
]


def _lines(stream: TextIO) -> Iterator[str]:
    """A line that is too long is cut to just over the limit, so that it is refused."""
    while line := stream.readline(LARGEST_RECORD + 1):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(LARGEST_RECORD)


def _is_whole(text: str) -> bool:
    try:
        json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        # A broken record ends at a brace in the margin, unless all that it lacks is more text.
        return text.endswith("\n}") and error.pos < len(text)
    except (ValueError, RecursionError):  # a number or a nesting too large for any record
        return text.endswith("\n}")
    return True


def _record_texts(stream: TextIO) -> Iterator[str]:
    """Each record as soon as it is whole, since a pipe's writer may be waiting for the answer."""
    pending: list[str] = []
    size = tries = 0
    for line in filter(str.strip, _lines(stream)):
        if pending and line.startswith("{"):
            yield "".join(pending)
            pending = []
        if not pending:
            size = tries = 0
            # A first line that stops anywhere else is a record, whole or broken, on one line.
            if not line.rstrip().endswith(("{", "[", ",")):
                yield line
                continue
        if size <= LARGEST_RECORD:
            pending.append(line)
        size += len(line)
        if line.rstrip().endswith("}") and tries < MOST_TRIES:
            tries += 1
            if _is_whole("".join(pending).strip()):
                yield "".join(pending)
                pending = []
    if pending:
        yield "".join(pending)


def answer_each(file: typer.FileBinaryRead, as_json: bool, answer: Callable[[Record], str]) -> None:
    """Print an answer for every record as it arrives. Exits with 1 if any record failed."""
    failed, line = False, None
    stream = TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
    for text in _record_texts(stream):
        try:
            line = answer(read_record(text))
        except BadRecord as fault:
            failed = True
            refusal: dict[str, Any] = {"ok": False, "at": fault.at, "reason": fault.reason}
            where = "" if fault.at is None else f"Move {fault.at} (counting from 0) is refused: "
            line = json.dumps(refusal) if as_json else where + fault.reason
        typer.echo(line)
    if line is None and stream.seekable():
        raise Refused("That file is empty: it holds no record.")
    raise typer.Exit(int(failed))


def _as_json(record: Record) -> str:
    state = replay_record(record)
    return json.dumps(
        {
            "ok": True,
            "finished": state.finished,
            "turn": state.turn,
            "scores": state.scores,
            "winners": state.winners,
        }
    )


def _as_text(record: Record) -> str:
    state, rules = record.opening(), record.resolved_rules()
    names = ["".join(filter(str.isprintable, name)) for name in record.players]
    lines = [f"{rules.game.title} ({rules.preset} rules): {listing(names)}."]
    for step in steps(record):
        state = step.after
        lines += [f"  {event.told(names)}" for event in state.events]
    lines.append(
        "Scores: " + ", ".join(f"{name} {score:,}" for name, score in zip(names, state.scores, strict=True))
    )
    if state.turn is not None:
        lines.append(f"The game is not over. It is {names[state.turn]}'s turn.")
    return "\n".join(lines)


def replay(file: RecordsArgument, as_json: JsonFlag = False, data: DataFlag = None) -> None:
    """Check game records against the rules, and tell what happened in them."""
    answer_each(file, as_json, _as_json if as_json else _as_text)


def advise(
    file: RecordsArgument,
    as_json: JsonFlag = False,
    level: Annotated[Level, typer.Option(case_sensitive=False, help="Which bot to ask.")] = "expert",
    seed: Annotated[int, typer.Option(help="The same seed, level and view give the same move.")] = 0,
    data: DataFlag = None,
) -> None:
    """Say what a bot would do next in each record."""

    def answer(record: Record) -> str:
        state = replay_record(record)
        if state.turn is None:
            raise BadRecord("The game is over, so there is no move to make.")
        if state.chance_move(Chance(Random(0))):
            raise BadRecord("The cards must be dealt or shuffled before anyone can move.")
        bots = bots_for(record.resolved_rules().game)
        advice = bots.advise(state.view(state.turn), level, seed % 2**31, bot_cache(data))
        if as_json:
            return json.dumps({"move": str(advice.move), "reason": advice.reason})
        return f"{advice.move}\n  {advice.reason}"

    answer_each(file, as_json, answer)
