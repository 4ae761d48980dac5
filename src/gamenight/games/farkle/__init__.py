from gamenight.engine.game import Game, Stat
from gamenight.engine.pad import Seating
from gamenight.games.farkle.pad import FarklePadView, score_pad
from gamenight.games.farkle.pad.coach import position
from gamenight.games.farkle.pad.entries import (
    CoachQuestion,
    ComingBack,
    Joining,
    Leaving,
    TurnSkipped,
    TurnTaken,
)
from gamenight.games.farkle.rules.notation import parse
from gamenight.games.farkle.rules.options import PRESETS
from gamenight.games.farkle.rules.state import FarkleState, roll_off
from gamenight.games.farkle.rules.view import FarkleView

GAME = Game(
    key="farkle",
    title="Farkle",
    other_titles=("Farkel", "Zilch"),
    blurb="Six dice. Bank your points, or push your luck.",
    place=1,
    presets=PRESETS,
    state=FarkleState,
    parse=parse,
    score_pad=score_pad,
    view_type=FarkleView,
    pad_view_type=FarklePadView,
    pad_entry_types=(TurnTaken, TurnSkipped, Joining, Leaving, ComingBack, Seating, CoachQuestion),
    usual_players=2,
    stats=(
        Stat("biggest_turn", "Biggest turn"),
        Stat("biggest_steal", "Biggest High Stakes that paid off"),
        Stat("stakes_won", "High Stakes success", out_of="stakes_taken"),
        Stat("farkles", "Farkle rate", out_of="turns", is_record=False),
    ),
    phrases=("Roll again!", "Bank it!"),
    pauses={"farkle": 1.7, "bank": 1.3},
    hides_cards=False,
    expert_can_estimate=True,
    choose_first=roll_off,
    pad_position=position,
)
