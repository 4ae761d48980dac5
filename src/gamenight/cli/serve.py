import gc
import logging
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Thread
from typing import Annotated
from urllib.parse import urlsplit

import typer

from gamenight.cli.shared import DataFlag, bot_cache, data_folder
from gamenight.engine.errors import Refused
from gamenight.host.flags import EVERY_ADAPTER, Flags, PaceFlag

# Held for as long as the host's page is served. The folder's own lock is let go for a restore.
HOST_LOCK = "host-page.lock"


def _origin(url: str) -> str:
    parts = urlsplit(url.lower())
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
        raise Refused("--public-url takes an address with no path, like https://games.example.org.")
    return f"{parts.scheme}://{parts.netloc}"


def _open_running_page(folder: Path) -> bool:
    import webbrowser

    from gamenight.host.browser import ticket_from_running_server

    if address := ticket_from_running_server(folder):
        typer.echo("Game night is already on. Opening its host's page.")
        if not webbrowser.open(address):
            typer.echo(f"No browser would start. Open {address}")
    return address is not None


def _run(flags: Flags, opens_browser: bool) -> None:
    # Objects made at start-up are never freed, so collecting only slows it. The server turns it on again.
    gc.disable()
    import webbrowser

    from gamenight.host.browser import ticket_address
    from gamenight.host.game_server import GameServer
    from gamenight.host.page.app import host_page
    from gamenight.host.terminal import print_welcome
    from gamenight.host.watch import watching
    from gamenight.storage.errors import StorageFault

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(message)s")
    server = GameServer(flags, bot_cache(flags.folder).folder)
    server.open()
    if server.fault:
        # Someone who is there can mend the database from the page.
        if not (opens_browser and isinstance(server.fault, StorageFault)):
            raise server.fault
        typer.echo(f"{server.fault.reason}\n", err=True)
    with suppress(KeyboardInterrupt), host_page(server) as entrance, watching(server):
        print_welcome(server, entrance.address)
        if opens_browser:
            # With some browsers, this returns only when they are closed.
            address = ticket_address(entrance.port, entrance.new_ticket())
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.run()


def serve(
    host: Annotated[str, typer.Option(help="127.0.0.1 keeps it to this computer.")] = EVERY_ADAPTER,
    port: Annotated[int, typer.Option(min=0, max=65_535)] = 8000,
    data: DataFlag = None,
    passphrase: Annotated[
        str | None,
        typer.Option(
            envvar="GAMENIGHT_PASSPHRASE",
            help="Change the passphrase that lets a phone in. The first start picks one.",
        ),
    ] = None,
    public_url: Annotated[str | None, typer.Option(help="The address of a reverse proxy in front.")] = None,
    proxy: Annotated[
        str, typer.Option(help="The IP address whose X-Forwarded headers are believed.")
    ] = "127.0.0.1",
    pace: Annotated[PaceFlag, typer.Option(help="How quickly bots move at a new table.")] = "normal",
    no_browser: Annotated[
        bool, typer.Option("--no-browser", envvar="GAMENIGHT_NO_BROWSER", help="Do not open the host's page.")
    ] = False,
) -> None:
    """Run game night. Phones on the home network join by the QR code."""
    from gamenight.host.browser import someone_is_at_the_desktop
    from gamenight.host.private_files import PAGE_ADDRESS, write_private
    from gamenight.storage.errors import StorageFault
    from gamenight.storage.files import lock_folder

    folder, public_url = data_folder(data), _origin(public_url) if public_url else None
    passphrase = " ".join((passphrase or "").split()) or None
    opens_browser = not no_browser and someone_is_at_the_desktop()
    with ExitStack() as held:
        try:
            held.enter_context(lock_folder(folder, HOST_LOCK))
        except Refused:
            if opens_browser and _open_running_page(folder):
                return
            raise
        # A server that was killed leaves its address behind.
        with suppress(StorageFault):
            write_private(folder / PAGE_ADDRESS, None)
        _run(Flags(host, port, folder, passphrase, public_url, proxy, pace), opens_browser)
