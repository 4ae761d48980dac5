"""Set phrases that players send each other. They are kept in memory only."""

from collections import deque
from time import monotonic, time_ns

from gamenight.engine.errors import Busy, Refused
from gamenight.engine.game import Game
from gamenight.engine.words import listing
from gamenight.play.messages import Reaction

EVERY_GAME = ("Nice one!", "Ouch!", "Ha ha!", "Wow!", "Thanks!", "Your turn!", "Be right back", "Good game!")
KEPT = 40
LEAST_GAP = 1.0  # seconds, for each seat


def phrases(game: Game) -> tuple[str, ...]:
    return (*game.phrases, *EVERY_GAME)


class Reactions:
    def __init__(self, game: Game) -> None:
        self._phrases = phrases(game)
        self._sent_at: dict[int, float] = {}
        self.latest: deque[Reaction] = deque(maxlen=KEPT)

    def add(self, seat: int, phrase: str, after: int) -> None:
        if phrase not in self._phrases:
            raise Refused(f"Choose one of the set phrases: {listing(self._phrases, 'or')}")
        if monotonic() - self._sent_at.get(seat, -LEAST_GAP) < LEAST_GAP:
            raise Busy("One at a time, please.")
        self._sent_at[seat] = monotonic()
        # From the clock, so that a page can tell a new one from an old one after a restart.
        self.latest.append(Reaction(id=f"{time_ns():x}-{seat}", seat=seat, text=phrase, after=after))
