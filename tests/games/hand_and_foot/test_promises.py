"""What the table offers, the rules accept, and what they accept is offered."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from gamenight.engine.errors import IllegalMove
from gamenight.games.hand_and_foot.rules.melds import Group, is_wild
from gamenight.games.hand_and_foot.rules.notation import Draw, Meld, Take, parse
from tests.games.hand_and_foot.positions import redealt, table

BOOKS = "QQQQQQQ JJJJJ22 TTTTT22"
SWITCHES = ("take_with_wild", "take_onto_meld", "add_to_books", "out_without_discard")


def random_position(random, phase, most_cards=5):
    """Few ranks and few cards, so that minimums, full melds and a Foot's last cards all come up."""
    rules = {name: random.random() < 0.5 for name in SWITCHES} | {
        "minimums": [random.choice([30, 60, 90, 120])],
        "most_wilds": random.choice([None, 1]),
        "wild_book": random.choice([0, 1_000]),
        "clean_books": random.randint(0, 1),
        "dirty_books": random.randint(0, 1),
    }
    melds = [rank * random.randint(3, 6) + "2" * (random.random() < 0.3) for rank in random.sample("A5", 2)]
    ours = " ".join(melds[: random.choice([0, 0, 1, 2, 2])])
    return table(
        "".join(random.choices("AAAA552*3", k=random.randint(1, most_cards))),
        ours,
        pile=random.choice(["", "", "9", "2"]) + random.choice("AAAAA532"),
        phase=phase,
        in_foot=random.choice([(), (0,), (0, 2), (0, 2)]) if ours else (),
        **rules,
    )


def accepted(state, move):
    try:
        return state.after(move)
    except IllegalMove:
        return None


def every_take(state):
    """Each card stays in the hand, or goes in the first group or a later one that could hold it."""
    hand, top = state.hands[0], state.pile[-1][0]
    ranks = (top, "A", "5", "W")
    places = [
        [None, *(at for at, rank in enumerate(ranks) if is_wild(card) or card[0] == rank)] for card in hand
    ]
    for chosen in product(*places):
        first, *rest = (
            Group(rank, tuple(card for card, place in zip(hand, chosen, strict=True) if place == at))
            for at, rank in enumerate(ranks)
        )
        yield Take((first, *(group for group in rest if group.cards)))


def test_the_pile_is_offered_exactly_when_some_take_is_legal():
    seen = Counter()
    for seed in range(400):
        state = random_position(Random(seed), "draw")
        view = state.view(0)
        legal = any(accepted(state, take) for take in every_take(state))
        assert (view.take_with is not None, view.why_no_take is None) == (legal, legal), seed
        seen[legal or view.why_no_take[1]] += 1
    assert min(seen[kind] for kind in (True, "pile", "opening", "going-out")) >= 5, seen


def random_laying(state, random):
    held = len(state.hands[0])
    hand = random.sample(state.hands[0], random.choice([held, random.randint(1, held)]))
    groups = {state.pile[-1][0]: []} if state.phase == "draw" else {}
    for card in hand:
        groups.setdefault(random.choice("AA5W") if is_wild(card) else card[0], []).append(card)
    kind = Take if state.phase == "draw" else Meld
    return kind(tuple(Group(rank, tuple(cards)) for rank, cards in groups.items()))


def preview(state, move, seat=0):
    try:
        return state.view(seat).preview(move)
    except IllegalMove as refusal:
        return refusal.reason


def test_a_preview_is_what_then_happens_whatever_the_hidden_cards():
    seen = Counter()
    for seed in range(600):
        random = Random(seed)
        state = random_position(random, random.choice(["draw", "play"]))
        move = random_laying(state, random)
        try:
            kinds = {event.kind for event in state.after(move).events}
            happens = next((kind for kind in ("out", "foot") if kind in kinds), "laid")
        except IllegalMove as refusal:
            happens = refusal.reason
        assert preview(state, move) == preview(redealt(state, random), move) == happens, seed
        seen[happens] += 1
    assert min(seen[kind] for kind in ("out", "foot", "laid")) >= 3, seen


def test_a_meld_set_out_early_is_judged_as_after_the_draw():
    state, move = table("KKK", "QQQ", phase="draw", in_foot=(0,)), parse("meld K: KS KC KH")
    assert preview(state, move) == preview(state.after(Draw()), move) == "laid"
    state.seat = 1
    assert preview(state, move) == "laid"
    assert "only as your turn begins" in preview(state, parse("take K: KS KC"))


@pytest.mark.parametrize(
    ("state", "move", "said"),
    [
        (table("KKK", "QQQ", in_foot=(0, 2), out_without_discard=True), "meld K: KS KC KH", "1 clean book"),
        (table("KKK", BOOKS, in_foot=(0, 2), out_without_discard=True), "meld K: KS KC KH", "out"),
        (table("2*9", wild_book=1_000), "meld W: 2S JK", "A new meld needs three cards"),
        (table("AAA9", "AAAAA", pile="A", phase="draw"), "take A: AS AC", "laid"),
    ],
)
def test_a_preview_says_what_is_missing(state, move, said):
    assert said in preview(state, parse(move))


@pytest.mark.parametrize(("minimum", "offered"), [(140, True), (145, False)])
def test_opening_with_the_pile_counts_a_second_meld_of_its_rank(minimum, offered):
    view = table("KKKKKKKK* 3", pile="K", phase="draw", minimums=[minimum]).view(0)
    assert (view.take_with is not None) == offered


@pytest.mark.parametrize(
    ("ours", "move", "told"),
    [
        ("", "meld K: KS KC KH / 8: 8S 8C JK", "opens with three kings and two 8s with a wild"),
        ("QQQ", "meld Q: JK", "adds a wild to the queens"),
        ("888", "meld K: KS KC KH / 8: 8S 8C", "melds three kings, and adds two cards to the 8s"),
    ],
)
def test_the_log_names_the_meld(ours, move, told):
    (event,) = table("KKK 5 88 *", ours).after(parse(move)).events
    assert event.told(["Ann"]) == f"Ann {told}."
