"""The history's pages with five years of games, and with ten times as many.

Run `python -m benchmarks.history`. It starts real servers on loopback, in folders of its own.
"""

import argparse
import time
from contextlib import closing
from dataclasses import replace
from datetime import date, datetime, timedelta
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from gamenight.bots.arena import final_state
from gamenight.coach.mistakes import save_mistakes
from gamenight.engine.bots import LEVELS, Cache
from gamenight.engine.registry import GAMES
from gamenight.history.results import Result, add_results
from gamenight.play.setup import Seat
from gamenight.play.table import placings
from gamenight.storage.database import Database
from tests.support.server_process import ServerProcess

FAMILY = ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou")
PAGES = {
    "History": "/history",
    "One game": "/history/game/1000",
    "Standings": "/history/standings",
    "Standings, this year": "/history/standings?period=year",
    "Records": "/history/records",
    "Champions": "/history/champions",
    "People": "/history/people",
    "One person": "/history/people/1",
}
# The yardstick reads no results.
YARDSTICK = "/rules"
REPEATS = 9


def played_games(folder: Path) -> list[Result]:
    """A few real games of each kind, whose score sheets are reused under other names and dates."""
    games = []
    for game in GAMES.values():
        for seed, players in enumerate((2, 4, 4, 6)):
            final = final_state(game.rules(), ["easy"] * players, seed, Cache(folder))
            seats = placings(
                [Seat(name=name) for name in FAMILY[:players]], final.scores, final.winners, final.sheet()
            )
            games.append(Result(game.key, "House rules", datetime.now(), "pad", seats, sheet=final.sheet()))
    return games


def reseated(game: Result, random: Random, played: datetime) -> Result:
    names = random.sample(FAMILY, len(game.placings))
    level = LEVELS[played.day % len(LEVELS)]
    seats = [replace(one, name=name, against=level) for one, name in zip(game.placings, names, strict=True)]
    return replace(game, placings=tuple(seats), played=played, with_bots=random.random() < 0.05)


def fill(folder: Path, samples: list[Result], games: int) -> None:
    """Five years, mostly of the first game, as in a family with a favorite. Each has its mistakes counted."""
    random, gap = Random(1), timedelta(days=5 * 365) / games
    weights = [6 if sample.game == samples[0].game else 1 for sample in samples]
    chosen = enumerate(random.choices(samples, weights, k=games))
    played = [reseated(one, random, datetime.now() - gap * (games - at)) for at, one in chosen]
    with closing(Database(folder)) as database, database.writing() as connection:
        for key, game in zip(add_results(connection, played), played, strict=True):
            save_mistakes(connection, key, dict.fromkeys(range(len(game.placings)), (40, key % 7)))


def timed(client: httpx.Client, path: str) -> float:
    start = time.perf_counter()
    client.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - start)


def add_game(client: httpx.Client) -> None:
    form = {
        "form": str(time.time_ns()),
        "date": str(date.today()),
        "name": FAMILY[:2],
        "score": (10_000, 5_000),
    }
    assert client.post(f"/score/{next(iter(GAMES))}/result", data=form).is_redirect


def measure(folder: Path) -> dict[str, tuple[float, ...]]:
    """For each page, its median when nothing has changed, and straight after a new game."""
    with (
        ServerProcess(folder) as server,
        httpx.Client(base_url=server.url, timeout=60, trust_env=False) as client,
    ):
        figures: dict[str, tuple[float, ...]] = {
            "Standings, at once after a start": (timed(client, PAGES["Standings"]),)
        }
        for label, path in (PAGES | {"Yardstick": YARDSTICK}).items():
            fresh, again = [], []
            for _ in range(REPEATS):
                add_game(client)
                fresh.append(timed(client, path))
                again.append(timed(client, path))
            figures[label] = median(again), median(fresh)
        assert client.post("/history/game/1/delete").is_redirect
        figures["Standings, oldest game deleted"] = (timed(client, PAGES["Standings"]),)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[2_000, 20_000])
    with TemporaryDirectory() as scratch:
        samples = played_games(Path(scratch))
        for games in parser.parse_args().games:
            fill(folder := Path(scratch, str(games)), samples, games)
            print(f"{f'{games:,} games, ms':<36}{'unchanged':>12}{'after a game':>14}")
            for label, figures in measure(folder).items():
                print(f"  {label:<34}" + "".join(f"{figure:>13,.0f}" for figure in figures).rjust(26))


if __name__ == "__main__":
    main()
