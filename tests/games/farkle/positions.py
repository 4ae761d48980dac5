"""Rules and positions for the tests."""

from dataclasses import replace

from gamenight.games.farkle import GAME
from gamenight.games.farkle.rules.notation import Roll
from gamenight.games.farkle.rules.race import Race
from gamenight.games.farkle.rules.state import FarkleState

# Low values keep turns short, so that these games solve, and brute-force, in a moment.
PLAIN = {
    "three_twos": 0,
    "three_threes": 0,
    "three_fours": 100,
    "three_fives": 0,
    "three_sixes": 150,
    "four_of_a_kind": 0,
    "five_of_a_kind": 0,
    "six_of_a_kind": 0,
    "straight": 200,
    "three_pairs": 0,
    "two_triplets": 0,
}


def rules(preset="house", **changes):
    return GAME.rules({"preset": preset, **changes})


def small(**changes):
    return rules(**PLAIN | {"target": 600, "minimum": 200} | changes)


def state_at(options, scores, *, offer=None, closer=None, points=0, dice=6, roll=None, farkles=0):
    """Seat 0 is on turn. In a last round, so far as `closer`, the seats after it are still to play."""
    race = replace(
        Race.begin(options, len(scores), 0),
        scores=tuple(scores),
        offer=offer,
        closer=closer,
        to_play=tuple(range(closer or 0)),
        bank_order=tuple(seat for seat, score in enumerate(scores) if score),
        farkled=(0,) * farkles,
    )
    state = FarkleState.mid_turn(race, points, len(roll) if roll else dice, bankable=True)
    return state.after(Roll(roll)) if roll else state


def view_at(options, scores, **details):
    return state_at(options, scores, **details).view(0)
