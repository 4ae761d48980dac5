"""Records from a file or a pipe, for `replay` and `advise`."""

import json
from collections.abc import Callable, Iterator
from io import TextIOWrapper
from typing import Annotated, Any, TextIO

import typer

from gamenight.games.errors import BadRecord, Refused
from gamenight.games.record import LARGEST_RECORD, Record, read_record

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
