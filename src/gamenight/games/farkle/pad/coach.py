"""A scorepad's game as the coach sees it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from gamenight.engine.chain import Chain
from gamenight.engine.errors import IllegalMove
from gamenight.engine.pad import Slots
from gamenight.games.farkle.pad.entries import CoachQuestion
from gamenight.games.farkle.pad.reader import NO_STAKES, PadReader
from gamenight.games.farkle.rules.notation import Roll
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.race import Offer, Race
from gamenight.games.farkle.rules.scoring import DICE
from gamenight.games.farkle.rules.state import FarkleState
from gamenight.games.farkle.rules.view import FarkleView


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
        farkled=tuple(seat[old] for old in race.farkled if old in seat),
    )


def position(
    options: FarkleOptions, players: Sequence[str], first: int, slots: Slots, asked: Mapping[str, Any]
) -> FarkleView:
    """The view that the coach needs in order to advise on real dice."""
    question = CoachQuestion.read(asked)
    race = PadReader(options, players, first, slots).race
    if race.over:
        raise IllegalMove("There is no turn to advise on.")
    race = _without_leavers(race)
    if question.stakes and race.offer is None:
        raise IllegalMove(NO_STAKES, "high-stakes")
    points = question.points + (race.offer.points if question.stakes and race.offer else 0)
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
