"""What the shared suites know of each game: the `support.py` in its folder under `tests/games`.

SHORT               options that make a game of a few moves
SWEEP               for every option, values other than its preset's
SWEEP_BASE          options that keep the sweep's games short
playable(changes)   optional: those changes, with any others that they need
LONGEST_RULES       the options that make the longest documents, each with its number of players
REVIEWED_RULES      optional: options for a game with many mistakes, where the preset takes too long
LESSON_WRONG_MOVES  moves that the lesson should answer with a nudge
LESSON_IDEAS        words of the lesson, in the order that it says them, with | between
LESSON_EVENTS       the kinds of event that the lesson must show

plain_move(view)            the simplest legal move, from the JSON that the seat on turn was sent
plain_entry(pad)            the slot that a scorepad wants next and a value for it, from its JSON
random_move(view, random)   any legal move at all

The last three are written apart from the rules, as a check on them:

check_pieces(state)           asserts that no card or die is lost or doubled
face_up(state)                the cards that everyone can see
redealt(state, seat, random)  the state with all that this seat cannot see dealt again

Beside it, `controls.py` has `make_move(page, verb, words, press)`, which makes a move in a browser.
"""

from importlib import import_module

from gamenight.engine.registry import GAMES

SUPPORT = {key: import_module(f"tests.games.{game.folder}.support") for key, game in GAMES.items()}
