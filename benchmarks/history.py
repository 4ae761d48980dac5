"""Pages, start-up and backups with many stored games, and the room that the largest CSV takes.

Run `python -m benchmarks.history`. It starts real servers on loopback, in folders of its own.
"""

import argparse
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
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
from gamenight.history.past_games import past_game
from gamenight.history.results import Result, add_results, save_result
from gamenight.history.stats_cache import all_stats
from gamenight.imports.limits import MOST_NEW_PEOPLE, MOST_ROWS
from gamenight.play.setup import Seat, Setup, key_of
from gamenight.play.snapshots import Glance, save_glances
from gamenight.play.stored import add_table_row, update_table
from gamenight.play.table import placings
from gamenight.storage.daily_backups import DailyBackups
from gamenight.storage.database import Database
from gamenight.storage.files import FILE_NAME
from gamenight.storage.settings import write_setting
from tests.support.server_process import ServerProcess

FAMILY = ("Ann", "Ben", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou")
TARGET = 200  # ms
RECENT = 10
UNFINISHED_TABLES = 5_000


def played_games(folder: Path) -> list[Result]:
    """A few real games of each kind, whose score sheets are reused under other names and dates."""
    games = []
    for game in GAMES.values():
        for seed, players in enumerate((2, 4, 4, 6)):
            final = final_state(game.rules(), ["easy"] * players, seed, Cache(folder))
            seats = placings(FAMILY[:players], final.scores, final.winners, final.sheet())
            games.append(Result(game.key, "House rules", datetime.now(), "pad", seats, sheet=final.sheet()))
    return games


def reseated(game: Result, random: Random, played: datetime) -> Result:
    names = random.sample(FAMILY, len(game.placings))
    level = LEVELS[played.day % len(LEVELS)]
    seats = [replace(one, name=name, against=level) for one, name in zip(game.placings, names, strict=True)]
    return replace(game, placings=tuple(seats), played=played, with_bots=random.random() < 0.05)


def fill(database: Database, samples: list[Result], games: int, random: Random) -> None:
    """Most are of the first game, as in a family with a favorite. Every game has its mistakes counted."""
    weights = [6 if sample.game == samples[0].game else 1 for sample in samples]
    start = datetime.now() - timedelta(hours=6 * games)
    chosen = enumerate(random.choices(samples, weights, k=games))
    played = [reseated(one, random, start + timedelta(hours=6 * at)) for at, one in chosen]
    with database.writing() as connection:
        for key, game in zip(add_results(connection, played), played, strict=True):
            save_mistakes(connection, key, dict.fromkeys(range(len(game.placings)), (40, key % 7)))


@contextmanager
def server(folder: Path) -> Iterator[tuple[httpx.Client, float]]:
    """A client of a fresh server, and the milliseconds until its home page came."""
    process = ServerProcess(folder)
    with httpx.Client(base_url=process.url, timeout=60, trust_env=False) as client:
        start = time.perf_counter()
        with process:
            yield client, 1000 * (time.perf_counter() - start)


def timed(client: httpx.Client, path: str, form: dict[str, int] | None = None) -> float:
    start = time.perf_counter()
    response = client.get(path) if form is None else client.post(path, data=form)
    assert response.status_code in (200, 303), (path, response.status_code)
    return 1000 * (time.perf_counter() - start)


def report(label: str, *figures: float) -> None:
    print(f"  {label:<44}" + "".join(f"{figure:>11,.0f}" for figure in figures), flush=True)


def time_restarts(empty: Path, full: Path, pages: dict[str, str]) -> list[float]:
    """Each page gets a server of its own, so that it is that server's first after the home page."""
    starts: dict[Path, list[float]] = {empty: [], full: []}
    figures = []
    print(f"{'Pages, ms':<46}{'restarted':>11}{'median':>11}{'worst':>11}")
    for label, path in pages.items():
        for folder in starts:
            with server(folder) as (client, start):
                starts[folder].append(start)
                if folder == full:
                    first, *later = (timed(client, path) for _ in range(21))
                    report(label, first, median(later), max(later))
                    figures += [first, *later]
    print(f"{'Start-up to the home page, ms':<46}{'best':>11}{'median':>11}{'worst':>11}")
    for label, times in zip(("no games", "all the games"), starts.values(), strict=True):
        report(label, min(times), median(times), max(times))
    return figures


def time_changes(database: Database, new_game: Result, games: int) -> list[float]:
    def save(result: Result) -> float:
        """As a table does when its game ends."""
        start = time.perf_counter()
        with database.writing() as connection:
            save_result(connection, result)
        return 1000 * (time.perf_counter() - start)

    with database.reading() as connection:
        favourites = (key for key in range(1, games) if past_game(connection, key).game == new_game.game)
        oldest = next(favourites)
    recent = replace(new_game, code="PAD1", played=datetime.now() - timedelta(days=RECENT))
    old = replace(new_game, code="PAD2", played=datetime.now() - timedelta(hours=6 * games))
    save(recent)
    save(old)
    all_stats(database)
    figures = []
    print(f"{'After a change, ms':<46}{'the change':>11}{'standings':>11}")
    with server(database.folder) as (client, _):
        changes: dict[str, Callable[[], float]] = {
            "a new game, on a restarted server": lambda: save(new_game),
            "another new game": lambda: save(new_game),
            f"correcting a scorepad {RECENT} days old": lambda: save(recent),
            "deleting a recent game": lambda: timed(client, f"/history/game/{games}/delete", {}),
            "deleting the oldest game": lambda: timed(client, f"/history/game/{oldest}/delete", {}),
            "merging two people": lambda: timed(client, "/history/people/1/merge", {"other": 2, "keep": 1}),
            "correcting the oldest scorepad": lambda: save(old),
        }
        for label, change in changes.items():
            took = change()
            figures.append(timed(client, "/history/standings"))
            report(label, took, figures[-1])
    return figures


def time_backups(database: Database) -> None:
    print("The daily backup, in the background, ms")
    with database.writing() as connection:
        write_setting(connection, "changed", True)
    for label in ("copying and checking", "checking, when nothing has changed"):
        start = time.perf_counter()
        DailyBackups(database).refresh()
        report(label, 1000 * (time.perf_counter() - start))


def time_home_page(folder: Path) -> None:
    """The visitor's own table is the oldest. Half of the others are lobbies, and half are in play."""
    seats = [Seat(name=name, key=key_of(name)) for name in FAMILY[:4]]
    rules, own = next(iter(GAMES.values())).rules(), [Seat(name="Me", key=key_of("me")), *seats[1:]]
    glance = Glance(turn=0, sides=rules.options.sides(4), scores=(0,) * 4)
    with closing(Database(folder)) as database, database.writing() as connection:
        mine = add_table_row(connection, "online", "playing", rules, rules.name, Setup(seats=own))
        update_table(connection, mine.code, updated_utc=0)
        for _ in range(UNFINISHED_TABLES // 2):
            add_table_row(connection, "online", "lobby", rules, rules.name, Setup(seats=seats))
            row = add_table_row(connection, "online", "playing", rules, rules.name, Setup(seats=seats))
            update_table(connection, row.code, updated_utc=row.updated_utc - 86_400)
            save_glances(connection, [(row.code, 0, glance.model_dump_json())])
    with server(folder) as (client, _):
        client.headers["authorization"] = "Bearer me"
        assert "Your turn" in client.get("/").text
        times = [timed(client, "/") for _ in range(21)]
    print(f"The home page among {UNFINISHED_TABLES:,} unfinished tables: a median of {median(times):.0f} ms.")


def measure_largest_csv(folder: Path, random: Random) -> None:
    """Games of four, with everyone mixed, at the limits on rows and on new people."""
    people, lines = (
        [f"Person {number}" for number in range(MOST_NEW_PEOPLE)],
        ["Date,Game,Player,Score,Game number"],
    )
    for game in range(MOST_ROWS // 4):
        day = date(2000, 1, 1) + timedelta(days=game // 4)
        lines += [
            f"{day},Farkle,{name},{random.randrange(200) * 50},{game}" for name in random.sample(people, 4)
        ]
    content = "\n".join(lines).encode()
    with server(folder) as (client, _):
        start = time.perf_counter()
        added = client.post(
            "/history/import/csv", files={"file": ("past.csv", content)}, data={"confirm": "true"}
        )
        assert f"{MOST_ROWS // 4:,} games" in added.text
        took, standings = time.perf_counter() - start, timed(client, "/history/standings")
        running = megabytes(folder.glob(f"{FILE_NAME}*"))
    print(
        f"A CSV of {MOST_ROWS:,} rows and {MOST_NEW_PEOPLE} people ({len(content) / 1e6:.1f} MB) imports in "
        f"{took:.0f} s, and standings then take {standings:.0f} ms. The database and its log are "
        f"{running:.0f} MB. Once stopped, the folder is {megabytes(folder.rglob('*')):.0f} MB with its copy."
    )


def megabytes(files: Iterable[Path]) -> float:
    return sum(file.stat().st_size for file in files) / 1e6


def periods() -> dict[str, str]:
    """The dates are the worst case: the most odd days and months at each end, and many years between."""
    year = date.today().year
    worst = f"from={year - 13}-01-02&to={year - 1}-12-30"
    return {f"this {name}": f"period={name}" for name in ("week", "month", "year")} | {"any dates": worst}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20_000)
    games, random = parser.parse_args().games, Random(1)
    with TemporaryDirectory() as scratch:
        empty, full = Path(scratch, "empty"), Path(scratch, "full")
        Database(empty).close()
        database, samples = Database(full), played_games(Path(scratch))
        fill(database, samples, games, random)
        start = time.perf_counter()
        all_stats(database)
        print(f"{games:,} games among {len(FAMILY)} people, {database.file.stat().st_size / 1e6:.0f} MB.")
        print(f"Adding them all up, as an import does: {1000 * (time.perf_counter() - start):,.0f} ms.")
        pages = {
            "history": "/history",
            "filtered, last page": f"/history?game={samples[0].game}&person=1&page={games}",
            "one game": f"/history/game/{games // 2}",
            "standings": "/history/standings",
            "records": "/history/records",
            **{
                f"{name}, {label}": f"/history{path}?{query}"
                for label, query in periods().items()
                for name, path in (("history", ""), ("standings", "/standings"), ("records", "/records"))
            },
            "champions": "/history/champions",
            "people": "/history/people",
            "one person": "/history/people/1",
            "one person, any dates": f"/history/people/1?{periods()['any dates']}",
        }
        figures = time_restarts(empty, full, pages)
        figures += time_changes(database, replace(samples[1], played=datetime.now()), games)
        time_backups(database)
        database.close()
        time_home_page(Path(scratch, "tables"))
        measure_largest_csv(Path(scratch, "csv"), random)
    print(f"{sum(figure >= TARGET for figure in figures)} of {len(figures)} pages took {TARGET} ms or more.")


if __name__ == "__main__":
    main()
