"""One reading of a file: what it asks, what it passes over, and the places that it cannot read."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from gamenight.engine.errors import Refused
from gamenight.engine.words import count, listing, quoted
from gamenight.imports.limits import MOST_FAULTS

Answers = Mapping[str, str]  # by the form's field
_MOST_LISTED = 5


class Place(NamedTuple):
    sheet: int
    line: int
    unit: str  # the words before the number: "line", "play" or "sheet “2024”, row"

    def __str__(self) -> str:
        return f"{self.unit} {self.line}"

    @property
    def capitalized(self) -> str:
        return f"{self.unit[0].upper()}{self.unit[1:]} {self.line}"


class BadRows(Refused):
    def __init__(self, *faults: tuple[Place, str]) -> None:
        self.faults = sorted(set(faults))[:MOST_FAULTS]
        place, reason = self.faults[0]
        super().__init__(f"{place.capitalized}: {reason}")


@dataclass(frozen=True)
class Question:
    field: str
    text: str
    options: Mapping[str, str]  # the words for each answer
    default: str | None  # None if it must be answered
    answer: str | None

    @property
    def open(self) -> bool:
        return self.default is None and self.answer is None

    @property
    def value(self) -> str:
        """An open question goes by its first option, so that the rest of the file can be shown."""
        return self.answer or self.default or next(iter(self.options))


@dataclass
class Reading:
    today: date
    answers: Answers = field(default_factory=dict)
    remembered: Mapping[str, Answers] = field(default_factory=dict)  # by layout
    file_name: str = ""
    layout: str = ""  # the same for files with the same headings
    questions: dict[str, Question] = field(default_factory=dict)
    unit: str = "row"  # what the file is made of
    other_games: Counter[str] = field(default_factory=Counter)
    remarks: defaultdict[tuple[str, str], list[object]] = field(default_factory=lambda: defaultdict(list))
    unusable: list[tuple[Place, str]] = field(default_factory=list)

    def answer_to(self, name: str) -> str | None:
        return self.answers.get(name) or self.remembered.get(self.layout, {}).get(name)

    def ask(
        self,
        name: str,
        text: str,
        options: Mapping[str, str],
        default: str | None = None,
        recall: bool = True,
    ) -> str:
        """The answer to go by. Nothing can be stored while a question without a default has no answer."""
        answer = self.answer_to(name) if recall else self.answers.get(name)
        question = Question(name, text, options, default, answer if answer in options else None)
        if name not in self.questions or (question.open and not self.questions[name].open):
            self.questions[name] = question
        return question.value

    def open_questions(self) -> list[Question]:
        return [question for question in self.questions.values() if question.open]

    def answered(self) -> dict[str, str]:
        """All that is now known about this layout."""
        given = {name: one.answer for name, one in self.questions.items() if one.answer}
        return {**self.remembered.get(self.layout, {}), **given}

    def pass_over(self, which: Place | str, why: str, unit: str = "") -> None:
        self.remarks[f"Passed over {{}} {why}", unit or self.unit].append(which)

    def notes(self) -> list[str]:
        """Sentences about all that was passed over or filled in."""
        notes = []
        if titles := [quoted(title) for title, _ in self.other_games.most_common()]:
            games = "other games" if titles[1:] else "another game"
            passed = count(self.other_games.total(), self.unit)
            notes.append(f"Passed over {passed} of {games}: {_some(titles)}.")
        for (remark, unit), places in self.remarks.items():
            notes.append(f"{remark.replace('{}', count(len(places), unit), 1)}: {_some(places)}.")
        notes += [f"Passed over {place}. {reason}" for place, reason in sorted(self.unusable)[:MOST_FAULTS]]
        if self.unusable[MOST_FAULTS:]:
            notes.append(f"Passed over {len(self.unusable) - MOST_FAULTS:,} more with faults like these.")
        return notes


def _some(items: Sequence[object]) -> str:
    more = len(items) - _MOST_LISTED
    return listing([*items[:_MOST_LISTED], f"{more:,} more"] if more > 0 else items)
