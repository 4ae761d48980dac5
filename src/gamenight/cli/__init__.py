"""The `gamenight` command. Each subcommand imports slow modules only when run."""

import sys
from io import TextIOWrapper

import typer

from gamenight.cli import arena, backups, odds, records, rules, serve
from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.engine.words import listing
from gamenight.storage.errors import StorageFault

app = typer.Typer(
    help=f"{listing(game.title for game in GAMES.values())} by the family's own rules. "
    "With no command, it runs the server.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    serve.serve,
    records.replay,
    records.advise,
    odds.odds,
    arena.arena,
    rules.rules,
    backups.backup,
    backups.restore,
    backups.start_afresh,
):
    app.command()(command)


def main() -> None:
    # Suit signs and QR codes must not depend on the console's code page.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments.insert(0, "serve")
    try:
        app(arguments, prog_name="gamenight")
    except (Refused, StorageFault) as refusal:
        typer.echo(refusal.reason, err=True)
        sys.exit(1)
