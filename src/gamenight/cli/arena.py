import json
from collections import deque
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from gamenight.bots.arena import contest, wilson_interval
from gamenight.cli.shared import DataFlag, JsonFlag, OptionFlag, PresetFlag, bot_cache, rules_from
from gamenight.engine.record import MOST_MOVES
from gamenight.engine.registry import GAMES, game_named, rule_warnings
from gamenight.engine.words import listing


def arena(
    game: Annotated[str, typer.Argument(help=f"{listing(GAMES, 'or')}.")],
    levels: Annotated[list[str], typer.Argument(help="A level for each player, or for each team.")],
    games: Annotated[int, typer.Option(min=1, max=10_000_000, help="How many games to play.")] = 200,
    players: Annotated[int | None, typer.Option(help="The table's size, where it has teams.")] = None,
    preset: PresetFlag = None,
    option: OptionFlag = None,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    as_json: JsonFlag = False,
    data: DataFlag = None,
) -> None:
    """Play bots against each other with seats rotated, and print their win rates."""
    rules = rules_from(game_named(game), preset, option)
    if players is None:
        usual = rules.game.usual_players
        players = usual if len(rules.options.sides(usual)) == len(levels) else len(levels)
    for warning in rule_warnings(rules):
        typer.echo(warning, err=True)
    run = contest(rules, [level.lower() for level in levels], players, games, seed, bot_cache(data))
    playing = track(run, "Playing", total=games, console=Console(stderr=True), transient=True)
    (standings,) = deque(playing, maxlen=1)
    abandoned = standings[0].abandoned
    results = [
        {
            "level": standing.level,
            "share": standing.sides / len(levels),
            "win_rate": standing.wins / games,
            "interval": wilson_interval(standing.wins, games),
            "mean_score": standing.points / games,
        }
        for standing in standings
    ]
    if as_json:
        typer.echo(
            json.dumps({"games": games, "players": players, "abandoned": abandoned, "results": results})
        )
        return
    table = Table("Level", "Wins", "95% interval", "Fair share", "Mean score")
    table.title = f"{rules.game.title}: {games:,} games, {players} players"
    if abandoned:
        table.caption = f"{abandoned:,} abandoned at the limit of {MOST_MOVES:,} moves, with no winner."
    for standing in standings:
        low, high = wilson_interval(standing.wins, games)
        table.add_row(
            standing.level,
            f"{standing.wins / games:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{standing.sides / len(levels):.1%}",
            f"{standing.points / games:,.0f}",
        )
    Console().print(table)
