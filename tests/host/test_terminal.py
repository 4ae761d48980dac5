import sys
from io import StringIO

import pytest
import segno

from gamenight.host.browser import someone_is_at_the_desktop
from gamenight.host.flags import Flags
from gamenight.host.game_server import GameServer
from gamenight.host.terminal import print_welcome


def test_a_terminal_gets_the_passphrase_and_a_qr_code_with_the_key_in_fixed_colors(
    capsys, monkeypatch, services
):
    server = GameServer(Flags("127.0.0.1", 8000, services.database.folder), services.database.folder)
    server.services = services
    server.read_addresses()
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm-256color")
    print_welcome(server, "the page")
    shown, code, door = capsys.readouterr().out, StringIO(), server.site.door
    segno.make(f"http://127.0.0.1:8000/#key={door.key}", micro=False).terminal(code, compact=True, border=2)
    white_on_black = [f"\x1b[38;5;231;48;5;16m{line}\x1b[0m" for line in code.getvalue().splitlines()]
    assert "\n".join(white_on_black) in shown and door.passphrase in shown


@pytest.mark.parametrize(
    ("platform", "variables", "terminal", "opens"),
    [
        ("linux", ["DISPLAY"], True, True),
        ("linux", ["WAYLAND_DISPLAY", "BROWSER"], False, True),
        ("linux", ["BROWSER"], True, False),
        ("linux", ["DISPLAY"], False, False),
        ("win32", [], True, True),
        ("darwin", [], True, True),
        ("darwin", ["SSH_CONNECTION"], True, False),
    ],
)
def test_a_browser_opens_only_at_a_desktop(monkeypatch, platform, variables, terminal, opens):
    with monkeypatch.context() as patch:
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER", "SSH_CONNECTION"):
            patch.setenv(name, "set" * (name in variables))
        patch.setattr(sys, "platform", platform)
        patch.setattr(sys.stdout, "isatty", lambda: terminal)
        answer = someone_is_at_the_desktop()
    assert answer == opens
