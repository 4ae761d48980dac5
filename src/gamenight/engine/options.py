"""What every game's options have in common."""

from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field

from gamenight.engine.errors import Refused
from gamenight.engine.sheet import Sides, each_alone


def option(default: Any, title: str, meaning: str, **details: Any) -> Any:
    """A field with the words that the editor and the docs show.

    `choices` labels a Literal's values, and `if_empty` labels None.
    """
    extra: dict[str, Any] = {
        label: details.pop(label) for label in ("choices", "if_empty") if label in details
    }
    return Field(default, title=title, description=meaning, json_schema_extra=extra, **details)


def check_size(sizes: range, players: int) -> None:
    if players not in sizes:
        raise Refused(f"This game is for {sizes[0]} to {sizes[-1]} players, not {players}.", "table")


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)

    table_sizes: ClassVar[range]

    def check_table(self, players: int) -> None:
        """Refuse a table that cannot play by these options."""
        check_size(self.table_sizes, players)

    @property
    def pad_sizes(self) -> range:
        return self.table_sizes

    def check_pad(self, players: int) -> None:
        """Refuse a scorepad for players who cannot play by these options."""
        self.check_table(players)

    def lowest_wins(self) -> bool:
        return False

    def summary(self) -> str:
        """What a game that has no rulebook says of its options."""
        return ""

    def team_counts(self, players: int) -> range:
        """The numbers of teams that a table can choose between. A game that has any has a `teams` option."""
        return range(0)

    def sides(self, players: int) -> Sides:
        """The seats that score together."""
        return each_alone(players)
