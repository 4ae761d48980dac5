"""Positions set up card by card, and seeded games under assorted house rules."""

from collections.abc import Iterator, Sequence
from copy import copy
from pathlib import Path
from random import Random

from gamenight.bots.arena import play
from gamenight.engine.bots import Advice, Cache
from gamenight.engine.cards import by_rank, read_cards
from gamenight.engine.game import Rules
from gamenight.engine.state import Step
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.bots import BOTS
from gamenight.games.hand_and_foot.rules.melds import books, is_red_three, wild_books
from gamenight.games.hand_and_foot.rules.notation import parse
from gamenight.games.hand_and_foot.rules.scoring import books_needed, wild_books_needed
from gamenight.games.hand_and_foot.rules.state import HandAndFootState, without

CACHE = Cache(Path("unused"))
SWITCHES = (
    "red_three_only_if_caught", "turned_card", "take_with_wild", "take_onto_meld", "add_to_books",
    "reshuffle", "six_as_pairs",
)  # fmt: skip


def cards(text: str) -> tuple[str, ...]:
    """Ranks alone, such as "KKK 2 3": suits are dealt out in turn, 3s are black, and * is a joker."""
    ranks = text.replace(" ", "")
    return read_cards(
        " ".join(
            "JK" if rank == "*" else rank + "SCHD"[index % (2 if rank == "3" else 4)]
            for index, rank in enumerate(ranks)
        )
    )


def _melds(text: str) -> tuple:
    groups = [f"{'W' if meld[0] in '2*' else meld[0]}: {' '.join(cards(meld))}" for meld in text.split()]
    return parse("meld " + " / ".join(groups)).groups if groups else ()


def table(
    hand: str,
    ours: str = "",
    theirs: str = "",
    pile: str = "",
    phase: str = "play",
    others: Sequence[int] = (8, 8, 8),
    in_foot: Sequence[int] = (),
    held: dict[int, str] | None = None,
    stock: int = 100,
    last_round_lead: int | None = None,
    **rules: object,
) -> HandAndFootState:
    """Four players with seat 0 on turn. `others` are the sizes of the other hands."""
    state = GAME.rules(rules).start(4, 0)
    options = state.options
    state.phase, state.pile = phase, cards(pile)
    state.melds = (_melds(ours), _melds(theirs))
    state._books_needed = tuple(books_needed(options, *books(melds)) for melds in state.melds)
    state._wild_books_needed = tuple(wild_books_needed(options, wild_books(melds)) for melds in state.melds)
    state.in_foot = tuple(seat in in_foot for seat in range(4))
    state.held = tuple(cards((held or {}).get(seat, "")) for seat in range(4))
    tabled = [card for melds in state.melds for meld in melds for card in meld.cards]
    rest = list(without(options.full_decks(4), [*cards(hand), *state.pile, *tabled, *sum(state.held, ())]))
    Random(0).shuffle(rest)
    plain = (card for card in rest if not is_red_three(card))
    state.hands = (
        by_rank(cards(hand)),
        *(
            by_rank([*known, *(next(plain) for _ in range(size - len(known)))])
            for size, known in zip(others, state.held[1:], strict=True)
        ),
    )
    state.feet = tuple(
        () if up else tuple(next(plain) for _ in range(options.foot_size)) for up in state.in_foot
    )
    state.stock = tuple(plain)[:stock]
    state.red_threes = (("3H", "3D", "3H"),) * 2
    if last_round_lead is not None:
        state.round = len(options.minimums) - 1
        state._totals = (last_round_lead, 0) * 2
    return state


def advice(state: HandAndFootState, level: str = "expert", seed: int = 0) -> Advice:
    return BOTS.advise(state.view(state.turn), level, seed, CACHE)


def turn(state: HandAndFootState, level: str = "expert") -> list[Step]:
    """The steps of the turn in progress, up to its discard."""
    steps: list[Step] = []
    while not steps or not str(steps[-1].move).startswith("discard"):
        move = advice(state, level).move
        steps.append(Step(state, move, state.after(move)))
        state = steps[-1].after
    return steps


def went_out(steps: Sequence[Step]) -> bool:
    return any(event.kind == "out" for event in steps[-1].after.events)


def house_rules(seed: int) -> Rules:
    rng = Random(seed)
    changes = {name: rng.random() < 0.5 for name in SWITCHES} | {
        "minimums": [rng.choice([0, 60, 150, 300])],
        "hand_size": rng.choice([3, 11, 15]),
        "foot_size": rng.choice([3, 11]),
        "decks": rng.choice([None, 4]),
        "clean_books": rng.randint(0, 2),
        "dirty_books": rng.randint(0, 3),
        "clean_bonus": rng.choice([0, 500, 2_000]),
        "dirty_bonus": rng.choice([0, 300]),
        "going_out_bonus": rng.choice([0, 100, 1_000]),
        "red_three": rng.choice([-500, 100]),
        "pile_taken": rng.choice(["whole", "top_seven"]),
        "in_their_foot": rng.choice(["team", "table"]),
    }
    return GAME.rules(changes)


def other_houses(seed: int) -> tuple[Rules, int]:
    """Rules with the options of other houses too, and a number of players for them."""
    rng, players = Random(seed), 2 + seed % 7
    changes = {
        "teams": rng.choice([None, rng.randint(2, players)]),
        "draw": rng.choice([1, 2, 3, 5]),
        "most_wilds": rng.choice([None, 1, 2]),
        "sevens_book": rng.choice([0, 100, 3_000]),
        "black_three": rng.choice([0, 300]),
        "out_without_discard": rng.random() < 0.5,
    } | rng.choice([{}, {"wild_book": 2_000}, {"wild_book": 500, "wild_books": 1}])
    return GAME.rules(house_rules(seed).spec() | {"decks": None, "reshuffle": False} | changes), players


def decisions(rules: Rules, levels: Sequence[str], seed: int) -> Iterator[Step]:
    return (step for step in play(rules, levels, seed, CACHE) if step.before.phase in ("draw", "play"))


def redealt(state: HandAndFootState, rng: Random) -> HandAndFootState:
    """The same position for the seat on turn, with every card that it cannot see dealt afresh."""
    secret = [
        () if seat == state.turn else without(state.hands[seat], state.held[seat])
        for seat in range(state.players)
    ]
    loose = [*sum(secret, ()), *sum(state.feet, ()), *state.stock]
    rng.shuffle(loose)
    loose.sort(key=is_red_three, reverse=True)  # a red 3 never stays in a hand
    other = copy(state)
    other.hands = tuple(
        by_rank([*without(hand, gone), *(loose.pop() for _ in gone)])
        for hand, gone in zip(state.hands, secret, strict=True)
    )
    rng.shuffle(loose)
    other.feet = tuple(tuple(loose.pop() for _ in foot) for foot in state.feet)
    other.stock = tuple(loose)
    return other
