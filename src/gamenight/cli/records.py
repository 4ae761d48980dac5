"""Records from a file or a pipe, for `replay` and `advise`."""

import json
from collections.abc import Callable, Iterator
from io import TextIOWrapper
from typing import Annotated, Any, TextIO

import typer

from gamenight.games.errors import BadRecord
from gamenight.games.record import LARGEST_RECORD, Record, read_record

RecordsArgument = Annotated[
    typer.FileBinaryRead,
    typer.Argument(metavar="FILE", help="One record a line, or a single indented one. - is standard input."),
]


def _texts(stream: TextIO) -> Iterator[str]:
    first = True
    while line := stream.readline(LARGEST_RECORD + 1):
        text = line.strip()
        if len(line) > LARGEST_RECORD:
            yield line
            while line and not line.endswith("\n"):
                line = stream.readline(LARGEST_RECORD)
        elif first and text.startswith("{") and _runs_on(text, stream):
            yield line + stream.read(LARGEST_RECORD)
        elif text:
            yield text
        first = first and not text


def _runs_on(line: str, stream: TextIO) -> bool:
    """Whether this first line opens an indented record, and is not just a broken one."""
    if line == "{":
        return True
    # A pipe's writer may be waiting for this line's answer, so only a file is read ahead.
    if not stream.seekable() or line.endswith("}"):
        return False
    here = stream.tell()
    rest = stream.read(LARGEST_RECORD)
    stream.seek(here)
    try:
        json.loads(line + rest)
    except (ValueError, RecursionError):
        return False
    return True


def answer_each(file: typer.FileBinaryRead, as_json: bool, answer: Callable[[Record], str]) -> None:
    """Print an answer for every record as it arrives. Exits with 1 if any record failed."""
    failed = False
    for text in _texts(TextIOWrapper(file, encoding="utf-8-sig", errors="replace")):
        try:
            line = answer(read_record(text))
        except BadRecord as fault:
            failed = True
            refusal: dict[str, Any] = {"ok": False, "at": fault.at, "reason": fault.reason}
            where = "" if fault.at is None else f"Move {fault.at} (counting from 0) is refused: "
            line = json.dumps(refusal) if as_json else where + fault.reason
        typer.echo(line)
    raise typer.Exit(int(failed))
