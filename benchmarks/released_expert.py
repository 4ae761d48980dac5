"""The released versions' experts, each taken from git and run in a process of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random
from shutil import unpack_archive
from tempfile import gettempdir

from gamenight.engine.bots import Cache
from gamenight.engine.game import Rules
from gamenight.engine.registry import bots_for
from gamenight.engine.state import Chance, Move, Step, View

RELEASES = ("fe03d41", "e9faa8b")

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


@cache
def _server(release: str) -> subprocess.Popen[str]:
    folder = Path(gettempdir(), f"gamenight-{release}")
    if not folder.exists():  # it is kept for its compiled kernels
        archive = folder.with_suffix(".zip")
        subprocess.run(["git", "archive", "--output", archive, f"{release}:src"], check=True)
        unpack_archive(archive, folder)
    return subprocess.Popen(
        [sys.executable, "-c", _SERVER],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def play(rules: Rules, seats: Sequence[str | Callable[[View, int], Move]], seed: int | str) -> Iterator[Step]:
    """One game of cards. A seat holds a level, a release, or a function of a view and a seed."""
    bots, chance, bot_seeds = bots_for(rules.game), Chance(Random(seed)), Random(f"bots {seed}")
    state, moves, sent = rules.start(len(seats), 0), list[str](), dict[str, int]()
    game = {"game": rules.game.key, "rules": rules.spec(), "players": len(seats)}
    while state.turn is not None:
        move, player, bot_seed = state.chance_move(chance), seats[state.turn], bot_seeds.getrandbits(31)
        if move is None and player in RELEASES:
            question = [None if player in sent else game, moves[sent.get(player, 0) :], bot_seed]
            print(json.dumps(question), file=_server(player).stdin, flush=True)
            move, sent[player] = rules.game.parse(_server(player).stdout.readline()), len(moves)
        elif move is None and callable(player):
            move = player(state.view(state.turn), bot_seed)
        elif move is None:
            move = bots.advise(state.view(state.turn), player, bot_seed, Cache(Path(gettempdir()))).move
        yield (step := Step(state, move, state.after(move)))
        state = step.after
        moves.append(str(move))
