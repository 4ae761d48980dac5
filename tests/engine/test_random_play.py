"""What every game must do, whatever its options and its table."""

import re
from itertools import islice
from random import Random

import pytest

from gamenight.bots import arena
from gamenight.engine.bots import Cache
from gamenight.engine.cards import DECK, pretty
from gamenight.engine.record import Record, read_record, replay
from gamenight.engine.registry import GAMES
from gamenight.engine.state import Chance
from gamenight.house_rules.documents import table_sizes
from tests.support.games import SUPPORT
from tests.support.option_sweep import SINGLE_CHANGES, mixed_changes, short_rules
from tests.support.random_play import random_game

LONGEST_GAME = 20_000
CARD_IN_WORDS = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]|joker")


def check_secrecy(referee, step, random):
    state = step.after
    seat = random.choice([None, *range(state.players)])
    assert referee.redealt(state, seat, random).view(seat) == state.view(seat)
    played = [] if step.move.shuffled() else [word for word in str(step.move).split() if len(word) == 2]
    seen = {*referee.face_up(step.before), *referee.face_up(state), *played} & {*DECK, "JK"}
    for event in state.events:
        assert set(event.cards) <= seen
        assert set(CARD_IN_WORDS.findall(event.told("ABCDEFGH"))) <= set(map(pretty, seen))


def check_game(rules, players, seed):
    referee, random, moves = SUPPORT[rules.game.key], Random(seed), []
    first = seed % players
    for step in islice(random_game(rules, players, seed, first), LONGEST_GAME):
        state = step.after
        moves.append(str(step.move))
        assert rules.game.parse(moves[-1]) == step.move
        if state.phase != "deal":
            referee.check_pieces(state)
        check_secrecy(referee, step, random)
        if not state.finished and state.phase not in ("deal", "shuffle"):
            state.after(state.resolve(state.view(state.turn).safe_move(), Chance(random)))
    assert state.finished and state.turn is None
    assert state.winners and {state.scores[seat] for seat in state.winners} == {max(state.scores)}
    sheet = state.sheet()
    for side, seats in enumerate(sheet.sides):
        total = sum(row.cells[side].points for row in sheet.rows if row.cells[side])
        assert {state.scores[seat] for seat in seats} == {total}
    declared = {key for stat in rules.game.stats for key in (stat.key, stat.out_of) if key}
    assert [set(stats) for stats in sheet.stats] == [declared] * players
    names = list("ABCDEFGH"[:players])
    record = Record(game=rules.game.key, rules=rules.spec(), players=names, first=first, moves=moves)
    assert vars(replay(read_record(record.model_dump_json()))) == vars(state)


def table_for(rules, number):
    sizes = table_sizes(rules)
    return 6 if "six_as_pairs" in rules.changes() else sizes[number % len(sizes)]


@pytest.mark.parametrize("game", GAMES)
def test_the_sweep_moves_every_option(game):
    assert set(SUPPORT[game].SWEEP) == set(GAMES[game].rules().options.model_dump())


@pytest.mark.parametrize(
    ("game", "preset", "players"),
    [
        (game.key, preset, players)
        for game in GAMES.values()
        for preset, options in game.presets.items()
        for players in options.table_sizes
    ],
)
def test_every_preset_at_every_table(game, preset, players):
    check_game(GAMES[game].rules({"preset": preset}), players, seed=players)


@pytest.mark.parametrize(("seed", "case"), list(enumerate(SINGLE_CHANGES)), ids=str)
def test_every_option(seed, case):
    rules = short_rules(*case)
    check_game(rules, table_for(rules, seed), seed)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seeds", [range(7), pytest.param(range(7, 100), marks=pytest.mark.full)], ids=str)
def test_options_together(game, seeds):
    for seed in seeds:
        rules = short_rules(game, mixed_changes(game, Random(seed)))
        check_game(rules, table_for(rules, seed), seed)


@pytest.mark.parametrize(("seed", "case"), list(enumerate(SINGLE_CHANGES)), ids=str)
def test_bots_finish_under_every_option(seed, case, tmp_path):
    rules = short_rules(*case)
    levels = (["easy", "medium"] * 4)[: table_for(rules, seed)]
    *_, last = islice(arena.play(rules, levels, seed, Cache(tmp_path)), LONGEST_GAME)
    assert last.after.finished


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, 60), marks=pytest.mark.full)], ids=str)
def test_bots_finish_under_options_together(game, seeds, tmp_path):
    for seed in seeds:
        rules = short_rules(game, mixed_changes(game, Random(seed)))
        levels = (["medium", "easy"] * 4)[: table_for(rules, seed)]
        *_, last = islice(arena.play(rules, levels, seed, Cache(tmp_path)), LONGEST_GAME)
        assert last.after.finished, rules.spec()
