"""Judging a move's `then` before any chance is drawn, so that a refusal tells and redraws nothing."""

from random import Random

from gamenight.games.chance import Chance
from gamenight.games.errors import IllegalMove
from gamenight.games.state import AnyState, Move


class _BlankDice(Chance):
    def roll(self, dice: int) -> tuple[int, ...]:
        return (1,) * dice


def check_second_move(state: AnyState, first: Move, second: Move) -> None:
    """Refuse the pair unless the seat on turn can already see that both are legal."""
    seen, blank = state.as_seen(), _BlankDice(Random(0))
    first = seen.resolve(first, blank)
    if first.rolled():
        raise IllegalMove("Nothing can be sent with a roll, because what comes next depends on the dice.")
    seen = seen.after(first)
    if seen.turn != state.turn:
        raise IllegalMove("That move ends your turn, so nothing can be sent with it.")
    seen.after(seen.resolve(second, blank))
