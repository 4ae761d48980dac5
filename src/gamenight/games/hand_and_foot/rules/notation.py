from dataclasses import dataclass

from gamenight.engine.cards import RANKS, Card, Cards, read_cards, read_one_card
from gamenight.engine.errors import IllegalMove
from gamenight.engine.notation import Deal, split_move
from gamenight.engine.state import Move
from gamenight.engine.words import quoted
from gamenight.games.hand_and_foot.rules.melds import WILD_RANK, Group


@dataclass(frozen=True)
class Draw(Move):
    def __str__(self) -> str:
        return "draw"


@dataclass(frozen=True)
class Meld(Move):
    groups: tuple[Group, ...]

    def __str__(self) -> str:
        return "meld " + " / ".join(map(str, self.groups))


@dataclass(frozen=True)
class Take(Move):
    groups: tuple[Group, ...]  # the player's own cards; the pile's top card joins the first

    def __str__(self) -> str:
        return "take " + " / ".join(map(str, self.groups))


@dataclass(frozen=True)
class Discard(Move):
    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


@dataclass(frozen=True)
class Shuffle(Move):
    stock: Cards  # the pile without its top card, as the new stock from the top

    def shuffled(self) -> Cards:
        return self.stock

    def __str__(self) -> str:
        return "shuffle " + " ".join(self.stock)


HandAndFootMove = Deal | Shuffle | Draw | Meld | Take | Discard


def _read_group(text: str) -> Group:
    label, colon, cards = text.partition(":")
    rank = label.strip().upper().replace("10", "T")
    if not colon or len(rank) != 1 or rank not in RANKS + WILD_RANK:
        raise IllegalMove(f"{quoted(text.strip())} is not a group. Write its rank first, like “K: KS KH 2C”.")
    return Group(rank, read_cards(cards))


def parse(text: str) -> HandAndFootMove:
    verb, rest = split_move(text, ("draw", "take", "meld", "discard", "deal", "shuffle"), bare=("draw",))
    match verb:
        case "draw":
            return Draw()
        case "discard":
            return Discard(read_one_card(rest))
        case "deal":
            return Deal.read(rest)
        case "shuffle":
            return Shuffle(read_cards(rest))
    groups = tuple(_read_group(group) for group in rest.split("/"))
    return Take(groups) if verb == "take" else Meld(groups)
