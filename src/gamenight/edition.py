"""What this edition can do: the server on a computer, or the pocket edition inside one phone's browser.

Shared code asks here and nowhere else. Templates have it as `edition`, and scripts as web/static/edition.js.
"""

import sys
from dataclasses import dataclass

from gamenight.engine.game import Game


@dataclass(frozen=True)
class Edition:
    other_screens: bool  # other phones and a TV can join, so there are invitations, reunions and sockets
    numba: bool
    workbooks: bool  # they are read in a process of their own
    journal_mode: str  # SQLite's
    last_tab: tuple[str, str, str]  # its address, icon and label
    no_answer: str  # what a page says when a request fails

    def has_expert(self, game: Game) -> bool:
        """The expert also writes the coach's reviews."""
        return self.numba or game.expert_can_estimate


_SERVER = Edition(
    other_screens=True,
    numba=True,
    workbooks=True,
    journal_mode="WAL",
    last_tab=("/invite", "qr-code", "Invite"),
    no_answer="The game’s computer did not answer. Check the Wi-Fi, then try again.",
)
_POCKET = Edition(
    other_screens=False,
    numba=False,
    workbooks=False,
    journal_mode="MEMORY",  # the file is in memory too, and the browser stores whole commits
    last_tab=("/phone", "house", "Send home"),
    no_answer="This phone is still working on that. Try again in a moment.",
)
EDITION = _POCKET if sys.platform == "emscripten" else _SERVER
