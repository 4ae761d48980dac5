"""Keeping the computer from sleeping. Its screen may still turn off, except on Windows."""

import logging
import platform
from contextlib import ExitStack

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
