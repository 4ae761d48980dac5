"""Reach us from anywhere: a public HTTPS address, by Tailscale Funnel.

`tailscale funnel` runs in the foreground, so Tailscale drops the route when the command ends, and nothing
here ever edits or removes a route. It leads to a loopback port of its own, which the command holds open too.
So whatever is killed, the route cannot lead to another program.
"""

import re
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread
from typing import Literal, Self

import psutil
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from gamenight.host.browser import LOOPBACK
from gamenight.host.listener import listen
from gamenight.host.private_files import LAST_ROUTE, read_private, write_private
from gamenight.host.tailscale import (
    Command,
    NoAnswer,
    Node,
    Routes,
    Status,
    find_tailscale,
    routes_of,
    status_of,
)
from gamenight.storage.errors import StorageFault
from gamenight.web.site import Site

PUBLIC_PORTS = (443, 8443, 10000)  # all that Funnel allows
SHORTEST_PASSPHRASE = 12
LOOK_EVERY = 15.0  # seconds, unless the command or the host's page has news
RETRY_AFTER = 1.5  # seconds
_LINK = re.compile(r"https://\S*[^\s.]")


@dataclass(frozen=True)
class Step:
    """How far it has come. anywhere.html has the words for each."""

    name: Literal[
        "passphrase",
        "install",
        "start",
        "connect",
        "sign in",
        "admit",
        "permit",
        "approve",
        "full",
        "failed",
        "opening",
        "offline",
        "closed",
        "open",
    ]
    link: str = ""
    said: str = ""  # by Tailscale


def _link_in(text: str) -> str:
    return found[0] if (found := _LINK.search(text)) else ""


class Funnel:
    """Keeps the route open for one run of the server, from a thread, and keeps `site.funnel_url` true."""

    def __init__(self, folder: Path, site: Site) -> None:
        self.step = Step("opening")
        self.listener = listen(LOOPBACK, 0)
        self._port = self.listener.getsockname()[1]
        self._target = f"http://{LOOPBACK}:{self._port}"
        self._file, self._site = folder / LAST_ROUTE, site
        self._command: Command | None = None
        self._retry_at = 0.0
        self._was_open = False
        self._was_closed = False  # in Tailscale, by someone who meant it
        self._may_connect = False  # whoever disconnected Tailscale meant that too
        self._stopping = False
        self._news = Event()
        self._thread = Thread(target=self._keep_up, name="funnel", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self._news.set()
        self._thread.join()
        self.listener.close()

    def look_again(self) -> None:
        self._news.set()

    def try_again(self) -> None:
        """The host has asked for the address, so Tailscale may be connected and a closed route opened."""
        self._may_connect, self._was_closed, self._retry_at = True, False, 0.0
        self._news.set()

    def from_afar(self, app: ASGIApp) -> ASGIApp:
        """Middleware. What comes to this port came by HTTPS, and never counts as this computer."""

        async def mark(scope: Scope, receive: Receive, send: Send) -> None:
            if scope.get("server") == (LOOPBACK, self._port):
                # Tailscale replaces any such header that the visitor sent.
                scope["client"] = Headers(scope=scope).get("x-forwarded-for", "unknown"), 0
                scope["scheme"] = "https" if scope["type"] == "http" else "wss"
            await app(scope, receive, send)

        return mark

    def _keep_up(self) -> None:
        try:
            self._end_leftover()
            while not self._stopping:
                try:
                    step = self._look()
                except NoAnswer as silence:
                    step = self._rest(Step("start", said=str(silence)))
                except OSError as error:
                    step = self._rest(Step("failed", said=str(error)))
                self._site.funnel_url = step.link if step.name == "open" else None
                self.step = step
                self._news.wait(LOOK_EVERY)
                self._news.clear()
        finally:
            self._site.funnel_url = None
            self.step = self._rest(Step("failed"))

    def _look(self) -> Step:
        if self._site.door.length < SHORTEST_PASSPHRASE:
            return Step("passphrase")
        if not (program := find_tailscale()):
            return self._rest(Step("install"))
        status = status_of(program)
        if status.state != "Running" or not status.node:
            return self._connect(program, status)
        self._may_connect = False
        if self._is_running("up"):
            self._end_command()
        return self._open(program, status.node)

    def _connect(self, program: str, status: Status) -> Step:
        if self._is_running("funnel"):
            self._end_command()
        if status.state == "NeedsMachineAuth":
            return Step("admit")
        if status.state == "NeedsLogin" and (link := _link_in(status.sign_in_link)):
            return Step("sign in", link)
        if status.state not in ("NeedsLogin", "Stopped"):
            return Step("start")
        if not self._may_connect:
            return Step("connect")
        if self._command and self._command.finished:
            return self._rest(self._refusal(self._command.said))
        if self._may_begin():
            # With no flags, it connects or asks for a sign-in link, which `status` then gives.
            self._command = Command([program, "up"], self.listener, self.look_again)
        return self._waiting()

    def _open(self, program: str, node: Node) -> Step:
        routes = routes_of(program)
        place = routes.leading_to(self._target)
        if place and place.startswith(f"{node.name}:") and node.may_funnel:
            self._was_open = True
            return Step("open", f"https://{place.removesuffix(':443')}") if node.online else Step("offline")
        if place or self._was_open:
            # If the route is still there, the computer has a new name or has lost its approval.
            self._was_closed = not place
            self._end_command()
        if self._was_closed:
            return Step("closed")
        if command := self._command:
            finished, said = command.finished, command.said
            if not node.may_funnel and (link := _link_in(said)):
                # For a user who cannot approve it, the command gives the link and does not wait.
                return self._rest(Step("approve", link)) if finished else Step("approve", link)
            if finished:
                return self._rest(self._refusal(said))
        elif self._may_begin():
            if not (port := self._free_port(program, routes)):
                return Step("full")
            route = [f"--https={port}", self._target]
            with suppress(StorageFault):
                write_private(self._file, " ".join(route))
            self._command = Command([program, "funnel", *route], self.listener, self.look_again)
        return self._waiting()

    def _last_route(self) -> list[str]:
        with suppress(StorageFault):
            if len(words := (read_private(self._file) or "").split()) == 2:
                return words
        return ["", ""]

    def _free_port(self, program: str, routes: Routes) -> int | None:
        """The last one if it can, so that links that were sent keep working."""
        flag, target = self._last_route()
        for _ in range(10):
            if not (target and routes.leading_to(target)):
                break
            # Tailscale takes a moment to drop the route of a command that has ended.
            time.sleep(0.2)
            routes = routes_of(program)
        free = [port for port in PUBLIC_PORTS if port not in routes.ports_in_use]
        return min(free, key=lambda port: flag != f"--https={port}", default=None)

    @staticmethod
    def _refusal(said: str) -> Step:
        return Step("permit") if "--operator" in said else Step("failed", said=said.strip())

    def _waiting(self) -> Step:
        """What went wrong stays on the page while it is tried again."""
        return self.step if self.step.name in ("permit", "approve", "failed") else Step("opening")

    def _is_running(self, verb: str) -> bool:
        return self._command is not None and self._command.words[1] == verb

    def _may_begin(self) -> bool:
        return self._command is None and time.monotonic() >= self._retry_at

    def _rest(self, step: Step) -> Step:
        """End the command, and begin no other at once."""
        if self._command:
            self._retry_at = time.monotonic() + RETRY_AFTER
            self._end_command()
        return step

    def _end_command(self) -> None:
        command, self._command, self._was_open = self._command, None, False
        if command:
            command.end()
            self._end_leftover()

    def _end_leftover(self) -> None:
        """The command outlives a kill of its tether. Its port is its alone, so its words identify it."""
        if all(route := self._last_route()):
            for process in psutil.process_iter():
                with suppress(psutil.Error):
                    if process.cmdline()[-3:] == ["funnel", *route]:
                        process.kill()
