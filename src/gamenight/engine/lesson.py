"""What a lesson is made of. Moves are written as the server writes them in a record, dice and deals included.

In any text, `{1}` stands for the name of seat 1, and so on. The learner has seat 0.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property


@dataclass(frozen=True)
class LessonStep:
    idea: str
    do: str  # what to tap
    moves: tuple[str, ...]  # the learner's
    replies: tuple[str, ...] = ()  # the bots' moves and any deal, up to the next step
    meanwhile: str = "Now the others play."  # shown during those, and with a round's result
    by_hint: bool = False  # the learner is sent to Hint to find out what to do


@dataclass(frozen=True)
class Lesson:
    players: int
    first: int
    steps: tuple[LessonStep, ...]
    learned: tuple[str, ...]
    opening: tuple[str, ...] = ()  # the deal, and the bots' moves before the first step
    # Options that make the default preset's game shorter. The lesson's own words must say so.
    shortened: Mapping[str, object] = field(default_factory=dict)

    @cached_property
    def moves(self) -> list[str]:
        return [*self.opening, *(move for step in self.steps for move in (*step.moves, *step.replies))]

    def place(self, made: int) -> tuple[int, tuple[str, ...]]:
        """After this many moves: how many steps are done, and what is left of a step that is under way."""
        made -= len(self.opening)
        for done, step in enumerate(self.steps):
            if made < len(step.moves):
                return done, step.moves[made:] if made >= 0 else ()
            made -= len(step.moves) + len(step.replies)
        return len(self.steps), ()
