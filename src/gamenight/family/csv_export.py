"""Results as a CSV that a spreadsheet opens and the import reads back."""

import csv
from collections.abc import Iterable
from io import StringIO

from gamenight.family.csv_escaping import escape_cell
from gamenight.games import GAMES
from gamenight.games.names import spelling_of
from gamenight.store.history import PastGame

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
)


def write_csv(games: Iterable[PastGame]) -> bytes:
    text = StringIO(newline="")
    writer = csv.writer(text)
    writer.writerow(HEADINGS)
    for game in games:
        players = game.players
        in_teams = len({player.side for player in players}) < len(players)
        # After a merge two seats can have one name, which would read as two games.
        doubled = len({spelling_of(player.name) for player in players}) < len(players)
        writer.writerows(
            (
                game.played.isoformat(" ", "seconds").removesuffix(" 00:00:00"),
                GAMES[game.game].title,
                escape_cell(player.played_as if doubled else player.name),
                player.score,
                game.id,
                player.side + 1 if in_teams else "",
                "yes" * player.won,
                escape_cell(game.rules_name),
                "yes" * (player.person is None),
                "yes" * game.with_bots,
                "yes" * game.ended_early,
            )
            for player in players
        )
    # Without the byte-order mark, Excel garbles every accent.
    return text.getvalue().encode("utf-8-sig")
