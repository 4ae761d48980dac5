"""Melds, books, and which cards may be laid on them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product, zip_longest
from typing import Literal

from gamenight.engine.cards import JOKER, Card, Cards, pretty, rank_name
from gamenight.engine.errors import IllegalMove
from gamenight.engine.words import count
from gamenight.games.hand_and_foot.rules.options import HandAndFootOptions

MELD_RANKS = "456789TJQKA"
WILD_RANK = "W"  # of a meld of wilds alone
SMALLEST_MELD = 3
BOOK = 7
TOP_SEVEN = 7

MeldKind = Literal["clean", "dirty", "wild", "sevens"]


def is_wild(card: Card) -> bool:
    return card == JOKER or card[0] == "2"


def is_red_three(card: Card) -> bool:
    return card in ("3D", "3H")


def is_black_three(card: Card) -> bool:
    return card in ("3C", "3S")


def meld_name(rank: str) -> str:
    return "wild" if rank == WILD_RANK else rank_name(rank)


def wilds_in(cards: Iterable[Card]) -> int:
    return sum(map(is_wild, cards))


@dataclass(frozen=True)
class Group:
    """Cards of one rank, with any wilds: part of a move, or a meld on the table."""

    rank: str
    cards: Cards

    @property
    def is_book(self) -> bool:
        return len(self.cards) >= BOOK

    @property
    def is_clean(self) -> bool:
        return not wilds_in(self.cards)

    def __str__(self) -> str:
        return " ".join((f"{self.rank}:", *self.cards))


Melds = tuple[Group, ...]


def open_meld(melds: Melds, rank: str) -> Group | None:
    return next((meld for meld in melds if meld.rank == rank and not meld.is_book), None)


def books(melds: Melds) -> tuple[int, int]:
    """How many books are clean, and how many dirty."""
    kinds = [meld.is_clean for meld in melds if meld.is_book and meld.rank != WILD_RANK]
    return kinds.count(True), kinds.count(False)


def wild_books(melds: Melds) -> int:
    return sum(meld.rank == WILD_RANK and meld.is_book for meld in melds)


def kind_of(options: HandAndFootOptions, meld: Group) -> MeldKind:
    """The kind of book that a meld is, or is on its way to. A book of 7s also counts as clean."""
    if meld.is_clean:
        return "sevens" if meld.rank == "7" and options.sevens_book else "clean"
    return "wild" if meld.rank == WILD_RANK else "dirty"


def book_in_words(book: Group) -> str:
    if book.rank == WILD_RANK:
        return "a wild book"
    return f"a {'clean' if book.is_clean else 'dirty'} book of {meld_name(book.rank)}s"


def _spelled(number: int, thing: str) -> str:
    words = ("a", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return f"{words[number - 1] if number <= len(words) else number} {thing}{'s' * (number > 1)}"


def laying_in_words(before: Melds, after: Melds) -> tuple[list[str], list[str]]:
    """The melds that were started, and what was added to the others."""
    started, added = [], []
    for meld, old in zip_longest(after, before):
        cards, name = meld.cards[len(old.cards) if old else 0 :], meld_name(meld.rank)
        kinds = (("card" if old else name, len(cards) - wilds_in(cards)), ("wild", wilds_in(cards)))
        what = " with ".join(_spelled(many, kind) for kind, many in kinds if many)
        if not old:
            started.append(what)
        elif cards:
            added.append(f"{what} to the {name}s")
    return started, added


def _check_rank(options: HandAndFootOptions, rank: str) -> None:
    if rank == "3":
        raise IllegalMove("3s are never melded.", "melds")
    if rank in ("2", WILD_RANK) and not options.wild_book:
        wilds = "2s are wild and" if rank == "2" else "By these rules, wilds"
        raise IllegalMove(f"{wilds} make no meld of their own.", "melds")
    if rank == "2":
        raise IllegalMove("2s are wild. Write a meld of wilds like “W: 2C JK 2D”.", "melds")


def _check_wilds(options: HandAndFootOptions, meld: Group) -> None:
    wilds, name = wilds_in(meld.cards), rank_name(meld.rank)
    if 2 * wilds > len(meld.cards):
        raise IllegalMove(
            f"A meld never holds more wilds than naturals. The {name}s would have {count(wilds, 'wild')} "
            f"and {count(len(meld.cards) - wilds, 'natural')}.",
            "melds",
        )
    if options.most_wilds and wilds > options.most_wilds:
        raise IllegalMove(
            f"A meld holds {count(options.most_wilds, 'wild')} at most. The {name}s would have {wilds}.",
            "melds",
        )


def lay(options: HandAndFootOptions, melds: Melds, group: Group, always_fits: bool = False) -> Melds:
    """A team's melds with one more group laid."""
    rank, name = group.rank, meld_name(group.rank)
    _check_rank(options, rank)
    add_to_books = options.add_to_books and rank != WILD_RANK
    if not group.cards:
        raise IllegalMove(f"Say which cards go on the {name}s.", "melds")
    for card in group.cards:
        if not is_wild(card) and card[0] != rank:
            raise IllegalMove(f"The {pretty(card)} does not belong in a meld of {name}s.", "melds")

    target = open_meld(melds, rank)
    book = next((meld for meld in reversed(melds) if meld.rank == rank and meld.is_book), None)
    if target is None and len(group.cards) < SMALLEST_MELD:
        if book is None:
            raise IllegalMove(
                f"A new meld needs three cards. You have {len(group.cards)} for the {name}s.", "melds"
            )
        if not add_to_books or not group.is_clean:
            takes = "takes only naturals" if add_to_books else "is closed"
            raise IllegalMove(f"Your book of {name}s {takes}. A new meld of them needs three cards.", "books")
        target = book
    before = target.cards if target else ()
    meld = Group(rank, before + group.cards)

    only_naturals_over = add_to_books and (group.is_clean or len(before) + wilds_in(group.cards) <= BOOK)
    if len(meld.cards) > BOOK and not (always_fits or only_naturals_over):
        raise IllegalMove(
            f"A book closes at seven cards. This would make {len(meld.cards)} {name}s.", "books"
        )
    if rank != WILD_RANK:
        _check_wilds(options, meld)
    return tuple(meld if other is target else other for other in melds) if target else (*melds, meld)


def is_frozen(pile: Sequence[Card]) -> bool:
    return any(map(is_wild, pile))


def blocks_pile(top: Card) -> bool:
    return is_wild(top) or top[0] == "3"


def ways_to_lay(
    options: HandAndFootOptions, melds: Melds, rank: str, naturals: Cards, wilds: Cards
) -> Iterator[tuple[Group, ...]]:
    """Every way to lay some of these cards on one rank. Each kind is used from the front."""
    for own, wild in product(range(len(naturals), -1, -1), range(min(len(wilds), BOOK) + 1)):
        group = Group(rank, naturals[:own] + wilds[:wild])
        try:
            after = lay(options, melds, group)
        except IllegalMove:
            continue
        yield (group,)
        if not open_meld(after, rank):
            for more in ways_to_lay(options, after, rank, naturals[own:], wilds[wild:]):
                yield (group, *more)


def check_take(
    options: HandAndFootOptions, melds: Melds, top: Card | None, frozen: bool, first: Group
) -> bool:
    """Refuse a take that `first` cannot make. True if it is just the two cards that always fit."""
    if top is None:
        raise IllegalMove("The pile is empty.", "pile")
    if blocks_pile(top):
        raise IllegalMove(
            f"Nobody can take the pile while {'a wild' if is_wild(top) else 'a black 3'} lies on top.", "pile"
        )
    name = rank_name(top[0])
    if first.rank != top[0]:
        raise IllegalMove(
            f"The pile's top card is the {pretty(top)}, so the {name}s must come first.", "pile"
        )
    wilds = wilds_in(first.cards)
    naturals = len(first.cards) - wilds
    with_wild, onto_meld = options.take_with_wild and not frozen, options.take_onto_meld and not frozen
    if naturals >= 2 or (with_wild and naturals and wilds):
        return len(first.cards) == 2
    if onto_meld and open_meld(melds, top[0]):
        return False
    ways = (
        f"two natural {name}s" + ", or one and a wild" * with_wild + ", or an open meld of them" * onto_meld
    )
    raise IllegalMove(f"Taking {'a frozen' if frozen else 'the'} pile needs {ways}.", "pile")
