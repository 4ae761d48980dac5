"""What every level promises."""

import re
import subprocess
import sys
from copy import copy
from random import Random

import pytest

from gamenight.bots import arena
from gamenight.engine.bots import LEVELS
from gamenight.engine.cards import DECK
from gamenight.games.bid import GAME
from gamenight.games.bid.bots import expert
from gamenight.games.bid.bots.knowledge import SeatKnowledge
from tests.games.bid.positions import CACHE, TABLES, advice, position, random_round


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_easy_and_medium_finish_every_kind_of_game(players, options):
    assert arena.final_state(GAME.rules(options), (["easy", "medium"] * 4)[:players], 0, CACHE).finished


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_every_level_gives_a_legal_move_and_names_it_in_a_reason(players, options):
    for step in list(random_round(players, options, 3))[::3]:
        state = step.before
        quick = expert.advise(SeatKnowledge(state.view(state.seat)), 0, work=0)
        for given in (advice(state, "easy"), advice(state, "medium"), quick):
            state.after(given.move)
            assert re.fullmatch(r"(Bid \d+|(Play|Lead) \w+[♣♦♥♠]): [a-z].+\.", given.reason)


@pytest.mark.full
@pytest.mark.parametrize(("players", "options"), TABLES)
def test_the_expert_finishes_every_kind_of_game(players, options):
    assert arena.final_state(GAME.rules(options), ["expert", *["medium"] * (players - 1)], 0, CACHE).finished


def redealt(state, random):
    played = {card for trick in (*state.tricks, state.trick) for card in trick.cards}
    unseen = [card for card in DECK if card not in {*played, *state.hands[state.seat], state.turned}]
    random.shuffle(unseen)
    other = copy(state)
    other.hands = tuple(
        hand if seat == state.seat else tuple(unseen.pop() for _ in hand)
        for seat, hand in enumerate(state.hands)
    )
    return other


@pytest.mark.parametrize("level", LEVELS)
def test_redealing_unseen_cards_never_changes_a_move(level):
    for seed, step in enumerate(random_round(3, {"max_cards": 4}, 5)):
        assert advice(redealt(step.before, Random(seed)), level, seed) == advice(step.before, level, seed)


def test_easy_and_medium_never_load_numba():
    script = (
        "import sys; from gamenight.bots import arena; from gamenight.games.bid import GAME;"
        "arena.final_state(GAME.rules(), ['easy', 'medium'], 0, None); sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_only_the_seat_on_turn_gets_advice():
    with pytest.raises(ValueError, match="on turn"):
        SeatKnowledge(position("AS / KS / 2H").view(1))


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_a_missed_bid_still_takes_tricks_that_score(level):
    state = position("3D 9H 4C 5C / AD KH 2H 6C / 2S", "1 0", "3D AD 6C 4C", missed_trick_points=2)
    assert str(advice(state, level).move) == "play KH"


def test_the_experts_bid_quotes_true_odds():
    # Led against one other card, the 8 of trumps loses to 6 of the 50 unseen.
    reason = advice(position("8S / 2H / 2S", dealer_restriction="never"), "expert").reason
    quoted = re.match(r"Bid 1: you make it about (\d+)% of the time\. Bid 0: (\d+)%\.", reason)
    assert [int(share) for share in quoted.groups()] == pytest.approx([88, 12], abs=2)
