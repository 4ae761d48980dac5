"""What the server prints as it starts."""

import sys
from io import StringIO

import segno
import typer

from gamenight.host.game_server import GameServer
from gamenight.host.private_files import PAGE_ADDRESS, PASSPHRASE


def print_qr_code(link: str) -> None:
    drawing = StringIO()
    segno.make(link, micro=False).terminal(drawing, compact=True, border=2)

    # It is slow to load, and a start with no terminal never needs it.
    from rich.console import Console

    # The blocks are the code's light parts, so both colors are set, from those that no theme changes.
    console = Console(no_color=False, highlight=False)
    for line in drawing.getvalue().splitlines():
        console.out(line, style="color(231) on color(16)")


def print_welcome(server: GameServer, page_address: str) -> None:
    folder = server.flags.folder
    # The QR code, the passphrase and the host's page all let someone in, so they stay out of logs.
    on_terminal = sys.stdout is not None and sys.stdout.isatty()
    if server.services:
        links = [f"  {label + ':':<18} {url}" for label, url in server.links]
        typer.echo("\n".join(["", "Game night is on.", *links, ""]))
        if on_terminal:
            print_qr_code(server.invitation_link)
            typer.echo(
                f"\nScan the code, or type an address and the passphrase: {server.site.door.passphrase}"
            )
        else:
            typer.echo(f"The passphrase is in {folder / PASSPHRASE}. The home page shows the QR code.")
        typer.echo(f"Games are kept in {folder}. Ctrl-C stops the server.")
    if on_terminal:
        typer.echo(f"The host's page, for this computer only: {page_address}")
    else:
        typer.echo(f"The address of the host's page is in {folder / PAGE_ADDRESS}.")
    if warning := server.services and server.services.storage_warning():
        typer.echo(f"\n{warning}", err=True)
