"""Starting at log-in, by one file in the folder where each system looks for such things."""

import os
import plistlib
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gamenight.engine.errors import Refused
from gamenight.host.flags import Flags


@dataclass(frozen=True)
class Autostart:
    file: Path
    content: bytes

    @property
    def state(self) -> Literal["on", "off", "other"]:
        """It is "other" if the file starts another copy of gamenight, or this one with other flags."""
        try:
            return "on" if self.file.read_bytes() == self.content else "other"
        except OSError:
            return "off"

    def turn(self, on: bool) -> None:
        try:
            if on:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                self.file.write_bytes(self.content)
            else:
                self.file.unlink(missing_ok=True)
        except OSError as error:
            raise Refused(f"Could not change {self.file}: {error.strerror}.") from None


def autostart_for(flags: Flags, platform: str = sys.platform) -> Autostart:
    command = [sys.executable, "-m", "gamenight", "serve", "--no-browser", *flags.arguments()]
    return {"win32": _startup_script, "darwin": _launch_agent}.get(platform, _desktop_entry)(command)


def _startup_script(command: list[str]) -> Autostart:
    """Not a scheduled task, which by default is stopped after 72 hours and whenever a laptop is unplugged."""
    roaming = Path(os.environ.get("APPDATA") or Path.home() / "AppData/Roaming")
    # A backslash before the closing quote, as in "D:\", would escape it.
    words = ['"' + re.sub(r"\\$", r"\\\\", word).replace("%", "%%") + '"' for word in command]
    # Code page 65001 has the rest of the file read as UTF-8.
    lines = ["@echo off", "chcp 65001 >nul", f'start "Game night" /min {" ".join(words)}', ""]
    return Autostart(
        roaming / "Microsoft/Windows/Start Menu/Programs/Startup/Game night.cmd", "\r\n".join(lines).encode()
    )


def _launch_agent(command: list[str]) -> Autostart:
    # launchd throttles the processor and the disk for a job of any other type.
    job = {"Label": "gamenight", "ProgramArguments": command, "RunAtLoad": True, "ProcessType": "Interactive"}
    return Autostart(Path.home() / "Library/LaunchAgents/gamenight.plist", plistlib.dumps(job))


def _desktop_entry(command: list[str]) -> Autostart:
    # The Desktop Entry Specification escapes twice: within an argument's quotes, and then the whole value.
    quoted = " ".join('"' + re.sub(r'["`$\\]', r"\\\g<0>", word) + '"' for word in command)
    value = quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("%", "%%")
    settings = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    entry = f"[Desktop Entry]\nType=Application\nName=Game night\nExec={value}\n"
    return Autostart(settings / "autostart/gamenight.desktop", os.fsencode(entry))
