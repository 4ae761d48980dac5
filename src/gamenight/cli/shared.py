"""Flags that several commands take."""

import json
import os
from pathlib import Path
from typing import Annotated, Any

import typer

from gamenight.engine.bots import Cache
from gamenight.engine.errors import Refused
from gamenight.engine.game import Game, Rules
from gamenight.engine.words import quoted
from gamenight.storage.files import default_folder

DataFlag = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="Keep everything in this folder.", envvar="GAMENIGHT_DATA"),
]
JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, for other programs.")]
PresetFlag = Annotated[str | None, typer.Option("--preset", help="The preset to start from.")]
OptionFlag = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help="An option that differs from the preset."),
]


def data_folder(data: Path | None) -> Path:
    return data or default_folder()


def bot_cache(data: Path | None) -> Cache:
    # Compiled kernels sit beside their source, like any bytecode, unless the install is read-only.
    if not os.access(Path(__file__).parent, os.W_OK):
        os.environ.setdefault("NUMBA_CACHE_DIR", str(data_folder(data) / "compiled"))
    return Cache(data_folder(data) / "solved")


def rules_from(game: Game, preset: str | None, options: list[str] | None) -> Rules:
    spec: dict[str, Any] = {"preset": preset} if preset else {}
    for option in options or []:
        name, equals, value = option.partition("=")
        if not equals:
            raise Refused(f"Write an option as NAME=VALUE, not {quoted(option)}.")
        try:
            spec[name.strip()] = json.loads(value.lower())
        except ValueError:
            spec[name.strip()] = value.strip().lower()
    return game.rules(spec)
