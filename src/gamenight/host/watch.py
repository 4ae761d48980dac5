"""Following the network, and keeping the computer awake while anyone is playing."""

import logging
import platform
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from threading import Event, Thread

from gamenight.host.game_server import GameServer

log = logging.getLogger(__name__)


class KeepAwake:
    """Use it from one thread, and not the event loop's: asking the system can take seconds."""

    def __init__(self) -> None:
        self._hold: ExitStack | None = None

    def set(self, wanted: bool) -> None:
        try:
            if wanted and self._hold is None:
                self._hold = ExitStack()
                from wakepy import keep

                # A laptop with Modern Standby sleeps once its screen is off, whatever `running` asks for.
                mode = keep.presenting if platform.system() == "Windows" else keep.running
                self._hold.enter_context(mode(on_fail="pass"))
            elif not wanted and self._hold is not None:
                hold, self._hold = self._hold, None
                hold.close()
        except Exception:
            # A computer with no desktop has nobody to ask, and seldom sleeps.
            log.debug("The computer could not be kept awake.", exc_info=True)


LOOK_EVERY = 15.0  # seconds; no system sleeps after less than a minute


@contextmanager
def watching(server: GameServer, every: float = LOOK_EVERY) -> Iterator[None]:
    ended = Event()

    def watch() -> None:
        awake = KeepAwake()
        while not ended.wait(every):
            awake.set(server.games_being_played() > 0)
            with suppress(OSError):
                server.read_addresses()
        awake.set(False)

    thread = Thread(target=watch, name="watch", daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join(timeout=2)
