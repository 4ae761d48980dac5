"""One reading of a file: what it asks, and what it passes over."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from gamenight.engine.errors import Refused
from gamenight.engine.names import LONGEST_NAME, spelling_of
from gamenight.engine.registry import GAMES, titled
from gamenight.engine.words import count, listing, quoted
from gamenight.house_rules.titles import MOST_TITLES
from gamenight.imports.cells import checked, normalized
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
    titles: dict[str, str] = field(default_factory=dict)  # other games' keys, by their titles' spelling
    ways: dict[str, bool] = field(default_factory=dict)  # whether the lowest wins, in the family's own titles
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

    def keeps_other(self, unit: str, title: str, usual: str = "skip") -> bool:
        """Every row or play of a game that has no rules here comes this way."""
        text = f"What about other games in this file, like {quoted(title)}?"
        if self.ask("others", text, {"skip": "Leave them out", "keep": "Keep them"}, usual) == "skip":
            self.pass_over(unit, "of other games", quoted(title))
            return False
        return True

    def other_game(self, title: str) -> str:
        """The key of one of the family's titles, whatever the capitals, or else of a new one."""
        title = unicodedata.normalize("NFC", title)
        # A long title keeps its end, which tells one edition from another.
        short = f"{title[: LONGEST_NAME - 16]}…{title[-15:]}" if title[LONGEST_NAME:] else title
        game = checked("game", short, titled)
        if spelling_of(game.title) not in self.titles and len(self.titles) >= MOST_TITLES:
            raise Refused(f"That would make more than {MOST_TITLES} other games, which is the limit.")
        return self.titles.setdefault(spelling_of(game.title), game.key)

    def lowest_wins(self, key: str, said: bool | None) -> bool:
        """As the family plays it, or else as the file says, or else as is answered."""
        if not (game := GAMES[key]).takes_titles or key in self.ways:
            return self.ways.get(key, False)
        if said is not None:
            return said
        name, text = f"wins_{normalized(game.title) or key}", f"Who wins {quoted(game.title)}?"
        options = {"highest": "The highest score", "lowest": "The lowest score"}
        return self.ask(name, text, options, "highest") == "lowest"

    def notes(self) -> list[str]:
        notes = sorted(self.assumed)
        for (unit, why), which in self.passed.items():
            listed, more = list(which), len(which) - _MOST_LISTED
            some = listing([*listed[:_MOST_LISTED], f"{more:,} more"] if more > 0 else listed)
            notes.append(f"Passed over {count(which.total(), unit)} {why}: {some}.")
        return [*notes[:MOST_FAULTS], "More were passed over."] if notes[MOST_FAULTS:] else notes
