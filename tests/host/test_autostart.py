import plistlib
import shlex
import sys
from dataclasses import replace

import pytest

from gamenight.cli import app
from gamenight.engine.errors import Refused
from gamenight.host.autostart import autostart_for
from gamenight.host.flags import Flags
from tests.support.commands import parse


@pytest.fixture
def flags(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("APPDATA", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    return Flags("127.0.0.1", 8123, tmp_path / "Zoë's 100% $games & more", "secret", "https://games.test")


@pytest.mark.parametrize(
    ("platform", "folder"),
    [
        ("win32", "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup"),
        ("darwin", "Library/LaunchAgents"),
        ("linux", ".config/autostart"),
    ],
)
def test_it_is_one_file_that_can_be_written_and_removed_twice(flags, tmp_path, platform, folder):
    entry = autostart_for(flags, platform)
    assert entry.file.parent == tmp_path / folder and b"secret" not in entry.content
    for on, state in [(False, "off"), (True, "on"), (True, "on"), (False, "off")]:
        entry.turn(on)
        assert entry.state == state
    autostart_for(replace(flags, port=1), platform).turn(True)
    assert entry.state == "other"


def test_a_mac_starts_the_same_server_with_no_browser(flags):
    job = plistlib.loads(autostart_for(flags, "darwin").content)
    assert job["RunAtLoad"] and job["ProgramArguments"][:3] == [sys.executable, "-m", "gamenight"]
    given = parse(app, job["ProgramArguments"][3:])
    assert given["no_browser"] and given["port"] == 8123 and given["public_url"] == flags.public_url
    assert str(given["data"]) == str(flags.folder)


def test_odd_folder_names_are_quoted_for_each_system(flags):
    script = autostart_for(flags, "win32").content.decode()
    assert '''Zoë's 100%% $games & more" "--public-url"''' in script and script.endswith("\r\n")
    line = autostart_for(flags, "linux").content.decode().partition("Exec=")[2]
    assert shlex.split(line)[0] == sys.executable and r'''Zoë's 100%% \\$games & more"''' in line


def test_a_folder_that_cannot_be_written_is_named(flags, tmp_path):
    (tmp_path / ".config").touch()
    with pytest.raises(Refused, match=r"Could not change .*gamenight\.desktop"):
        autostart_for(flags, "linux").turn(True)
