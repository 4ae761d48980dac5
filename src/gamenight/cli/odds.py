import json
from typing import Annotated, cast

import typer
from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from gamenight.cli.shared import DataFlag, JsonFlag, OptionFlag, PresetFlag, bot_cache, rules_from
from gamenight.games.farkle import GAME
from gamenight.games.farkle.rules.options import FarkleOptions

GRID_SIZE = 5  # rows and columns in the table of other positions


def odds(
    preset: PresetFlag = None,
    option: OptionFlag = None,
    scores: Annotated[
        tuple[int, int],
        typer.Option(metavar="FIRST SECOND", help="The two totals. The first-named player is about to roll."),
    ] = (0, 0),
    as_json: JsonFlag = False,
    data: DataFlag = None,
) -> None:
    """Give the chance to win two-player Farkle with best play. New rules take a moment to work out."""
    from gamenight.bots.estimates import estimate_note
    from gamenight.engine.words import chance_words
    from gamenight.games.farkle.bots.max_points import max_points_turn
    from gamenight.games.farkle.bots.odds import odds as odds_from
    from gamenight.games.farkle.bots.turn import score_step

    rules, cache = rules_from(GAME, preset, option), bot_cache(data)
    options = cast(FarkleOptions, rules.options)
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task("Working it out", total=1, visible=False)
        answer = odds_from(
            options, *scores, cache, lambda done: bar.update(task, completed=done, visible=True)
        )
    mean_turn = max_points_turn(options).mean
    if as_json:
        fields = {"win": answer.win, "exact": answer.error is not None, "error": answer.error}
        note = {"note": estimate_note(answer.why_estimated)} if answer.why_estimated else {}
        typer.echo(json.dumps(fields | {"mean_turn": mean_turn} | note))
        return

    console = Console(highlight=False)
    changed = ", changed" if rules.changes() else ""
    table = Table("Player", "Score", "Chance to win", title=f"Farkle, {rules.preset} rules{changed}")
    table.add_row("About to roll", f"{scores[0]:,}", chance_words(answer.win, 2))
    table.add_row("Opponent", f"{scores[1]:,}", chance_words(1 - answer.win, 2))
    console.print(table)
    if max(scores) < options.target:
        step = score_step(options)
        totals = sorted({options.target * total // GRID_SIZE // step * step for total in range(GRID_SIZE)})
        grid = Table("About to roll", *(f"v {total:,}" for total in totals), title="From other scores")
        for own in totals:
            grid.add_row(
                f"{own:,}", *(chance_words(odds_from(options, own, total, cache).win, 1) for total in totals)
            )
        console.print(grid)
    else:
        console.print("This is the last turn of the game.")
    console.print(f"A turn with six dice, played for the most points, averages {mean_turn:,.2f}.")
    console.print(
        estimate_note(answer.why_estimated) or f"Exact with best play, to within {answer.error:.6f}."
    )
