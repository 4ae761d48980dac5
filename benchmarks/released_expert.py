"""Games of cards in which a seat may hold the expert of a released version."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from gamenight.bots import arena
from gamenight.engine.bots import Cache
from gamenight.engine.game import Rules
from gamenight.engine.state import Move, Step, View
from training.releases import RELEASES, released

CACHE = Cache(Path())  # the card games store nothing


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
    experts = {seat: ReleasedExpert(seat, rules, len(seats)) for seat in set(seats) & set(RELEASES)}
    for step in arena.play(rules, [experts.get(seat, seat) for seat in seats], seed, CACHE):
        yield step
        for expert in experts.values():
            expert.follow(step.move)
