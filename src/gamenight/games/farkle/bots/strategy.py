"""A one-page card for a table's rules: when to bank, and when to take the stakes.

Each entry is the least total at which the move is best and stays so, for two players. Banks that reach
the target are left out.
"""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from gamenight.bots.estimates import estimate_note
from gamenight.engine.bots import Cache
from gamenight.engine.words import chance_words
from gamenight.games.farkle.bots.evaluation import evaluate_turn
from gamenight.games.farkle.bots.last_round import catch_up_table
from gamenight.games.farkle.bots.max_points import max_points_turn
from gamenight.games.farkle.bots.position import Position, TurnValues
from gamenight.games.farkle.bots.turn import DICE_COUNTS, farkle_risk, score_step
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import DICE, scoring_keeps

MAX_PROBES = 200  # totals tried for one entry; bisection finds the exact one between two
STABLE_RUN = 3  # probes in a row that must agree


@dataclass(frozen=True)
class Situation:
    """A column of the card, and the two scores that it is worked out for."""

    title: str
    own: int
    other: int
    farkles: int = 0  # in a row


@dataclass(frozen=True)
class DiceThresholds:
    """Advice for one number of dice left, by situation. None means never, short of the target."""

    dice: int
    farkle_risk: float
    bank_from: tuple[int | None, ...]  # bank once the turn has this many points
    stakes_from: tuple[int | None, ...]  # take an offer of this many points with these dice


@dataclass(frozen=True)
class StrategyCard:
    situations: tuple[Situation, ...]
    rows: tuple[DiceThresholds, ...]  # from one die to six
    high_stakes: bool  # without it, every `stakes_from` is None
    notes: tuple[str, ...]
    exact: bool


def _situations(options: FarkleOptions) -> tuple[Situation, ...]:
    step = score_step(options)
    low, middle, high = (step * round(options.target * share / step) for share in (0.2, 0.35, 0.5))
    usual: tuple[Situation, ...] = (
        Situation("Well behind", low, high),
        Situation("Even score", middle, middle),
        Situation("Well ahead", high, low),
    )
    if not 0 < low < high:  # the target is a roll or two away, and leaves no room to be behind
        return (Situation("At the start", 0, 0),)
    if options.three_farkles:
        usual += (Situation("After two farkles", middle, middle, farkles=2),)
    return (*usual, Situation("Not yet in", 0, 0)) if options.minimum else usual


def _first_stable_total(totals: range, is_right: Callable[[int], bool]) -> int | None:
    """The first total at which a move is best and stays so. With High Stakes the best move can alternate."""
    stride, run = ceil(len(totals) / MAX_PROBES) or 1, 0
    for index in range(0, len(totals), stride):
        run = run + 1 if is_right(totals[index]) else 0
        if run == STABLE_RUN:
            first = index - (STABLE_RUN - 1) * stride
            return totals[bisect_left(totals, True, max(0, first - stride + 1), first, key=is_right)]
    return None


def _thresholds(position: Position, turn_values: TurnValues, dice: int) -> tuple[int | None, int | None]:
    """The least to bank with these dice left, and the least worth taking over with them."""
    options = position.options
    # The card's notes cover banks that reach the target.
    limit = min(options.target - position.scores[0], _largest_total(options))
    step, least = score_step(options), options.minimum * options.minimum_every_turn
    totals = range(max(min(scoring_keeps(options).values()), step * ceil(least / step)), limit, step)
    bank = _first_stable_total(
        totals, lambda total: turn_values.banking(total, dice) >= turn_values.rolling(total, dice)
    )
    if not position.bank_makes_offer or dice == DICE:
        return bank, None
    fresh_roll = turn_values.rolling(0, DICE)
    return bank, _first_stable_total(totals, lambda total: turn_values.rolling(total, dice) > fresh_roll)


def _largest_total(options: FarkleOptions) -> int:
    """The most that the card considers for one turn, on the score step."""
    step = score_step(options)
    return step * ceil(min(options.target, max_points_turn(options).span) / step)


def _notes(options: FarkleOptions) -> list[str]:
    notes = [
        "You need not keep every die that scores. Early in a turn, it often pays to keep one and roll more.",
        f"A turn with six dice, played for the most points, averages {max_points_turn(options).mean:,.0f}.",
    ]
    if options.minimum and options.minimum_every_turn:
        notes.append(f"Every bank must reach {options.minimum:,}, and stakes that you take count toward it.")
    if options.three_farkles:
        notes.append(
            f"A third farkle in a row costs {options.three_farkles:,}, and any bank clears the count."
        )
    if options.must_roll_hot_dice:
        notes.append(
            "Hot dice must be rolled. With a large turn, you can leave one scoring die out and bank."
        )
    if options.high_stakes:
        notes.append(
            "The next player may start from what you bank, with your leftover dice. You lose nothing, but"
            " after a very large turn it can pay to roll once more so as to leave them fewer dice."
        )
    if options.last_round:
        catch_up = catch_up_table(options)
        lead = catch_up.first_deficit_rarer_than(0.1)
        stakes = ", unless the stakes are on offer" if options.high_stakes else ""
        notes.append(
            f"When you reach the target, a player {lead:,} behind passes you"
            f" {chance_words(catch_up.chance(lead))} of the time{stakes}."
            " In your own last turn, roll until you lead."
        )
    else:
        notes.append("Bank as soon as you reach the target: it wins at once.")
    notes.append("The numbers are for two players. At a larger table, count the leader as your opponent.")
    return notes


def strategy_card(options: FarkleOptions, cache: Cache) -> StrategyCard:
    situations = _situations(options)
    positions = [
        Position(options, (situation.own, situation.other), farkles=situation.farkles)
        for situation in situations
    ]
    evaluations = [evaluate_turn(position, cache, _largest_total(options)) for position in positions]
    rows = []
    for dice in DICE_COUNTS:
        cells = [
            _thresholds(at, evaluation.turn_values, dice)
            for at, evaluation in zip(positions, evaluations, strict=True)
        ]
        bank_from, stakes_from = zip(*cells, strict=True)
        rows.append(DiceThresholds(dice, farkle_risk(options, dice), bank_from, stakes_from))
    why_estimated = evaluations[0].why_estimated
    notes = _notes(options) + ([estimate_note(why_estimated)] if why_estimated else [])
    return StrategyCard(situations, tuple(rows), options.high_stakes, tuple(notes), exact=not why_estimated)
