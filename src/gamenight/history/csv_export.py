"""Results as a CSV that a spreadsheet opens and the import reads back."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from gamenight.engine.names import spelling_of
from gamenight.engine.registry import GAMES
from gamenight.history.past_games import PastGame

# What a spreadsheet would take for a formula, or for a number or a date and then rewrite.
_NOT_TEXT = re.compile(r"'*([=+\-@＝＋－＠]|\d[\d\s.,/:%eE+-]*$)")


def escape_cell(text: str) -> str:
    """An apostrophe in front keeps a cell like =1+1 from being evaluated."""
    return f"'{text}" if _NOT_TEXT.match(text) else text


def unescape_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NOT_TEXT.match(cell) else cell


HEADINGS = (
    "Date",
    "Game",
    "Player",
    "Score",
    "Game number",
    "Team",
    "Won",
    "Rules",
    "Bot",
    "With bots",
    "Ended early",
    "Lowest wins",
    "Note",
)


def write_csv(games: Iterable[PastGame]) -> bytes:
    text = StringIO(newline="")
    writer = csv.writer(text)
    writer.writerow(HEADINGS)
    for number, game in enumerate(games, 1):
        players = game.players
        in_teams = len({player.side for player in players}) < len(players)
        # After a merge two seats can have one name, which would read as two games.
        doubled = len({spelling_of(player.name) for player in players}) < len(players)
        writer.writerows(
            (
                game.played.isoformat(" ", "seconds").removesuffix(" 00:00:00"),
                escape_cell(GAMES[game.game].title),
                escape_cell(player.played_as if doubled else player.name),
                player.score,
                number,
                player.side + 1 if in_teams else "",
                "yes" * player.won,
                escape_cell(game.rules_name),
                "yes" * (player.person is None),
                "yes" * game.with_bots,
                "yes" * game.ended_early,
                "yes" * game.lowest_wins,
                escape_cell(game.note),
            )
            for player in players
        )
    # Without the byte-order mark, Excel garbles every accent.
    return text.getvalue().encode("utf-8-sig")
