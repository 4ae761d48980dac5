"""The database, bots and random numbers that tables use. Tests pass in their own."""

from dataclasses import dataclass, field
from random import Random, SystemRandom

from gamenight.bots.pool import BotPool
from gamenight.people.devices import Devices
from gamenight.play.setup import Pace
from gamenight.storage.daily_backups import DailyBackups
from gamenight.storage.database import Database
from gamenight.storage.errors import full_disk, has_room


class Alerts:
    """What tables tell turn alerts, and ask of them. As it stands, it is a server that has none."""

    offered = False

    def reaches(self, key: str) -> bool:
        return False

    def table_loaded(self, code: str) -> None:
        """It has been read from the disk, so nothing at it is news."""

    def table_changed(self, code: str) -> None:
        """The table has changed, or who is looking at it. This is on a move's path, and must not wait."""

    def close(self) -> None:
        """Stop sending."""


@dataclass
class Services:
    database: Database
    bot_pool: BotPool
    random: Random = field(default_factory=SystemRandom)
    pace: Pace = "normal"  # for new tables
    works_ahead: bool = False  # whether experts, statistics and reviews are made ready without being asked
    alerts: Alerts = field(default_factory=Alerts)

    def __post_init__(self) -> None:
        self.backups = DailyBackups(self.database)
        self.devices = Devices(self.database)

    def storage_warning(self) -> str | None:
        """What the host should be told about the disk, the database or its backups."""
        if self.database.damage:
            return self.database.damage
        if not has_room(self.database.folder):
            return f"{full_disk(self.database.folder)} Until then, moves may be refused."
        return self.backups.fault

    def close(self) -> None:
        self.alerts.close()
        self.bot_pool.close()
        self.database.finish_writes()
        self.backups.refresh(stopping=True)
        self.database.close()
