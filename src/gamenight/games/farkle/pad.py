"""Farkle on paper. Slots are numbered from 0, and each holds a turn, a joining or a leaving."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import gcd
from typing import Annotated, Any

from pydantic import Field

from gamenight.games.chain import Chain
from gamenight.games.errors import DoubtfulEntry, IllegalMove
from gamenight.games.farkle.notation import Roll
from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.race import Offer, Race
from gamenight.games.farkle.scoring import DICE, scoring_keeps
from gamenight.games.farkle.state import FarkleState
from gamenight.games.farkle.view import FarkleView
from gamenight.games.names import Name, spelling_of
from gamenight.games.pad import EntryText, InvalidEntry, PadEntry, PadState, Slots
from gamenight.games.words import count, named

Points = Annotated[int, Field(ge=0, le=1_000_000)]
DiceLeft = Annotated[int, Field(ge=1, le=DICE)]


class TurnTaken(PadEntry):
    seat: int
    points: Points  # without the stakes; 0 for a farkle
    stakes: bool = False
    dice_left: DiceLeft | None = None
    sure: bool = False


class Joining(PadEntry):
    join: Name
    before: int


class Leaving(PadEntry):
    leave: int


class CoachQuestion(PadEntry):
    points: Points = 0  # so far this turn, without the stakes
    stakes: bool = False
    dice_left: DiceLeft | None = None
    roll: list[Annotated[int, Field(ge=1, le=6)]] = Field(default_factory=list, max_length=DICE)


@dataclass(frozen=True)
class FarklePadView:
    options: FarkleOptions
    turn: int
    playing: tuple[int, ...]
    is_in: tuple[bool, ...]
    offer: Offer | None
    closer: int | None
    to_play: tuple[int, ...]
    needed_to_win: tuple[int, ...]  # rounded up to what dice can score
    keeps: Mapping[str, int]  # what each set of dice is worth, by its sorted faces


@lru_cache(maxsize=16)
def _keeps_by_faces(options: FarkleOptions) -> dict[str, int]:
    return {"".join(map(str, dice)): points for dice, points in scoring_keeps(options).items()}


def _step(options: FarkleOptions) -> int:
    return gcd(*scoring_keeps(options).values())


def _stakes(race: Race, taken: bool) -> int:
    if taken and race.offer is None:
        raise IllegalMove("There were no stakes on offer to take.", "high-stakes")
    return race.offer.points if taken and race.offer else 0


def _take_turn(race: Race, names: Sequence[str], turn: TurnTaken) -> tuple[Race, str]:
    options, who = race.options, named(race.seat)
    if turn.seat != race.seat:
        raise IllegalMove(f"This turn belongs to {names[race.seat]}.", "turn")
    stakes = _stakes(race, turn.stakes)
    if not turn.points:
        return race.after_farkle(stakes), f"{who} farkles{' on the stakes' if stakes else ''}"
    if turn.dice_left == DICE and options.must_roll_hot_dice:
        raise IllegalMove("Hot dice must be rolled before you can bank.", "hot-dice")
    after = race.after_bank(stakes + turn.points, turn.dice_left, stakes)
    if turn.points % _step(options) and not turn.sure:
        raise DoubtfulEntry(f"Dice score in steps of {_step(options)}. Is {turn.points:,} right?", "scoring")
    taken = f" ({stakes:,} stakes + {turn.points:,})" if stakes else ""
    left = f", {count(turn.dice_left, 'die', 'dice')} left" if turn.dice_left else ""
    return after, f"{who} banks {stakes + turn.points:,}{taken}{left}"


def _join(race: Race, names: list[str], joining: Joining) -> tuple[Race, str]:
    if race.closer is not None:
        raise IllegalMove("The last round has begun, so it is too late to join.", "winning")
    if joining.before not in race.playing:
        raise IllegalMove("Choose a place beside someone who is still playing.")
    if spelling_of(joining.join) in map(spelling_of, names):
        raise IllegalMove(f"{joining.join} is on this scorepad already.")
    if len(race.playing) == race.options.table_sizes[-1]:
        raise IllegalMove(f"Farkle is for {len(race.playing)} players at most.", "table")
    names.append(joining.join)
    return race.joined(joining.before), f"{named(len(names) - 1)} joins"


def _leave(race: Race, leaving: Leaving) -> tuple[Race, str]:
    if leaving.leave not in race.playing:
        raise IllegalMove("That player is not in the game.")
    return race.left_by(leaving.leave), f"{named(leaving.leave)} leaves"


def _run(
    options: FarkleOptions, names: list[str], first: int, slots: Slots
) -> tuple[Race, list[EntryText], InvalidEntry | None]:
    race = Race.begin(options, len(names), first)
    lines: list[EntryText] = []
    for slot in sorted(filter(str.isdecimal, slots), key=int):
        value = slots[slot]
        try:
            if race.over:
                raise IllegalMove("The game was already over.", "winning")
            if "join" in value:
                race, text = _join(race, names, Joining.read(value))
            elif "leave" in value:
                race, text = _leave(race, Leaving.read(value))
            else:
                race, text = _take_turn(race, names, TurnTaken.read(value))
        except IllegalMove as refusal:
            return race, lines, InvalidEntry(slot, refusal)
        lines.append(EntryText(slot, text))
    return race, lines, None


def score_pad(options: FarkleOptions, players: Sequence[str], first: int, slots: Slots) -> PadState:
    names = list(players)
    race, lines, invalid = _run(options, names, first, slots)
    seats, step = range(len(names)), _step(options)
    view = FarklePadView(
        options=options,
        turn=race.seat,
        playing=race.playing,
        is_in=tuple(map(race.is_in, seats)),
        offer=race.offer,
        closer=race.closer,
        to_play=race.to_play,
        needed_to_win=tuple(-(-race.needed_to_win(seat) // step) * step for seat in seats),
        keeps=_keeps_by_faces(options),
    )
    return PadState(
        tuple(names), race.scores, race.leaders(), race.over, race.sheet(), tuple(lines), invalid, view
    )


def _without_leavers(race: Race) -> Race:
    seat = {old: new for new, old in enumerate(race.playing)}
    scores = tuple(race.scores[old] for old in race.playing)
    # If whoever reached the target has left, the last round still ends at the same place.
    closer = None if race.closer is None else seat.get(race.closer, (seat[race.to_play[-1]] + 1) % len(seat))
    return replace(
        race,
        scores=scores,
        seat=seat[race.seat],
        playing=tuple(seat.values()),
        closer=closer,
        to_play=tuple(seat[old] for old in race.to_play),
        turns=Chain(replace(turn, seat=seat[turn.seat]) for turn in race.turns if turn.seat in seat),
        bank_order=tuple(seat[old] for old in race.bank_order if old in seat),
    )


def position(
    options: FarkleOptions, players: Sequence[str], first: int, slots: Slots, asked: Mapping[str, Any]
) -> FarkleView:
    """The view that the coach needs in order to advise on real dice."""
    question = CoachQuestion.read(asked)
    race, _, invalid = _run(options, list(players), first, slots)
    if race.over or invalid:
        raise IllegalMove("There is no turn to advise on.")
    race = _without_leavers(race)
    points = question.points + _stakes(race, question.stakes)
    if not points and race.offer and not question.roll:
        race = replace(race, offer=Offer(race.offer.points, race.offer.dice or question.dice_left))
    dice_left = len(question.roll) or question.dice_left
    if dice_left is None and (points or (race.offer and race.offer.dice is None)):
        raise IllegalMove("The coach needs to know how many dice are left.")
    if not points and 0 < len(question.roll) < DICE:
        raise IllegalMove("A turn starts with six dice. Tap in all six, or say what has been kept so far.")
    state = FarkleState.mid_turn(race, points, dice_left or DICE, bankable=question.points > 0)
    if question.roll:
        state = state.after(Roll(tuple(question.roll)))
        if state.phase == "roll":
            raise IllegalMove("Doubles give a free roll: roll both dice again.", "free-roll")
        if state.phase != "keep":
            raise IllegalMove("Nothing in that roll scores. It is a farkle.", "scoring")
    return state.view(state.turn)
