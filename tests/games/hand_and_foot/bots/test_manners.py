"""A partner whom people can read: what the bots hold back, what hints say of it, and rounds that stall."""

from itertools import islice

import pytest

from gamenight.bots.arena import play
from gamenight.engine.bots import LEVELS
from gamenight.engine.state import with_item
from gamenight.games.hand_and_foot import GAME
from gamenight.games.hand_and_foot.bots.meld_plan import MeldPlan
from gamenight.games.hand_and_foot.bots.stalls import STALLED
from gamenight.games.hand_and_foot.bots.tactics import closing_books, only_feet_needed
from gamenight.games.hand_and_foot.rules.melds import books
from gamenight.games.hand_and_foot.rules.notation import Discard, Draw
from tests.games.hand_and_foot.positions import CACHE, advice, cards, decisions, table, turn

READY = "KKKKKKK QQQQQ22 JJJJJ22"
ENDLESS = {"draw": 1, "reshuffle": True}


@pytest.fixture(scope="module")
def discards():
    """The expert's positions as it ends a turn, beside a medium partner."""
    games = (decisions(GAME.rules({}), ["expert", "medium", "medium", "expert"], seed) for seed in range(2))
    steps = [step for game in games for step in game if isinstance(step.move, Discard)]
    return [step.before for step in steps if step.before.seat in (0, 3) and step.before.stock]


def test_the_expert_closes_its_books_and_keeps_little_but_pairs_unless_its_partner_needs_room(discards):
    starts = [MeldPlan.start(state.view(state.turn)) for state in discards]
    starts = [start for start in starts if start.opens and not (start.in_foot and only_feet_needed(start))]
    plans = [(start, plan) for start in starts if not (plan := start.with_naturals()).goes_out]
    assert all(books(plan.melds) == books(start.melds) for start, plan in plans)
    held = [len(start.naturals(group.rank)) for start, plan in plans for group in plan.groups]
    assert held.count(2) > 10 and len(held) - held.count(2) < 0.02 * len(plans)


def test_a_hint_says_why_just_when_it_holds_something_back(discards):
    for state in discards:
        start, told = MeldPlan.start(state.view(state.turn)), advice(state)
        why = told.plain.split(". ", 1)[1]
        if start.opens and len(start.hand) > 1:
            holds_back = bool(start.with_naturals().groups or closing_books(start).groups)
            assert why.startswith(("Keep ", "Leave room ", "It could be melded")) == holds_back
            assert why in told.reason or not holds_back


@pytest.mark.parametrize(
    ("level", "position", "why"),
    [
        ("medium", {"hand": "99 457 3", "ours": "KKKK 992"}, "Keep your 9s to take the pile with."),
        ("medium", {"hand": "99 K 457", "ours": "KKKK 992"}, "Keep your 9s to take the pile with."),
        (
            "medium",
            {"hand": "99 457", "ours": READY + " 999", "in_foot": (0,)},
            "Keep your 9s to take the pile with.",
        ),
        ("medium", {"hand": "2 457 8", "ours": "KKKKK 999992"}, "Keep your wilds to help empty your Hand."),
        (
            "medium",
            {"hand": "2 457 8", "ours": "AAAAAAA KKKKKK"},
            "Keep your wilds, since the kings may still close clean.",
        ),
        (
            "easy",
            {"hand": "9 45 6", "ours": "999", "in_foot": (0,), "draw": 1},
            "Keep enough cards to take the pile with.",
        ),
    ],
)
def test_what_is_held_back_is_named(level, position, why):
    told = advice(table(**position), level)
    assert told.plain.endswith(why) and told.reason.endswith(why)


def test_a_hint_to_play_on_says_why_the_last_cards_stay():
    ours = READY + " 999 888888 777777 AAAAAA 555555"
    told = advice(table("9 4", ours=ours, in_foot=(0, 2), theirs="666", others=(4, 16, 4)))
    assert told.plain.endswith("Keep the rest, since laying it would end the round.")


def test_the_expert_closes_a_book_unless_its_partner_needs_the_room():
    position = {"hand": "9 4 5 7", "ours": READY + " 999999 TTT", "others": (8, 3, 8)}
    assert books(turn(table(**position, in_foot=(0, 2)))[-1].after.melds[0]) == (2, 2)
    hand_is_gone = table(**position | {"others": (8, 0, 8)}, in_foot=(0,))
    assert books(turn(hand_is_gone)[-1].after.melds[0]) == (2, 2)
    waiting = table(**position, in_foot=(0,))
    assert books(turn(waiting)[-1].after.melds[0]) == (1, 2)
    assert advice(waiting).plain.endswith("Leave room on your melds for the last of your partner’s Hand.")


def test_the_expert_leaves_a_pile_that_would_keep_its_team_waiting():
    told = advice(table("99 4", ours=READY, pile="35678T9", phase="draw", in_foot=(2,)))
    assert told.move == Draw() and "keep you from your Foot" in told.reason


@pytest.mark.parametrize("level", LEVELS)
def test_with_a_draw_of_one_nobody_comes_down_to_a_single_card(level):
    # One card can never take the pile or start a meld.
    for in_foot in ((), range(4)):
        state = table("9 T 4 5", ours=READY + " 999 TTT", in_foot=in_foot, draw=1)
        assert len(turn(state, level)[-1].after.hands[0]) == 2


@pytest.mark.parametrize("level", LEVELS)
def test_a_stalled_foot_gives_up_a_wild_to_make_room_for_a_pair(level):
    state = table("22 * 9", ours="KKKKKK", in_foot=range(4), **ENDLESS)
    state.discards = with_item(state.discards, 0, cards("4" * STALLED))
    told = advice(state, level)
    assert told.move.card[0] == "2" and "stalled" in told.plain


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seeds", [range(5), pytest.param(range(5, 60), marks=pytest.mark.full)], ids=str)
def test_a_round_ends_though_the_stock_never_runs_out(level, seeds, brief_look_ahead):
    for seed in seeds:
        rules = GAME.rules(ENDLESS | {"minimums": [60 + 30 * (seed % 4)]})
        *_, last = islice(play(rules, [level] * (2 + seed % 3), seed, CACHE), 3_000)
        assert last.after.finished, seed
