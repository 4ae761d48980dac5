"""`backup`, `restore` and `start-afresh`."""

from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.shared import DataFlag, data_folder


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the backup.")],
    data: DataFlag = None,
) -> None:
    """Copy every game, person and house rule to one file. The server can stay on."""
    from gamenight.storage.backups import back_up

    back_up(data_folder(data), file)
    typer.echo(f"Backed up to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `gamenight backup` wrote.")],
    data: DataFlag = None,
) -> None:
    """Put a backup in place, keeping a copy of what is there now. Stop the server first."""
    from gamenight.storage.backups import restore_from

    folder = data_folder(data)
    kept = restore_from(file, folder)
    typer.echo(f"Restored {file} into {folder}.")
    if kept:
        typer.echo(f"What was there before is kept as {kept}.")


def start_afresh(data: DataFlag = None) -> None:
    """Put every game, person and house rule aside, and begin with none. Stop the server first."""
    from gamenight.storage import backups

    kept = backups.start_afresh(data_folder(data))
    typer.echo(f"The server will start with no games. What was there before is kept in {kept}.")
