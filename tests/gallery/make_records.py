"""Plays the games that scenes are taken from. They are stored, so a change to the bots moves no scene."""

from pathlib import Path
from tempfile import TemporaryDirectory

from gamenight import Record
from gamenight.bots import arena
from gamenight.engine.bots import Cache
from gamenight.engine.registry import GAMES

RECORDS = Path(__file__).with_name("records.jsonl")
TABLES = {"farkle": (2, 4, 8), "bid": (2, 4, 5, 7, 8), "hand-and-foot": (2, 3, 4, 5, 6, 7, 8)}
# Uneven teams, and every kind of book.
OTHER_HOUSE = {"teams": 2, "wild_book": 1_500, "wild_books": 1, "sevens_book": 1_500, "draw": 3}


def played(game, players, spec, cache):
    steps = arena.play(GAMES[game].rules(spec), ["medium"] * players, players, cache)
    names, moves = list("ABCDEFGH"[:players]), [str(step.move) for step in steps]
    return Record(game=game, rules=spec, players=names, moves=moves).model_dump_json()


if __name__ == "__main__":
    with TemporaryDirectory() as folder, RECORDS.open("w", encoding="utf-8") as file:
        for game, sizes in TABLES.items():
            for players in sizes:
                print(played(game, players, {}, Cache(Path(folder))), file=file)
        print(played("hand-and-foot", 7, OTHER_HOUSE, Cache(Path(folder))), file=file)
