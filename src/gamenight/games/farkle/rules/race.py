"""The game between turns: totals, who is in, the offer and the last round. Scorepads use it too."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from gamenight.engine.chain import Chain
from gamenight.engine.errors import IllegalMove
from gamenight.engine.sheet import ScorePart, Sheet, SheetCell, each_alone, running_rows
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE

COSTLY_FARKLE = 3  # in a row

T = TypeVar("T")


@dataclass(frozen=True)
class Offer:
    points: int
    dice: int | None  # a scorepad may not have been told


@dataclass(frozen=True, slots=True)
class Turn:
    seat: int
    points: int  # 0 for a farkle
    stakes: int = 0  # the points that the turn started from, which the player before keeps too
    penalty: int | None = None  # what a third farkle in a row took from the total

    def sheet_cell(self) -> SheetCell:
        if self.penalty is not None:
            part = ScorePart("Third farkle in a row", -self.penalty)
            return SheetCell(part.points, note="third farkle", short_note="3rd farkle", parts=(part,))
        note = "farkle" if not self.points else "stakes" if self.stakes else ""
        return SheetCell(self.points, note=note, short_note=note)


def _stats(turns: list[Turn]) -> dict[str, int]:
    banks = [turn for turn in turns if turn.points]
    return {
        "biggest_turn": max((turn.points for turn in banks), default=0),
        "biggest_steal": max((turn.stakes for turn in banks), default=0),
        "turns": len(turns),
        "farkles": len(turns) - len(banks),
        "stakes_taken": sum(turn.stakes > 0 for turn in turns),
        "stakes_won": sum(turn.stakes > 0 for turn in banks),
    }


def in_rounds(players: int, turns: Iterable[tuple[int, T]]) -> list[list[T | None]]:
    """Each seat's turns, laid out as on paper: a new line starts when someone plays again."""
    lines: list[list[T | None]] = []
    for seat, turn in turns:
        if not lines or lines[-1][seat] is not None:
            lines.append([None] * players)
        lines[-1][seat] = turn
    return lines


@dataclass(frozen=True)
class Race:
    options: FarkleOptions
    scores: tuple[int, ...]
    seat: int
    playing: tuple[int, ...]  # the seats at the table now, clockwise
    offer: Offer | None = None
    closer: int | None = None  # who reached the target
    to_play: tuple[int, ...] = ()  # who still has their last turn
    turns: Chain[Turn] = field(default_factory=Chain)
    bank_order: tuple[int, ...] = ()  # who has banked, in the order that they reached their totals
    farkled: tuple[int, ...] = ()  # each seat once for every farkle in a row, where a third one costs

    @classmethod
    def begin(cls, options: FarkleOptions, players: int, first: int) -> Self:
        return cls(options, (0,) * players, first, tuple(range(players)))

    @property
    def over(self) -> bool:
        return len(self.playing) < 2 or (self.closer is not None and not self.to_play)

    def is_in(self, seat: int) -> bool:
        return self.scores[seat] > 0 or seat in self.bank_order or self.options.minimum == 0

    def least_bank(self) -> int:
        return self.options.minimum if self.options.minimum_every_turn or not self.is_in(self.seat) else 0

    def farkles_in_a_row(self, seat: int) -> int:
        return self.farkled.count(seat)

    def farkle_penalty(self) -> int | None:
        """What a farkle now would take from the total of the seat on turn. None unless it is their third."""
        if self.farkles_in_a_row(self.seat) < COSTLY_FARKLE - 1:
            return None
        return min(self.options.three_farkles, self.scores[self.seat])

    def needed_to_win(self, seat: int) -> int:
        """The points that would reach the target or, in the last round, pass the leader."""
        if self.closer is None:
            return max(0, self.options.target - self.scores[seat])
        return max(0, max(self.scores[other] for other in self.playing) - self.scores[seat] + 1)

    def leaders(self) -> tuple[int, ...]:
        best = max(self.scores[seat] for seat in self.playing)
        level = [seat for seat in sorted(self.playing) if self.scores[seat] == best]
        if self.options.ties == "shared" or best == 0:
            return tuple(level)
        return (min(level, key=self.bank_order.index),)

    def after_farkle(self, stakes: int = 0) -> Self:
        penalty = self.farkle_penalty()
        race = self._with_total_changed(-penalty) if penalty else self
        if self.options.three_farkles:
            farkled = (*self.farkled, self.seat) if penalty is None else self._others(self.farkled)
            race = replace(race, farkled=farkled)
        return replace(race._passed_on(), turns=self.turns.plus(Turn(self.seat, 0, stakes, penalty)))

    def after_skip(self) -> Self:
        """The next player is up, and any offer is theirs."""
        race = self._passed_on()
        return race if race.over else replace(race, offer=self.offer)

    def check_bank(self, points: int) -> None:
        if points < self.least_bank():
            goal = "be banked" if self.is_in(self.seat) else "get in"
            raise IllegalMove(
                f"A turn must score at least {self.options.minimum:,} to {goal}. This is {points:,}.",
                "getting-in",
            )

    def after_bank(self, points: int, dice_left: int | None, stakes: int = 0) -> Self:
        self.check_bank(points)
        return self.with_bank(points, dice_left, stakes)

    def with_bank(self, points: int, dice_left: int | None, stakes: int = 0) -> Self:
        """Whether or not it is enough to get in."""
        race = replace(
            self._with_total_changed(points)._passed_on(),
            turns=self.turns.plus(Turn(self.seat, points, stakes)),
            farkled=self._others(self.farkled),
        )
        if self.closer is None and race.scores[self.seat] >= self.options.target:
            others = self._others(self.playing)
            race = replace(race, closer=self.seat, to_play=others if self.options.last_round else ())
        # A bank on hot dice leaves no unrolled dice to offer.
        if self.options.high_stakes and dice_left != DICE and all(map(race.is_in, self.playing)):
            race = replace(race, offer=None if race.over else Offer(points, dice_left))
        return race

    def joined_by(self, seat: int, before: int, last_turn: bool) -> Self:
        """With this seat to the right of `before`. High Stakes waits until they are in."""
        at = self.playing.index(before) if before in self.playing else len(self.playing)
        owed = last_turn and self.closer is not None and self.options.last_round
        race = replace(
            self,
            playing=(*self.playing[:at], seat, *self.playing[at:]),
            to_play=(*self.to_play, seat) if owed else self.to_play,
            offer=self.offer if self.is_in(seat) else None,
        )
        return race._with_turn_from(race.seat)

    def reseated(self, playing: tuple[int, ...], after: int | None) -> Self:
        """In a new order. Play goes on to the left of `after`, if anyone has played."""
        race = replace(self, playing=playing)
        return race if after is None else race._with_turn_from(race.from_seat(after)[1 % len(playing)])

    def left_by(self, seat: int) -> Self:
        race = replace(self._passed_on(), offer=self.offer) if seat == self.seat else self
        return replace(
            race,
            playing=tuple(other for other in self.playing if other != seat),
            to_play=tuple(other for other in self.to_play if other != seat),
        )

    def from_seat(self, seat: int) -> tuple[int, ...]:
        """Those playing, clockwise from this seat."""
        at = self.playing.index(seat)
        return self.playing[at:] + self.playing[:at]

    def _with_turn_from(self, seat: int) -> Self:
        """The turn goes to this seat or, if its last turn is over, to the next that has one."""
        return replace(self, seat=next((one for one in self.from_seat(seat) if one in self.to_play), seat))

    def _others(self, seats: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(seat for seat in seats if seat != self.seat)

    def _with_total_changed(self, points: int) -> Self:
        scores = tuple(score + points * (seat == self.seat) for seat, score in enumerate(self.scores))
        return replace(self, scores=scores, bank_order=(*self._others(self.bank_order), self.seat))

    def _passed_on(self) -> Self:
        following = self.playing[(self.playing.index(self.seat) + 1) % len(self.playing)]
        to_play = tuple(seat for seat in self.to_play if seat != self.seat)
        race = replace(self, seat=following, offer=None, to_play=to_play)
        return race._with_turn_from(following) if to_play else race

    def stats(self) -> tuple[dict[str, int], ...]:
        by_seat: list[list[Turn]] = [[] for _ in self.scores]
        for turn in self.turns:
            by_seat[turn.seat].append(turn)
        return tuple(map(_stats, by_seat))

    def sheet(self) -> Sheet:
        players = len(self.scores)
        lines = in_rounds(players, ((turn.seat, turn.sheet_cell()) for turn in self.turns))
        rows = running_rows((str(number), line) for number, line in enumerate(lines, 1))
        return Sheet(each_alone(players), rows, self.stats())
