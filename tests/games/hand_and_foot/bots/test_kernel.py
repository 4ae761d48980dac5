"""The compiled search repeats a few rules, so it is held to the real ones."""

from itertools import product
from random import Random

import pytest

from gamenight.bots.arrays import new_struct
from gamenight.engine.errors import IllegalMove
from gamenight.games.hand_and_foot.bots.evaluation import MoveEvaluator
from gamenight.games.hand_and_foot.bots.kernel.features import FEATURE_ROWS, INTO_FOOT
from gamenight.games.hand_and_foot.bots.kernel.network import load_network
from gamenight.games.hand_and_foot.bots.kernel.position import KIND, TWO, position_of
from gamenight.games.hand_and_foot.bots.kernel.search import search
from gamenight.games.hand_and_foot.bots.kernel.turn import begin_turn, lay_rank, meld_after, rate_turn
from gamenight.games.hand_and_foot.bots.kernel.turn_state import ILLEGAL, TURN_STATE
from gamenight.games.hand_and_foot.bots.meld_plan import MeldPlan
from gamenight.games.hand_and_foot.bots.tactics import emptying
from gamenight.games.hand_and_foot.rules.melds import (
    BOOK,
    MELD_RANKS,
    Group,
    books,
    is_wild,
    lay,
    open_meld,
    wilds_in,
)
from gamenight.games.hand_and_foot.rules.notation import Meld
from gamenight.games.hand_and_foot.rules.scoring import points_of, score_team
from gamenight.games.hand_and_foot.rules.state import without
from tests.games.hand_and_foot.positions import cards, decisions, house_rules, other_houses, table
from tests.games.hand_and_foot.support import allows


@pytest.fixture(scope="module")
def views():
    tables = [(house_rules(seed), 2 + seed % 5, seed) for seed in range(20, 32)]
    tables += [(*other_houses(seed), seed) for seed in range(7)]
    games = (decisions(rules, ["medium"] * players, seed) for rules, players, seed in tables)
    return [
        step.before.view(step.before.turn) for game in games for step in game if step.before.phase == "play"
    ]


@pytest.mark.parametrize("rules", [{}, {"add_to_books": True}, {"most_wilds": 2}], ids=str)
@pytest.mark.parametrize(
    "ours", ["", "KKK", "KK2", "KK22", "KKKKK", "KKK222", "KKKKKK", "KKKKKKK", "KKKKK22 KKK"]
)
def test_melds_come_out_as_by_the_rules(ours, rules):
    if ours.count("2") > rules.get("most_wilds", 3):
        ours = ours.replace("2", "K", 1)
    view = table("4 5", ours=ours, **rules).view(0)
    add_to_books = view.options.add_to_books
    position, before = position_of(view), view.melds[0]
    for naturals, wilds in product(range(12), range(4)):
        melds, rest = before, cards("K" * naturals + "2" * wilds)
        try:
            while rest:
                room = MeldPlan(view, (), melds).room("K")
                group = rest if wilds_in(rest[:room]) else rest[:room]
                melds, rest = lay(view.options, melds, Group("K", group)), rest[len(group) :]
        except IllegalMove:
            melds = None
        length, *outcome = meld_after(position, 0, MELD_RANKS.index("K"), naturals, wilds)
        if length < 0:
            # Wilds may also close a book with naturals to spare. The search lays those in two moves.
            assert melds is None or (add_to_books and wilds and any(len(meld.cards) > BOOK for meld in melds))
        else:
            meld = open_meld(melds, "K") or Group("K", ())
            closed = [now - then for now, then in zip(books(melds), books(before), strict=True)]
            assert [length, *outcome] == [len(meld.cards), wilds_in(meld.cards), *closed]


def test_accepts_a_turn_just_when_the_rules_do(views):
    rng, turn, verdicts = Random(0), new_struct(TURN_STATE), []
    for view in views:
        position, start = position_of(view), MeldPlan.start(view)
        begin_turn(position, load_network(), turn)
        groups, wilds = [], start.wilds
        for index, rank in enumerate(MELD_RANKS):
            own, spent = start.naturals(rank), min(len(wilds), rng.choice([0, 0, 1]))
            # Clean melds are left alone, since the search refuses to spoil the last one.
            spent *= not ((meld := open_meld(start.melds, rank)) and meld.is_clean)
            if 0 < len(own) + spent <= start.room(rank) and lay_rank(
                position, load_network(), turn, index, len(own), spent
            ):
                groups.append(Group(rank, own + wilds[:spent]))
                wilds = wilds[spent:]
        if groups:
            left = without(view.hand, [card for group in groups for card in group.cards])
            discard = turn["discard"] = INTO_FOOT if not left else TWO if is_wild(left[0]) else KIND[left[0]]
            if discard < TWO:
                lay_rank(position, load_network(), turn, discard, 0, turn["parts"][discard][1])
            verdicts.append(allows(view, Meld(tuple(groups))))
            assert (rate_turn(position, load_network(), turn) > ILLEGAL) == verdicts[-1]
    assert min(verdicts.count(True), verdicts.count(False)) > 20


def test_finds_a_way_out_whenever_the_rules_of_thumb_do(views):
    outs = [view for view in views if (plan := emptying(MeldPlan.start(view))) and plan.goes_out]
    assert len(outs) > 5
    for view in outs:
        assert any(move_value.may_go_out for move_value in MoveEvaluator(view).best_moves())


def test_values_going_out_by_the_real_scoring():
    ours = "KKKKKK QQQQQ22 JJJJJ2 999"
    state = table("K 99 * A", ours=ours, theirs="444", in_foot=range(4), clean_bonus=700, going_out_bonus=250)
    (out,) = [move_value for move_value in MoveEvaluator(state.view(0)).best_moves() if move_value.may_go_out]
    before = score_team(state.options, state.tally(0)).points + points_of(state.hands[0])
    state = state.after(out.move)
    after = score_team(state.options, state.tally(0, went_out=True)).points + points_of(state.hands[0])
    assert out.going_out[0] == pytest.approx(after - before)


def test_every_row_that_it_reads_is_in_the_network(views):
    turn = new_struct(TURN_STATE)
    for view in views:
        search(position_of(view), load_network(), turn, True)
        context = turn["context"]
        for rows in (turn["rank_rows"], turn["hand_rows"], context["fixed_rows"], context["discard_rows"]):
            assert rows.min() >= 0 and rows.max() < FEATURE_ROWS


def test_the_search_is_cached_and_releases_the_interpreter_lock():
    assert search.targetoptions["nogil"] and search.stats.cache_path
