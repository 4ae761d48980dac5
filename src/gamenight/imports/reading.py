"""One reading of a file: what it asks, and what it passes over."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from gamenight.engine.words import count, listing, quoted
from gamenight.imports.limits import MOST_FAULTS

Answers = Mapping[str, str]  # by the form's field
_MOST_LISTED = 5


@dataclass(frozen=True)
class Question:
    field: str
    text: str
    options: Answers  # the words for each answer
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
    assumed: set[str] = field(default_factory=set)  # sentences, to be shown
    passed: dict[tuple[str, str], Counter[object]] = field(default_factory=lambda: defaultdict(Counter))

    def answer_to(self, name: str) -> str | None:
        return self.answers.get(name) or self.remembered.get(self.layout, {}).get(name)

    def ask(
        self, name: str, text: str, options: Answers, default: str | None = None, recall: bool = True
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

    def pass_over(self, unit: str, why: str, which: object) -> None:
        self.passed[unit, why][which] += 1

    def skip_other_game(self, unit: str, title: str) -> None:
        """Every row or play of a game that is not played here ends up here."""
        self.pass_over(unit, "of other games", quoted(title))

    def notes(self) -> list[str]:
        notes = sorted(self.assumed)
        for (unit, why), which in self.passed.items():
            listed, more = list(which), len(which) - _MOST_LISTED
            some = listing([*listed[:_MOST_LISTED], f"{more:,} more"] if more > 0 else listed)
            notes.append(f"Passed over {count(which.total(), unit)} {why}: {some}.")
        return [*notes[:MOST_FAULTS], "More were passed over."] if notes[MOST_FAULTS:] else notes
