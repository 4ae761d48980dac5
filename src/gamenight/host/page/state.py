"""What the routes of the host's page share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import Annotated, NamedTuple, cast

from fastapi import Depends, Request, Response

from gamenight.host.game_server import GameServer
from gamenight.host.page.guard import Entrance
from gamenight.storage.errors import StorageFault
from gamenight.web.render import redirect


class Notice(NamedTuple):
    text: str
    good: bool


@dataclass
class Replacement:
    """A restore or a fresh start that waits for a yes. Its id makes a second yes harmless."""

    work: Callable[[], object]
    outcome: str
    id: str = field(default_factory=token_hex)
    done: bool = False


@dataclass
class PageState:
    server: GameServer
    entrance: Entrance
    notice: Notice | None = None  # shown once
    replacement: Replacement | None = None

    @cached_property
    def scratch(self) -> Path:
        """A private folder for backups on their way in or out. It is deleted when the server exits."""
        try:
            self._scratch = TemporaryDirectory(prefix="gamenight-", ignore_cleanup_errors=True)
        except OSError as error:
            raise StorageFault(f"No temporary folder could be made: {error.strerror}.") from None
        return Path(self._scratch.name)

    def back(self, text: str = "", good: bool = True) -> Response:
        """To the main page, which says this."""
        if text:
            self.notice = Notice(text, good)
        return redirect(self.entrance.address)


def state_of(request: Request) -> PageState:
    return cast(PageState, request.app.state.page)


State = Annotated[PageState, Depends(state_of)]
