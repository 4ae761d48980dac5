import json
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from gamenight.cli.shared import DataFlag, OptionFlag, PresetFlag, data_folder, rules_from
from gamenight.engine.errors import NotFound, Refused
from gamenight.engine.game import Game
from gamenight.engine.registry import GAMES, game_named
from gamenight.engine.words import listing
from gamenight.house_rules.documents import DOCUMENTS, write_document
from gamenight.house_rules.markdown import as_markdown
from gamenight.house_rules.rule_file import LARGEST_RULE_FILE, RuleFile, read_rule_file


def _saved(game: Game, name: str, data: Path | None) -> RuleFile:
    from gamenight.house_rules.rule_sets import rule_set_named
    from gamenight.storage.database import Database
    from gamenight.storage.files import FILE_NAME

    folder = data_folder(data)
    if not (folder / FILE_NAME).is_file():
        raise NotFound(f"No rules have been saved in {folder}. Give the family's folder with --data.")
    with closing(Database(folder)) as database, database.reading() as connection:
        rule_set = rule_set_named(connection, game, name)
    return RuleFile(rule_set.name, rule_set.rules, rule_set.notes, rule_set.agreed)


def rules(
    game: Annotated[str, typer.Argument(help=f"{listing(GAMES, 'or')}.")],
    preset: PresetFlag = None,
    saved: Annotated[
        str | None, typer.Option(metavar="NAME", help="A rule set that the family has saved.")
    ] = None,
    file: Annotated[typer.FileBinaryRead | None, typer.Option(help="An exported rule set.")] = None,
    option: OptionFlag = None,
    document: Annotated[str, typer.Option("--document", "-d", help=f"{listing(DOCUMENTS, 'or')}.")] = "full",
    players: Annotated[int | None, typer.Option(help="The size of the table.")] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    data: DataFlag = None,
) -> None:
    """Print a game's rules, its summary, its quick reference or a blank score sheet."""
    chosen = game_named(game)
    if sum(source is not None for source in (preset, saved, file)) > 1:
        raise Refused("Give only one of --preset, --saved and --file.")
    if saved is None and file is None:
        played = rules_from(chosen, preset, option)
        source = RuleFile(played.name, played)
    else:
        source = (
            read_rule_file(file.read(LARGEST_RULE_FILE + 1)) if file else _saved(chosen, saved or "", data)
        )
        base = source.rules
        if base.game is not chosen:
            raise Refused(f"That file holds rules for {base.game.title}, not for {chosen.title}.")
        own = [f"{key}={json.dumps(value)}" for key, value in base.changes().items()]
        played = rules_from(chosen, base.preset, [*own, *(option or [])])
    name = source.name + ", changed" * (played != source.rules)
    text = as_markdown(
        write_document(played, name, document.strip().lower(), players, source.notes, source.agreed)
    )
    if markdown:
        typer.echo(text, nl=False)
    else:
        from rich.console import Console
        from rich.markdown import Markdown

        Console().print(Markdown(text))
