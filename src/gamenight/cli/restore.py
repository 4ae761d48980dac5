from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.shared import DataFlag, data_folder


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file that `gamenight backup` wrote.")],
    data: DataFlag = None,
) -> None:
    """Put a backup in place, keeping a copy of what is there now. Stop the server first."""
    from gamenight.store.backups import restore_from

    folder = data_folder(data)
    kept = restore_from(file, folder)
    typer.echo(f"Restored {file} into {folder}.")
    if kept:
        typer.echo(f"What was there before is kept as {kept}.")
