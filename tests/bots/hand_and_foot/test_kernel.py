"""The compiled search repeats a few rules, so it is held to the real ones."""

from itertools import product
from random import Random

import numba
import pytest

from gamenight.bots.hand_and_foot.appraisal import Appraiser
from gamenight.bots.hand_and_foot.kernel import compiler
from gamenight.bots.hand_and_foot.kernel.compiler import blank
from gamenight.bots.hand_and_foot.kernel.features import INTO_FOOT, ROWS
from gamenight.bots.hand_and_foot.kernel.network import trained
from gamenight.bots.hand_and_foot.kernel.position import KIND, TWO, position_of
from gamenight.bots.hand_and_foot.kernel.search import search
from gamenight.bots.hand_and_foot.kernel.turn import REFUSED, TURN, begin, lay_rank, meld_after, weigh
from gamenight.bots.hand_and_foot.plan import Plan
from gamenight.bots.hand_and_foot.tactics import emptying
from gamenight.games.errors import IllegalMove
from gamenight.games.hand_and_foot.melds import (
    BOOK,
    MELD_RANKS,
    Group,
    books,
    is_wild,
    lay,
    open_meld,
    wilds_in,
)
from gamenight.games.hand_and_foot.notation import Meld
from gamenight.games.hand_and_foot.scoring import points_of, score_team
from gamenight.games.hand_and_foot.state import without
from tests.bots.hand_and_foot.tables import cards, decisions, house_rules, table
from tests.games.random_play import allows


@pytest.fixture(scope="module")
def views():
    games = (decisions(house_rules(seed), ["medium"] * (2 + seed % 5), seed) for seed in range(20, 32))
    return [
        step.before.view(step.before.turn) for game in games for step in game if step.before.phase == "play"
    ]


@pytest.mark.parametrize("add_to_books", [False, True])
@pytest.mark.parametrize(
    "ours", ["", "KKK", "KK2", "KK22", "KKKKK", "KKK222", "KKKKKK", "KKKKKKK", "KKKKK22 KKK"]
)
def test_melds_come_out_as_by_the_rules(ours, add_to_books):
    view = table("4 5", ours=ours, add_to_books=add_to_books).view(0)
    position, before = position_of(view), view.melds[0]
    for naturals, wilds in product(range(12), range(4)):
        melds, rest = before, cards("K" * naturals + "2" * wilds)
        try:
            while rest:
                room = Plan(view, (), melds).room("K")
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
    dice, turn, verdicts = Random(0), blank(TURN), []
    for view in views:
        position, start = position_of(view), Plan.start(view)
        begin(position, trained(), turn)
        groups, wilds = [], start.wilds
        for index, rank in enumerate(MELD_RANKS):
            own, spent = start.naturals(rank), min(len(wilds), dice.choice([0, 0, 1]))
            # Clean melds are left alone, since the search refuses to spoil the last one.
            spent *= not ((meld := open_meld(start.melds, rank)) and meld.is_clean)
            if 0 < len(own) + spent <= start.room(rank) and lay_rank(
                position, trained(), turn, index, len(own), spent
            ):
                groups.append(Group(rank, own + wilds[:spent]))
                wilds = wilds[spent:]
        if groups:
            left = without(view.hand, [card for group in groups for card in group.cards])
            stop = turn["stop"] = INTO_FOOT if not left else TWO if is_wild(left[0]) else KIND[left[0]]
            if stop < TWO:
                lay_rank(position, trained(), turn, stop, 0, turn["parts"][stop][1])
            verdicts.append(allows(view, Meld(tuple(groups))))
            assert (weigh(position, trained(), turn) > REFUSED) == verdicts[-1]
    assert min(verdicts.count(True), verdicts.count(False)) > 20


def test_finds_a_way_out_whenever_the_rules_of_thumb_do(views):
    outs = [view for view in views if (plan := emptying(Plan.start(view))) and plan.goes_out]
    assert len(outs) > 5
    for view in outs:
        assert any(prospect.may_go_out for prospect in Appraiser(view).best_plays())


def test_values_going_out_by_the_real_scoring():
    ours = "KKKKKK QQQQQ22 JJJJJ2 999"
    state = table("K 99 * A", ours=ours, theirs="444", in_foot=range(4), clean_bonus=700, going_out_bonus=250)
    (out,) = [prospect for prospect in Appraiser(state.view(0)).best_plays() if prospect.may_go_out]
    before = score_team(state.options, state.tally(0)).points + points_of(state.hands[0])
    state = state.after(out.move)
    after = score_team(state.options, state.tally(0, went_out=True)).points + points_of(state.hands[0])
    assert out.going_out[0] == pytest.approx(after - before)


def test_every_row_that_it_reads_is_in_the_network(views):
    turn = blank(TURN)
    for view in views:
        search(position_of(view), trained(), turn, True)
        scene = turn["scene"]
        for rows in (turn["rank_rows"], turn["hand_rows"], scene["settled_rows"], scene["stop_rows"]):
            assert rows.min() >= 0 and rows.max() < ROWS


def test_compiles_where_no_folder_takes_the_cache(monkeypatch):
    def double(number: int) -> int:
        return 2 * number

    assert search.targetoptions["nogil"] and search.stats.cache_path
    monkeypatch.setattr(numba.core.caching._CacheLocator, "ensure_cache_path", read_only)
    doubled = compiler.kernel(double)
    assert doubled(21) == 42 and doubled.stats.cache_path is None


def read_only(locator):
    raise PermissionError
