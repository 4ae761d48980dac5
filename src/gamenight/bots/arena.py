"""Bots against bots through the real rules, with seats rotated over the same dice and deals."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import NormalDist

from gamenight.engine.bots import LEVELS, Cache
from gamenight.engine.errors import Refused
from gamenight.engine.game import Rules
from gamenight.engine.record import MOST_MOVES
from gamenight.engine.registry import bots_for
from gamenight.engine.state import AnyState, Chance, Move, Step, View
from gamenight.engine.words import listing, quoted

Z95 = NormalDist().inv_cdf(0.975)

Player = str | Callable[[View, int], Move]  # a level, or a function of a view and a seed


def play(
    rules: Rules, players: Sequence[Player], seed: int | str, cache: Cache, first: int = 0
) -> Iterator[Step]:
    """One game, step by step, with a player for each seat. Like a table, it stops at the limit on moves."""
    # Bots' seeds have their own stream, so they leave the dice and deals alone.
    bots, chance, bot_seeds = bots_for(rules.game), Chance(Random(seed)), Random(f"bots {seed}")
    state = rules.start(len(players), first)
    for _ in range(MOST_MOVES):
        if (seat := state.turn) is None:
            return
        if (move := state.chance_move(chance)) is None:
            player, view, bot_seed = players[seat], state.view(seat), bot_seeds.getrandbits(31)
            move = (
                player(view, bot_seed)
                if callable(player)
                else bots.advise(view, player, bot_seed, cache).move
            )
            move = state.resolve(move, chance)
        step = Step(state, move, state.after(move))
        yield step
        state = step.after


def final_state(rules: Rules, levels: Sequence[str], seed: int, cache: Cache, first: int = 0) -> AnyState:
    return deque(play(rules, levels, seed, cache, first), maxlen=1)[0].after


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    """The 95% Wilson interval for a win rate."""
    rate, correction = wins / games, Z95**2 / games
    middle = rate + correction / 2
    half_width = Z95 * sqrt(rate * (1 - rate) / games + correction / (4 * games))
    low, high = (middle - half_width) / (1 + correction), (middle + half_width) / (1 + correction)
    return max(0.0, low), min(1.0, high)


@dataclass
class LevelResult:
    """One level's results, over all the sides that it played."""

    level: str
    sides: int
    games: int = 0
    abandoned: int = 0  # of those games; nobody wins one
    wins: float = 0  # a shared win is split
    points: float = 0  # the mean of its sides, summed over games


def contest(
    rules: Rules, lineup: Sequence[str], players: int, games: int, seed: int, cache: Cache
) -> Iterator[list[LevelResult]]:
    """The results so far, after each game. `lineup` has a level for each side: a player, or a team."""
    known = (*LEVELS, *bots_for(rules.game).baselines)
    if unknown := [level for level in lineup if level not in known]:
        raise Refused(f"There is no level {quoted(unknown[0])}. Choose {listing(known, 'or')}.")
    rules.options.check_table(players)
    sides = rules.options.sides(players)
    if len(lineup) != len(sides):
        raise Refused(f"A table of {players} has {len(sides)} sides, so it takes {len(sides)} levels.")
    results = {level: LevelResult(level, lineup.count(level)) for level in lineup}
    for number in range(games):
        deal, rotation = divmod(number, len(sides))
        seated = [lineup[(seat + rotation) % len(sides)] for seat in range(players)]
        state = final_state(rules, seated, seed * 1_000_003 + deal, cache)
        winners = [side for side in sides if side[0] in state.winners]
        for side in sides:
            result = results[seated[side[0]]]
            result.wins += 1 / len(winners) if side in winners else 0
            result.points += state.scores[side[0]] / result.sides
        for result in results.values():
            result.games += 1
            result.abandoned += not state.finished
        yield list(results.values())
