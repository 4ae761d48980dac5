from dataclasses import dataclass

from gamenight.engine.errors import IllegalMove
from gamenight.engine.notation import split_move
from gamenight.engine.state import Move
from gamenight.engine.words import quoted
from gamenight.games.farkle.rules.scoring import DICE, Dice


def faces(dice: Dice) -> str:
    return " ".join(map(str, dice))


@dataclass(frozen=True)
class Roll(Move):
    dice: Dice = ()  # empty as a player asks for it

    def rolled(self) -> Dice:
        return self.dice

    def __str__(self) -> str:
        return f"roll {faces(self.dice)}".strip()


@dataclass(frozen=True)
class Keep(Move):
    dice: Dice

    def __str__(self) -> str:
        return f"keep {faces(self.dice)}"


@dataclass(frozen=True)
class Bank(Move):
    def __str__(self) -> str:
        return "bank"


@dataclass(frozen=True)
class Stakes(Move):
    def __str__(self) -> str:
        return "stakes"


FarkleMove = Roll | Keep | Bank | Stakes


def _read_dice(text: str) -> Dice:
    words = text.split()
    for word in words:
        if word not in ("1", "2", "3", "4", "5", "6"):
            raise IllegalMove(f"{quoted(word)} is not a die. Dice show 1 to 6, with spaces between them.")
    if len(words) > DICE:
        raise IllegalMove("There are only six dice.", "turn")
    return tuple(map(int, words))


def parse(text: str) -> FarkleMove:
    verb, rest = split_move(text, ("roll", "keep", "bank", "stakes"), bare=("bank", "stakes"))
    if verb == "roll":
        return Roll(_read_dice(rest))
    if verb == "keep":
        return Keep(tuple(sorted(_read_dice(rest))))
    return Bank() if verb == "bank" else Stakes()
