"""Keeping a lesson's table to its script. The log alone says how far it has come."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from random import Random

from gamenight.engine.bots import Hint
from gamenight.engine.errors import IllegalMove, Refused
from gamenight.engine.game import Game, Rules
from gamenight.engine.lesson import Lesson, LessonStep
from gamenight.engine.registry import lesson_for
from gamenight.house_rules.option_words import differences
from gamenight.play.messages import LessonStatus, RuleDifference
from gamenight.play.online.log import Log, Outcome
from gamenight.play.setup import RealGame


def deals_at(game: Game, moves: Sequence[str]) -> list[str]:
    """Those that these moves begin with."""
    return list(takewhile(lambda move: game.parse(move).shuffled(), moves))


@dataclass(frozen=True)
class RunningLesson:
    game: Game
    script: Lesson
    log: Log
    names: Sequence[str]

    def _as_asked(self, move: str) -> str:
        """A player asks for a roll without its dice."""
        return move.partition(" ")[0] if self.game.parse(move).rolled() else move

    def _same(self, asked: str, scripted: str) -> bool:
        """Cards may be picked in any order."""
        return sorted(str(self.game.parse(asked)).split()) == sorted(self._as_asked(scripted).split())

    def _place(self) -> tuple[int, LessonStep | None, tuple[str, ...]]:
        """The steps done and, on the learner's turn, their step and what is left of it."""
        done, left = self.script.place(self.log.length)
        return done, self.script.steps[done] if left else None, left

    def next_move(self) -> str:
        return self._as_asked(self.script.moves[self.log.length])

    def attempt(self, move: str, then: str | None) -> Outcome:
        """As `Log.attempt`, but with the script's dice and deals. Any other move gets a nudge."""
        _, step, left = self._place()
        asked, coming = [move, *filter(None, [then])], self.script.moves[self.log.length :]
        # Two moves at once may not run on into the next step, whose idea would go unseen.
        if step and not (len(asked) <= len(left) and all(map(self._same, asked, left))):
            raise self._nudge(move, then, step)
        return self.log.attempt_as_written(coming[: len(asked)] + deals_at(self.game, coming[len(asked) :]))

    def _nudge(self, move: str, then: str | None, step: LessonStep) -> Refused:
        try:
            self.log.attempt(move, then, Random(0))
        except IllegalMove as refusal:
            return IllegalMove(f"{refusal.reason} {step.do}", refusal.rule)
        return Refused(f"A real game allows that, but try this first. {step.do}")

    def hint(self) -> Hint | None:
        _, step, left = self._place()
        if step is None:
            return None
        move, then = [*map(self._as_asked, left), None][:2]
        return Hint(move=str(move), then=then, reason=step.do, plain=step.do, level=None, caveat="")

    def status(self, real_game: RealGame) -> LessonStatus:
        """It names the learner's cards, so it is for them alone."""
        (done, step, left), steps = self._place(), self.script.steps
        taught = self.game.rules()
        own = Rules(self.game, taught.preset, self.game.rules(real_game.rules).options)
        return LessonStatus(
            done=done,
            steps=len(steps),
            idea=step.idea.format(*self.names) if step else "",
            do=step.do if step else "",
            moves=[self._as_asked(move) for move in left],
            by_hint=bool(step and step.by_hint),
            meanwhile=(steps[done - 1].meanwhile if done else LessonStep.meanwhile).format(*self.names),
            learned=self.script.learned if self.log.state.finished else (),
            rules_name=real_game.rules_name,
            differences=[
                RuleDifference(title=each.option.title, taught=each.preset_value, own=each.value)
                for each in differences(own)
            ],
        )


def running_lesson(game: Game, log: Log, names: Sequence[str]) -> RunningLesson | None:
    """None if another version's script began this log. The bots then play on by themselves."""
    script = lesson_for(game)
    return RunningLesson(game, script, log, names) if log.moves() == script.moves[: log.length] else None
