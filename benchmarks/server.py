"""How quickly a move reaches every screen: alone, beside a bare server, and under load.

python -m benchmarks.server [--tables 200] [--seconds 40]
"""

import argparse
import asyncio
import gc
import json
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import perf_counter
from typing import Any

import websockets

from tests.support.plain_moves import plain_move
from tests.support.server_process import LOOPBACK, Client, ServerProcess

GAMES = ("farkle", "bid", "hand-and-foot")
NAMES = ("Ann", "Ben", "Cy", "Di")
BARE = (sys.executable, "-m", "benchmarks.bare_server")


class Table:
    """Four players, each with a live connection."""

    def __init__(self, port: int, game: str | None, rules: dict[str, Any] | None = None) -> None:
        self.client, self.game, self.rules = Client(port), game, rules
        self.sockets: list[Any] = []

    async def open(self) -> "Table":
        await self.close()
        self.path, self.tokens = "/api/tables/BARE", ["bare"] * len(NAMES)
        if self.game:
            new = {"game": self.game, "rules": self.rules, "seats": [{"name": name} for name in NAMES]}
            _, made = await self.client.call("/api/tables", new)
            self.path, self.tokens = f"/api/tables/{made['code']}", made["tokens"]
        live = f"ws://{LOOPBACK}:{self.client.port}{self.path}/live"
        self.sockets = [
            await websockets.connect(
                live, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None, ping_interval=None
            )
            for token in self.tokens
        ]
        # Each arrival is announced to those already there.
        for index, socket in enumerate(self.sockets):
            for _ in range(len(NAMES) - index - 1 if self.game else 0):
                await socket.recv()
        self.pictures = [json.loads(await socket.recv()) for socket in self.sockets]
        return self

    async def close(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def move(self, by_hint: bool = False) -> float:
        """Milliseconds from sending a move until the last screen has it."""
        if self.pictures[0].get("finished"):
            await self.open()
        number, turn = self.pictures[0]["number"], self.pictures[0].get("turn", 0)
        move = plain_move(self.game, self.pictures[turn]["view"]) if self.game else "draw"
        if by_hint:
            move = (await self.client.call(f"{self.path}/hint?level=medium", token=self.tokens[turn]))[1][
                "move"
            ]
            await asyncio.gather(*(socket.recv() for socket in self.sockets))
        began = perf_counter()
        sending = asyncio.create_task(
            self.client.call(f"{self.path}/moves", {"number": number, "move": move}, self.tokens[turn])
        )
        updates = [await socket.recv() for socket in self.sockets]
        took = perf_counter() - began
        self.pictures = [json.loads(update) for update in updates]
        assert (await sending)[0] == 200 and all(update["number"] > number for update in self.pictures)
        return took * 1_000


def p99(times: list[float]) -> float:
    return quantiles(times, n=100)[-1]


def spread(label: str, times: list[float]) -> str:
    return f"  {label:<14} median {median(times):5.2f} ms  p99 {p99(times):5.2f} ms"


async def beside_bare(server: ServerProcess, bare: ServerProcess) -> None:
    tables = {game: await Table(server.port, game).open() for game in GAMES}
    tables["bare server"] = await Table(bare.port, None).open()
    times: dict[str, list[float]] = {name: [] for name in tables}
    for _ in range(1_000):
        for name, table in tables.items():
            times[name].append(await table.move())
    print("From sending a move to the last of four screens (1,000 moves each, interleaved)")
    for name, taken in times.items():
        ratio = median(taken) / median(times["bare server"])
        print(f"{spread(name, taken)}  {ratio:.2f}x bare")
        await tables[name].close()


async def early_and_late(server: ServerProcess) -> None:
    old, young = [await Table(server.port, "hand-and-foot", {"minimums": [60] * 10}).open() for _ in range(2)]
    while old.pictures[0]["view"]["round"] < 8:
        await old.move(by_hint=True)
    # The two games take turns, so that whatever else the machine is doing slows both alike.
    times = []
    while not old.pictures[0]["finished"]:
        times.append((await young.move(by_hint=True), await old.move(by_hint=True)))
    early, late = map(median, zip(*times, strict=True))
    print(f"Ten rounds of Hand and Foot, {old.pictures[0]['number']:,} moves")
    print(f"  first rounds: median {early:.2f} ms  last two: {late:.2f} ms  {late / early:.2f}x")
    await asyncio.gather(old.close(), young.close())


async def keep_experts_thinking(port: int, game: str, made: list[int]) -> None:
    client, seats = Client(port), [{"name": name, "bot": "expert"} for name in NAMES]
    made.append(0)
    place = len(made) - 1
    while True:
        _, table = await client.call("/api/tables", {"game": game, "seats": seats})
        before, state = made[place], {"finished": False}
        while not state["finished"]:
            await asyncio.sleep(0.5)
            _, state = await client.call(f"/api/tables/{table['code']}")
            made[place] = before + state["number"]


async def under_load(server: ServerProcess, size: int, seconds: int) -> None:
    games, random = cycle(GAMES), Random(0)
    tables = [await Table(server.port, next(games)).open() for _ in range(size)]
    # This process's own collector would otherwise show up as the server's delay.
    gc.freeze()

    async def play(table: Table, times: list[float]) -> None:
        start = perf_counter() + random.uniform(0, 2)
        for beat in range(seconds // 2):
            await asyncio.sleep(start + 2 * beat - perf_counter())
            times.append(await table.move())

    async def measure(label: str) -> float:
        times: list[float] = []
        await asyncio.gather(*(play(table, times) for table in tables))
        print(f"{spread(label, times)}  {server.megabytes():.0f} MB")
        return p99(times)

    print(f"{size} tables and {size * len(NAMES)} connections, a move at each every 2 s for {seconds} s")
    alone, made = await measure("alone"), []
    experts = [asyncio.create_task(keep_experts_thinking(server.port, game, made)) for game in GAMES[1:] * 2]
    await asyncio.sleep(20)  # their kernels load, or compile
    before = sum(made)
    ratio = await measure("with experts") / alone
    print(f"  four tables of experts made {sum(made) - before:,} moves meanwhile: p99 {ratio:.2f}x")
    for expert in experts:
        expert.cancel()


def start_up(data: Path) -> None:
    times = []
    for _ in range(5):
        began = perf_counter()
        with ServerProcess(data):
            times.append(perf_counter() - began)
    print(f"To the first page: {times[0]:.2f} s in a new folder, then median {median(times[1:]):.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=40)
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        start_up(folder / "data")
        with ServerProcess(folder / "data") as server:
            with ServerProcess(folder / "bare", command=BARE) as bare:
                asyncio.run(beside_bare(server, bare))
            asyncio.run(early_and_late(server))
            asyncio.run(under_load(server, flags.tables, flags.seconds))


if __name__ == "__main__":
    main()
