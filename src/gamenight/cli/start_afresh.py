import typer

from gamenight.cli.shared import DataFlag, data_folder


def start_afresh(data: DataFlag = None) -> None:
    """Put every game, person and house rule aside, and begin with none. Stop the server first."""
    from gamenight.store import backups

    kept = backups.start_afresh(data_folder(data))
    typer.echo(f"The server will start with no games. What was there before is kept in {kept}.")
