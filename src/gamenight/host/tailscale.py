"""Tailscale's command line, from version 1.52: finding it, reading its JSON, and running it."""

import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

T = TypeVar("T")
PATIENCE = 10  # seconds
_TETHER = Path(__file__).with_name("tether.py")


def places(platform: str = sys.platform) -> list[str]:
    """A program that starts at log-in has a short PATH, and one that is running misses additions to it."""
    if chosen := os.environ.get("GAMENIGHT_TAILSCALE"):
        return [chosen]
    if platform == "win32":
        return [
            os.environ.get("PROGRAMFILES", r"C:\Program Files") + r"\Tailscale\tailscale.exe",
            "tailscale",
        ]
    folders = ("/usr/bin", "/usr/local/bin", "/opt/homebrew/bin", "/snap/bin")
    app = ["/Applications/Tailscale.app/Contents/MacOS/Tailscale"] if platform == "darwin" else []
    return [*app, "tailscale", *(f"{folder}/tailscale" for folder in folders)]


def find_tailscale() -> str | None:
    return next(filter(None, map(shutil.which, places())), None)


def _environment() -> dict[str, str]:
    # Without this, the Mac's app opens its window when it is not run from a terminal.
    return os.environ | {"TAILSCALE_BE_CLI": "1"}


class NoAnswer(Exception):
    """Tailscale is installed, but did not answer. The message is what it said, if anything."""


def _ask(program: str, question: str, shape: TypeAdapter[T]) -> T:
    try:
        done = subprocess.run(
            [program, *question.split()],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=PATIENCE,
            env=_environment(),
        )
        return shape.validate_json(done.stdout)
    except ValidationError:
        raise NoAnswer((done.stderr or done.stdout).decode(errors="replace").strip()) from None
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NoAnswer(str(error)) from None


class Node(BaseModel):
    """This computer."""

    dns_name: str = Field("", alias="DNSName")
    online: bool = Field(False, alias="Online")
    capabilities: dict[str, Any] | None = Field(None, alias="CapMap")

    @property
    def name(self) -> str:
        return self.dns_name.removesuffix(".")

    @property
    def may_funnel(self) -> bool:
        return {"https", "funnel"} <= set(self.capabilities or ())


class Status(BaseModel):
    state: str = Field(alias="BackendState")
    sign_in_link: str = Field("", alias="AuthURL")
    node: Node | None = Field(None, alias="Self")


class _Handler(BaseModel):
    proxy: str = Field("", alias="Proxy")


class _WebServer(BaseModel):
    handlers: dict[str, _Handler] | None = Field(None, alias="Handlers")


class Routes(BaseModel):
    """What Tailscale serves. Each command that runs in the foreground has routes of its own."""

    ports: dict[int, Any] = Field({}, alias="TCP")
    web: dict[str, _WebServer] = Field({}, alias="Web")
    public: dict[str, bool] = Field({}, alias="AllowFunnel")
    foreground: dict[str, "Routes"] = Field({}, alias="Foreground")

    @property
    def ports_in_use(self) -> set[int]:
        return set(self.ports).union(*(routes.ports for routes in self.foreground.values()))

    def leading_to(self, target: str) -> str | None:
        """The "name:port" at which a foreground command opens this target to the internet."""
        for routes in self.foreground.values():
            for place, server in routes.web.items():
                root = (server.handlers or {}).get("/")
                if root and root.proxy == target and routes.public.get(place):
                    return place
        return None


def status_of(program: str) -> Status:
    return _ask(program, "status --json --peers=false", TypeAdapter(Status))


def routes_of(program: str) -> Routes:
    return _ask(program, "serve status --json", TypeAdapter[Routes | None](Routes | None)) or Routes()


def _handing_down(held: socket.socket) -> dict[str, Any]:
    if sys.platform == "win32":
        held.set_inheritable(True)
        return {"startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": [held.fileno()]})}
    return {"pass_fds": [held.fileno()]}


class Command:
    """A command that waits, and ends with the server. While it lives, no other program can take `held`."""

    def __init__(self, words: list[str], held: socket.socket, on_news: Callable[[], None]) -> None:
        self.words = words
        self.said = ""
        self.finished = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(_TETHER), *words],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            env=_environment(),
            **_handing_down(held),
        )
        Thread(target=self._listen, args=(on_news,), name="tailscale", daemon=True).start()

    def _listen(self, on_news: Callable[[], None]) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                self.said += line
                on_news()
        self.finished = True
        on_news()

    def end(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(PATIENCE)
