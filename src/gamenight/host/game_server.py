"""The server that phones use. It runs on the main thread, and other threads restart or stop it."""

import gc
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from datetime import datetime, timedelta
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import RLock

import uvicorn
from fastapi import FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from gamenight import clock
from gamenight.alerts.push_services import BROWSERS_OWN
from gamenight.alerts.routes import add_alerts
from gamenight.bots.pool import BotPool
from gamenight.engine.errors import Refused
from gamenight.host.addresses import TO_BOOKMARK, Link, lan_addresses, links_to
from gamenight.host.flags import Flags
from gamenight.host.funnel import Funnel
from gamenight.host.listener import EVENT_LOOP, listen
from gamenight.host.private_files import ANYWHERE, keep_door
from gamenight.play.services import Services
from gamenight.play.stored import count_unfinished
from gamenight.storage.database import Database
from gamenight.storage.errors import StorageFault
from gamenight.storage.files import lock_folder
from gamenight.storage.integrity import DamagedFile
from gamenight.web.app import Server, create_app
from gamenight.web.site import Site

# All tables wait for the garbage collector. Its middle passes are kept short, and its full ones,
# which walk every connection, rare.
COLLECTOR_THRESHOLDS = (700, 1, 500)
# A round with real cards can leave a scorepad untouched for most of this.
PLAYED_WITHIN = timedelta(hours=1)


class GameServer:
    def __init__(self, flags: Flags, solved_folder: Path) -> None:
        self.flags = flags
        self.port = flags.port
        # Other threads hold this while they use the data folder, so that nothing is open during a restore.
        self.lock = RLock()
        self.services: Services | None = None
        self.fault: Refused | StorageFault | None = None  # why it is not running
        self.stopping = False
        self.last_visit: tuple[str, datetime] | None = None  # from another device: its address, and when
        self.site = Site(public_url=flags.public_url)
        self.funnel: Funnel | None = None
        self._solved_folder = solved_folder
        self._held = ExitStack()
        self._uvicorn: Server | None = None
        self._restarts = SimpleQueue[tuple[Callable[[], object], Future[None]]]()

    @property
    def damage(self) -> str | None:
        """The report, if the database was found damaged at the start or since."""
        if self.fault and isinstance(self.fault.__context__, DamagedFile):
            return self.fault.reason
        return self.services.database.damage if self.services else None

    @property
    def invitation_link(self) -> str:
        return self.site.door.with_key(f"{self.links[0].url}/")

    @property
    def wants_funnel(self) -> bool:
        return not self.flags.public_url and (self.flags.folder / ANYWHERE).exists()

    def read_addresses(self) -> None:
        """A laptop may join its network after the server has started, or move to another."""
        adapters = lan_addresses()
        at_home, public = links_to(self.flags.host, self.port, adapters), self.flags.public_url
        # The first is the one for the QR code.
        self.links = [Link("From anywhere", public), *at_home] if public else at_home
        self.site.lan_url, self.site.local_url = at_home[0].url, dict(at_home).get(TO_BOOKMARK)
        self._own_addresses = {"127.0.0.1", "::1", self.flags.host, *(adapter.ip for adapter in adapters)}

    def games_being_played(self) -> int:
        with self.lock, suppress(StorageFault):
            if self.services:
                with self.services.database.reading() as connection:
                    return count_unfinished(connection, PLAYED_WITHIN, ["playing"])
        return 0

    def open(self) -> None:
        """Take the port and the data folder, or else set `fault`."""
        try:
            with ExitStack() as held:
                # Each run has a new listener, since Windows ties a socket to the first loop that uses it.
                self._listeners = [held.enter_context(listen(self.flags.host, self.port))]
                self.port = self._listeners[0].getsockname()[1]
                self.read_addresses()
                held.enter_context(lock_folder(self.flags.folder))
                self.site.door = keep_door(self.flags.folder, self.flags.passphrase, self.site.door)
                database = Database(self.flags.folder)
                held.callback(database.close)
                pool = BotPool(self._solved_folder)
                services = Services(database, pool, pace=self.flags.pace, works_ahead=True)
                app = create_app(services, self.site)
                add_alerts(app, BROWSERS_OWN)
                app.add_middleware(self._noting_visits)
                if self.wants_funnel:
                    self.funnel = held.enter_context(Funnel(self.flags.folder, self.site))
                    app.add_middleware(self.funnel.from_afar)
                    # A copy, since uvicorn closes its listeners while the route is still there.
                    self._listeners.append(held.enter_context(self.funnel.listener.dup()))
                self._uvicorn = Server(self._config(app))
                self.services, self.fault, self._held = services, None, held.pop_all()
        except (Refused, StorageFault) as refusal:
            self.fault = refusal

    def _config(self, app: FastAPI) -> uvicorn.Config:
        config = uvicorn.Config(
            app,
            loop=EVENT_LOOP,
            log_level="warning",
            forwarded_allow_ips=self.flags.proxy,
            server_header=False,
            timeout_graceful_shutdown=2,
            ws_max_size=4096,
            # Updates are a few KB on a home network: compressing them costs more than it saves.
            ws_per_message_deflate=False,
        )
        config.load()
        return config

    def _noting_visits(self, app: ASGIApp) -> ASGIApp:
        async def note_visit(scope: Scope, receive: Receive, send: Send) -> None:
            if (client := scope.get("client")) and client[0] not in self._own_addresses:
                self.last_visit = client[0], clock.local_now()
            await app(scope, receive, send)

        return note_visit

    def run(self) -> None:
        """Serve, or wait for the fault to be mended, until a signal or `stop`."""
        while True:
            # Objects made at start-up are never freed. Frozen, they are skipped by collections.
            gc.freeze()
            gc.set_threshold(*COLLECTOR_THRESHOLDS)
            gc.enable()
            if self._uvicorn:
                with self._held:
                    self._uvicorn.run(self._listeners)
                self.services = self._uvicorn = self.funnel = None
                if self._restarts.empty():
                    return
            if self.stopping:
                return
            # On Windows, Ctrl-C cannot end a wait that has no time limit.
            with suppress(Empty):
                self._reopen(*self._restarts.get(timeout=0.2))

    def _reopen(self, work: Callable[[], object], done: Future[None]) -> None:
        gc.unfreeze()
        gc.collect()
        try:
            work()
        except (Refused, StorageFault) as refusal:
            self.open()
            done.set_exception(refusal)
        else:
            self.open()
            done.set_result(None)

    def restart(self, work: Callable[[], object] = lambda: None) -> None:
        """Close the database and every connection, do the work, and start again even if it is refused."""
        with self.lock:
            if self.stopping:
                raise Refused("Game night has been stopped.")
            running, done = self._uvicorn, Future[None]()
            self._restarts.put((work, done))
            if running:
                running.should_exit = True
            done.result()

    def stop(self) -> None:
        with self.lock:
            self.stopping = True
            if running := self._uvicorn:
                running.should_exit = True
