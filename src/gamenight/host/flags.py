"""What the server was started with."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

EVERY_ADAPTER = "0.0.0.0"
PaceFlag = Literal["slow", "normal", "fast", "instant"]


@dataclass(frozen=True)
class Flags:
    host: str
    port: int
    folder: Path
    passphrase: str | None = None  # from the flag or the variable. It replaces the saved one.
    public_url: str | None = None
    proxy: str = "127.0.0.1"
    pace: PaceFlag = "normal"

    def arguments(self) -> list[str]:
        """To start the same server again. The passphrase is saved, and others can read a command."""
        values = {
            "--host": self.host,
            "--port": str(self.port),
            "--data": str(self.folder.resolve()),
            "--public-url": self.public_url,
            "--proxy": self.proxy,
            "--pace": self.pace,
        }
        return [word for flag, value in values.items() if value is not None for word in (flag, value)]
