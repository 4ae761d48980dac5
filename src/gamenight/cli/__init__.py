"""The `gamenight` command. Each subcommand has its own file, which imports slow modules only when run."""

import sys
from io import TextIOWrapper

import typer

from gamenight.cli import advise, arena, backup, odds, replay, restore, rules, serve, start_afresh
from gamenight.games import GAMES
from gamenight.games.errors import Refused
from gamenight.games.words import listing
from gamenight.store.errors import StorageFault

app = typer.Typer(
    help=f"{listing(game.title for game in GAMES.values())} by the family's own rules. "
    "With no command, it runs the server.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (
    serve.serve,
    replay.replay,
    advise.advise,
    odds.odds,
    arena.arena,
    rules.rules,
    backup.backup,
    restore.restore,
    start_afresh.start_afresh,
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
