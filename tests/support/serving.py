"""Servers for tests, on loopback, with seeded dice and bots that do not pause."""

import atexit
import socket
import threading
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import uvicorn
from fastapi.testclient import TestClient

from gamenight.bots.pool import BotPool
from gamenight.play.services import Services
from gamenight.web.app import Server, create_app
from gamenight.web.door import Door
from gamenight.web.middleware.passphrase import PASS_HEADER
from gamenight.web.site import Site

# Shared by all the tests in a process, so that the same Farkle rules are solved only once.
_SOLUTIONS = TemporaryDirectory(prefix="gamenight-solved-", ignore_cleanup_errors=True)
atexit.register(_SOLUTIONS.cleanup)
_ROUTES = []


DOOR = Door("blue teapot", "a secret for tests")


def services_in(database, random):
    return Services(database, BotPool(Path(_SOLUTIONS.name)), random, pace="instant")


def client_of(services, site=None, **options):
    """A program that knows the passphrase."""
    site = site or Site(door=DOOR)
    return TestClient(app_for(services, site), headers={PASS_HEADER: site.door.passphrase}, **options)


def app_for(services, site):
    """A new app with the first one's routes. They hold no state, and FastAPI is slow to prepare them."""
    app = create_app(services, site)
    if not _ROUTES:
        _ROUTES.extend(app.router.routes)
    app.router.routes[:] = _ROUTES
    return app


@contextmanager
def serving(services, site=None, port=0):
    """The app on a thread. Yields its port."""
    with serving_app(app_for(services, site or Site(door=DOOR)), port) as port:
        yield port


@contextmanager
def serving_app(app, port=0, kind=Server, **options):
    listener = socket.create_server(("127.0.0.1", port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=1, **options)
    server = kind(config)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    thread.start()
    try:
        yield listener.getsockname()[1]
    finally:
        server.should_exit = True
        thread.join(10)
        listener.close()
