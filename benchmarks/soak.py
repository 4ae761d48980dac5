"""Play many tables while the server is killed at random, then check the logs against what was acknowledged.

python -m benchmarks.soak [--kills 200] [--tables 12] [--seed 0]
"""

import argparse
import asyncio
import json
import re
import sqlite3
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import websockets

from gamenight import Record, replay
from gamenight.storage.files import FILE_NAME
from tests.support.plain_moves import plain_move
from tests.support.server_process import LOOPBACK, Client, ServerProcess, request_bytes

SHORT_GAMES: dict[str, dict[str, Any]] = {
    "farkle": {"target": 3_000},
    "bid": {"max_cards": 4},
    "hand-and-foot": {"decks": 2, "hand_size": 7, "foot_size": 5, "minimums": [30, 50]},
}
SEATS = [{"name": "Ann"}, {"name": "Robo", "bot": "medium"}, {"name": "Ben"}, {"name": "Dot", "bot": "easy"}]


@dataclass
class Traffic:
    """What one table's players sent, and what the server acknowledged."""

    code: str
    sent: list[tuple[dict[str, Any], str | None]] = field(default_factory=list)
    acknowledged: list[dict[str, Any]] = field(default_factory=list)


class Soak:
    def __init__(self, server: ServerProcess, seed: int) -> None:
        self.server, self.random = server, Random(seed)
        self.games: list[Traffic] = []
        self.pads: list[Traffic] = []
        self.faults: list[str] = []
        self.counts: Counter[str] = Counter()
        self.killing = True

    async def call(self, path: str, body: object = None, token: str | None = None) -> tuple[int, Any]:
        """Ask until there is an answer, as a phone would."""
        while True:
            with closing(Client(self.server.port)) as client, suppress(OSError):
                status, answer = await client.call(path, body, token)
                if status >= 500:
                    self.faults.append(f"{path} answered {status}")
                return status, answer
            self.counts["requests cut off"] += 1
            await asyncio.sleep(0.1)

    async def hang_up(self, traffic: Traffic, path: str, body: object, token: str | None) -> None:
        """Send all or part of a request and go, and do the same to a live connection."""
        self.counts["connections dropped"] += 1
        with suppress(OSError, websockets.WebSocketException):
            _, writer = await asyncio.open_connection(LOOPBACK, self.server.port)
            writer.write(request_bytes(self.server.port, path, body, token)[: self.random.choice([-5, None])])
            writer.close()
            live = f"ws://{LOOPBACK}:{self.server.port}/api/tables/{traffic.code}/live"
            (await websockets.connect(live, proxy=None)).transport.abort()

    async def send(self, traffic: Traffic, path: str, body: dict[str, Any], token: str | None = None) -> None:
        traffic.sent.append((body, token))
        if self.random.random() < 0.1:
            await self.hang_up(traffic, path, body, token)
        requests = [(body, token)] * self.random.choice([1, 1, 2])
        if self.random.random() < 0.3:
            requests.append(self.random.choice(traffic.sent))
        self.random.shuffle(requests)
        self.counts["repeats and late arrivals"] += len(requests) - 1
        answers = await asyncio.gather(*(self.call(path, *request) for request in requests))
        traffic.acknowledged += [
            sent for (sent, _), (status, _) in zip(requests, answers, strict=True) if status == 200
        ]

    async def play_game(self, game: str) -> None:
        _, made = await self.call("/api/tables", {"game": game, "rules": SHORT_GAMES[game], "seats": SEATS})
        self.games.append(traffic := Traffic(made["code"]))
        path, highest = f"/api/tables/{traffic.code}", 0
        while not (state := (await self.call(path))[1])["finished"]:
            if state["number"] < highest:
                self.faults.append(f"{traffic.code} went back from {highest} to {state['number']}")
            highest = state["number"]
            if token := made["tokens"][state["turn"]]:
                _, own = await self.call(path, token=token)
                if own["number"] == state["number"]:
                    move = {"number": own["number"], "move": plain_move(game, own["view"])}
                    await self.send(traffic, f"{path}/moves", move, token)
            await asyncio.sleep(0.01)
        if list(replay(Record(**(await self.call(f"{path}/record"))[1])).scores) != state["scores"]:
            self.faults.append(f"{traffic.code}'s record does not replay to its scores")

    async def keep_score(self) -> None:
        _, made = await self.call("/api/pads", {"game": "farkle", "players": ["Ann", "Ben"]})
        self.pads.append(traffic := Traffic(made["code"]))
        while not (state := (await self.call(f"/api/tables/{traffic.code}"))[1])["finished"]:
            turn = {"seat": state["view"]["turn"], "points": self.random.choice([0, 500, 850])}
            entry = {"id": str(len(traffic.sent)), "slot": str(len(state["slots"])), "value": turn}
            await self.send(traffic, f"/api/pads/{traffic.code}/entries", entry)

    async def keep_playing(self, lane: int) -> None:
        games = list(SHORT_GAMES)
        while self.killing:
            await (self.play_game(games[lane % 4]) if lane % 4 < len(games) else self.keep_score())

    async def kill_at_random(self, kills: int) -> None:
        for _ in range(kills):
            # One kill in eight comes while the server is still starting.
            if self.random.random() > 1 / 8:
                await asyncio.to_thread(self.server.wait_until_up)
            await asyncio.sleep(self.random.uniform(0.05, 0.8))
            self.server.kill()
            self.counts["kills"] += 1
            self.server.start()
        self.killing = False


def check_game(traffic: Traffic, entries: dict[int, dict[str, Any]]) -> list[str]:
    def is_entry(request: dict[str, Any]) -> bool:
        stored = entries.get(request["number"] + 1)
        return stored is not None and f"{stored['moves'][0]} ".startswith(f"{request['move']} ")

    faults = [f"lost {request}" for request in traffic.acknowledged if not is_entry(request)]
    numbers = Counter(request["number"] for request in traffic.acknowledged)
    faults += [f"acknowledged move {number} twice" for number, times in numbers.items() if times > 1]
    asked_for = {request["number"] + 1 for request, _ in traffic.sent if is_entry(request)}
    by_people = {
        number for number, entry in entries.items() if entry["seat"] is not None and not entry["bot"]
    }
    return faults + [f"holds entry {number}, which nobody sent" for number in by_people - asked_for]


def check_pad(traffic: Traffic, entries: dict[int, dict[str, Any]]) -> list[str]:
    stored = Counter(entry["id"] for entry in entries.values())
    return [
        f"holds {request} {stored[request['id']]} times"
        for request in traffic.acknowledged
        if stored[request["id"]] != 1
    ]


def check_log(log: str) -> list[str]:
    """Each distinct traceback, except a new worker's on finding that its server has just been killed."""
    tracebacks = dict.fromkeys(re.findall(r"Traceback.*\n(?: .*\n)*.*", log))
    orphaned = re.compile(r"pickle\.load\(from_parent\)[\s^]*EOFError")
    return [f"the server logged:\n{each}" for each in tracebacks if not orphaned.search(each)]


def audit(soak: Soak, file: Path) -> None:
    with closing(sqlite3.connect(file)) as database:
        if database.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            soak.faults.append("the database is damaged")
        for tables, check in ((soak.games, check_game), (soak.pads, check_pad)):
            for traffic in tables:
                rows = database.execute("SELECT number, body FROM entries WHERE code = ?", [traffic.code])
                faults = check(traffic, {number: json.loads(body) for number, body in rows})
                if not database.execute("SELECT 1 FROM results WHERE code = ?", [traffic.code]).fetchone():
                    faults.append("has no result")
                soak.faults += [f"{traffic.code} {fault}" for fault in faults]
                soak.counts["games finished"] += 1
                soak.counts["acknowledgements"] += len(traffic.acknowledged)


def run(folder: Path, kills: int, tables: int, seed: int) -> Soak:
    async def play(soak: Soak) -> None:
        async with asyncio.timeout(180 + 15 * kills):
            await asyncio.gather(soak.kill_at_random(kills), *map(soak.keep_playing, range(tables)))

    with ServerProcess(folder / "data", "--pace", "instant") as server:
        asyncio.run(play(soak := Soak(server, seed)))
    audit(soak, folder / "data" / FILE_NAME)
    soak.faults += check_log(server.log.read_text(encoding="utf-8"))
    return soak


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, default in (("--kills", 200), ("--tables", 12), ("--seed", 0)):
        parser.add_argument(flag, type=int, default=default)
    with tempfile.TemporaryDirectory() as folder:
        soak = run(Path(folder), **vars(parser.parse_args()))
    print("\n".join(f"{number:>9,} {what}" for what, number in soak.counts.items()))
    print("\n".join(soak.faults) or "Nothing was lost or applied twice, and every game finished.")
    sys.exit(bool(soak.faults))


if __name__ == "__main__":
    main()
