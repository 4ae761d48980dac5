"""Every game's review says which moves were decisions, and which of those were mistakes."""

import pytest

from gamenight.bots.arena import play
from gamenight.bots.moments import MAX_MOMENTS_A_SEAT, to_show
from gamenight.engine.bots import Cache
from gamenight.engine.registry import GAMES, bots_for
from tests.support.games import SUPPORT


@pytest.mark.parametrize("game", GAMES)
def test_mistakes_go_beyond_the_moments_shown_and_forced_moves_are_no_decisions(game, tmp_path, monkeypatch):
    monkeypatch.setattr("gamenight.games.bid.bots.review.WORK", 3_000_000)
    monkeypatch.setattr("gamenight.games.bid.bots.review.MIN_SUSPECTS", 4)
    rules = GAMES[game].rules(getattr(SUPPORT[game], "REVIEWED_RULES", {}))
    steps = list(play(rules, ["easy"] * 4, 3, Cache(tmp_path)))
    review = bots_for(GAMES[game]).review(steps, Cache(tmp_path))
    by_players = {index for index, step in enumerate(steps) if step.before.phase not in ("deal", "shuffle")}
    shown = {moment.index for moment in to_show(review.moments, ())}
    assert shown < {*review.mistakes} < {*review.decisions} < by_players
    by_seat = [sum(steps[index].before.turn == seat for index in review.mistakes) for seat in range(4)]
    assert max(by_seat) > MAX_MOMENTS_A_SEAT
