"""Records from a file or a pipe, for `replay` and `advise`."""

import json
from collections.abc import Callable, Iterator
from io import TextIOWrapper
from typing import Annotated, Any, TextIO

import typer

from gamenight.games.errors import BadRecord, Refused
from gamenight.games.record import LARGEST_RECORD, Record, read_record

RecordsArgument = Annotated[
    typer.FileBinaryRead,
    typer.Argument(metavar="FILE", help="One record a line, or a single indented one. - is standard input."),
]


def _lines(stream: TextIO) -> Iterator[str]:
    """Of a line that is too long, only enough is kept to have it refused."""
    while line := stream.readline(LARGEST_RECORD + 1):
        yield line
        while line and not line.endswith("\n"):
            line = stream.readline(LARGEST_RECORD)


def _texts(stream: TextIO) -> Iterator[str]:
    """Each record as soon as it is whole, since a pipe's writer may be waiting for the answer."""
    held: list[str] = []
    depth = size = 0
    for line in filter(str.strip, _lines(stream)):
        if held and line.startswith("{"):
            yield "".join(held)
            held = []
        if not held:
            depth = size = 0
        if size <= LARGEST_RECORD:
            held.append(line)
        size += len(line)
        depth += line.count("{") - line.count("}")
        # A first line that stops anywhere else is a broken record, not the start of an indented one.
        runs_on = len(held) > 1 or line.rstrip().endswith(("{", "[", ","))
        if depth <= 0 or not runs_on:
            yield "".join(held)
            held = []
    if held:
        yield "".join(held)


def answer_each(file: typer.FileBinaryRead, as_json: bool, answer: Callable[[Record], str]) -> None:
    """Print an answer for every record as it arrives. Exits with 1 if any record failed."""
    failed, line = False, None
    stream = TextIOWrapper(file, encoding="utf-8-sig", errors="replace")
    for text in _texts(stream):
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
