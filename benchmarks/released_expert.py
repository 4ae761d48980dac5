"""A released version's expert, taken from git and run in a process of its own, as an opponent."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random
from shutil import unpack_archive
from tempfile import gettempdir

from gamenight.engine.bots import Cache
from gamenight.engine.game import Rules
from gamenight.engine.registry import bots_for
from gamenight.engine.state import AnyState, Chance

RELEASE = "fe03d41"

# Each line in gives a new game or the moves since the last line. Each line out is the expert's move.
_SERVER = """
import json, sys
from pathlib import Path
from gamenight.bots import bots_for
from gamenight.bots.advice import Cache
from gamenight.games import GAMES
for line in sys.stdin:
    new_game, moves, seed = json.loads(line)
    if new_game:
        game = GAMES[new_game["game"]]
        state = game.rules(new_game["rules"]).start(new_game["players"], 0)
    for move in moves:
        state = state.after(game.parse(move))
    print(bots_for(game).advise(state.view(state.turn), "expert", seed, Cache(Path.cwd())).move, flush=True)
"""


class ReleasedExpert:
    def __init__(self) -> None:
        folder = Path(gettempdir(), f"gamenight-{RELEASE}")
        if not folder.exists():  # it is kept for its compiled kernels
            archive = folder.with_suffix(".zip")
            subprocess.run(["git", "archive", "--output", archive, f"{RELEASE}:src"], check=True)
            unpack_archive(archive, folder)
        self._process = subprocess.Popen(
            [sys.executable, "-c", _SERVER],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(folder)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def _ask(self, *question: object) -> str:
        assert self._process.stdin and self._process.stdout
        print(json.dumps(question), file=self._process.stdin, flush=True)
        return str(self._process.stdout.readline())

    def final_state(self, rules: Rules, levels: Sequence[str], seed: int, cache: Cache) -> AnyState:
        """As in the arena, with this expert in the seats whose level is `released`."""
        bots, chance = bots_for(rules.game), Chance(Random(seed))
        state, unsent = rules.start(len(levels), 0), list[str]()
        new_game = {"game": rules.game.key, "rules": rules.spec(), "players": len(levels)}
        while (seat := state.turn) is not None:
            move = state.chance_move(chance)
            if move is None and levels[seat] == "released":
                move, new_game, unsent = rules.game.parse(self._ask(new_game, unsent, seed)), {}, []
            elif move is None:
                move = bots.advise(state.view(seat), levels[seat], seed, cache).move
            state = state.after(move)
            unsent.append(str(move))
        return state
