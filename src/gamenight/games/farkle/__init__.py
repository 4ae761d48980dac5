from gamenight.games.farkle.notation import parse
from gamenight.games.farkle.options import PRESETS
from gamenight.games.farkle.pad import position, reckon
from gamenight.games.farkle.state import FarkleState, roll_off
from gamenight.games.game import Game

GAME = Game(
    key="farkle",
    title="Farkle",
    blurb="Six dice. Bank your points, or push your luck.",
    presets=PRESETS,
    state=FarkleState,
    parse=parse,
    reckon=reckon,
    usual_players=2,
    hides_cards=False,
    choose_first=roll_off,
    position_on_pad=position,
)
