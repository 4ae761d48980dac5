from gamenight.engine.game import Game
from gamenight.engine.pad import Seating
from gamenight.games.other.pad import OtherPadView, RoundPoints, score_pad
from gamenight.games.other.rules.options import OtherOptions

GAME = Game(
    key="other",
    title="Another game",
    blurb="A scorepad for any game at all.",
    place=4,
    presets={"plain": OtherOptions()},
    score_pad=score_pad,
    pad_view_type=OtherPadView,
    pad_entry_types=(RoundPoints, Seating),
    usual_players=4,
    takes_titles=True,
    hides_cards=False,
)
