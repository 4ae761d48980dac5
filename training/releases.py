"""The released versions, read from git and imported beside this one, so that their experts can be played."""

import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from types import ModuleType
from zipfile import ZipFile

from gamenight.bots import arena
from gamenight.engine.bots import Cache
from gamenight.engine.game import Rules
from gamenight.engine.state import Move, Step, View

CACHE = Cache(Path())  # the card games store nothing
RELEASES = ("fe03d41", "e9faa8b")
FOLDER = Path(__file__).parents[1] / "build" / "releases"  # kept, for the kernels compiled there
# The first release's names for what training uses of its Hand and Foot expert, and their later ones.
RENAMED = {"begin": "begin_turn", "weigh": "rate_turn", "trained": "load_network", "TURN": "TURN_STATE"}
RENAMED |= {"stop": "discard", "since_thrown": "since_discarded", "prices": "point_values"}


@cache
def released(release: str, module: str) -> ModuleType:
    """One of a release's modules, such as `games`. The package is renamed for the release."""
    package = FOLDER / f"gamenight_{release}"
    if not package.exists():
        archive = subprocess.check_output(["git", "archive", "--format=zip", f"{release}:src/gamenight"])
        ZipFile(BytesIO(archive)).extractall(unfinished := package.with_suffix(".part"))
        for path in unfinished.rglob("*.py"):
            code = path.read_text("utf-8").replace("gamenight", package.name)
            if release == RELEASES[0] and "bots/hand_and_foot" in path.as_posix():
                code = re.sub(r"\w+", lambda word: RENAMED.get(word[0], word[0]), code)
            path.write_text(code, "utf-8")
        unfinished.rename(package)
    sys.path.append(str(FOLDER))
    return import_module(f"{package.name}.{module}")


class ReleasedExpert:
    """It follows the game by its own release's rules, and sees what they show its seat."""

    def __init__(self, release: str, rules: Rules, players: int) -> None:
        self._parse, self._game = rules.game.parse, released(release, "games").GAMES[rules.game.key]
        self._bots = released(release, "bots").bots_for(self._game)
        self._state = self._game.rules(rules.spec()).start(players, 0)

    def follow(self, move: Move) -> None:
        self._state = self._state.after(self._game.parse(str(move)))

    def __call__(self, view: View, seed: int) -> Move:
        return self._parse(str(self._bots.advise(self._state.view(view.turn), "expert", seed, CACHE).move))


def play(rules: Rules, seats: Sequence[arena.Player], seed: int | str) -> Iterator[Step]:
    """One game of cards, in which a seat may hold a release."""
    experts = {seat: ReleasedExpert(seat, rules, len(seats)) for seat in set(seats) & set(RELEASES)}
    for step in arena.play(rules, [experts.get(seat, seat) for seat in seats], seed, CACHE):
        yield step
        for expert in experts.values():
            expert.follow(step.move)
