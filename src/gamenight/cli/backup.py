from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.shared import DataFlag, data_folder


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write the backup.")],
    data: DataFlag = None,
) -> None:
    """Copy every game, person and house rule to one file. The server can stay on."""
    from gamenight.store.backups import back_up

    back_up(data_folder(data), file)
    typer.echo(f"Backed up to {file}.")
