"""How a file was read, gathered on the way so that even a refusal can show it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from gamenight.engine.words import count, listing, quoted
from gamenight.imports.columns import Column
from gamenight.imports.faults import Place, RowFault
from gamenight.imports.limits import MOST_FAULTS

_MOST_LISTED = 5


@dataclass(frozen=True)
class SheetUse:
    number: int
    name: str
    use: str  # a game, "read" or SKIP
    usual: str  # the same, had nobody chosen
    has_game_column: bool


@dataclass
class Report:
    unit: str = "row"  # what the file is made of
    columns: dict[str, Column] = field(default_factory=dict)  # by key
    sheets: list[SheetUse] = field(default_factory=list)
    choices_used: set[str] = field(default_factory=set)
    other_games: Counter[str] = field(default_factory=Counter)
    unusable: list[RowFault] = field(default_factory=list)
    remarks: defaultdict[str, list[Place]] = field(default_factory=lambda: defaultdict(list))
    sheets_passed_over: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def pass_over(self, place: Place, why: str) -> None:
        self.remarks[f"Passed over {{}} {why}"].append(place)

    def left_out(self, place: Place, reason: str) -> None:
        self.unusable.append(RowFault(place, reason))

    def notes(self) -> list[str]:
        """Sentences about all that was passed over or filled in."""
        notes = [
            f"Passed over {count(len(names), 'sheet')} {why}: {_some([*map(quoted, names)])}."
            for why, names in self.sheets_passed_over.items()
        ]
        if self.other_games:
            titles = [quoted(title) for title, _ in self.other_games.most_common()]
            games = "other games" if titles[1:] else "another game"
            notes.append(
                f"Passed over {count(self.other_games.total(), self.unit)} of {games}: {_some(titles)}."
            )
        for remark, places in self.remarks.items():
            notes.append(f"{remark.replace('{}', count(len(places), self.unit), 1)}: {_some(places)}.")
        notes += [f"Passed over {place}. {reason}" for place, reason in sorted(self.unusable)[:MOST_FAULTS]]
        if self.unusable[MOST_FAULTS:]:
            notes.append(f"Passed over {len(self.unusable) - MOST_FAULTS:,} more with faults like these.")
        return notes


def _some(items: list[str] | list[Place]) -> str:
    more = len(items) - _MOST_LISTED
    return listing([*items[:_MOST_LISTED], f"{more:,} more"] if more > 0 else items)
