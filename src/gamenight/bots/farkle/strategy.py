"""A one-page card for a table's rules: when to bank, and when to take the stakes."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from gamenight.bots.advice import Cache
from gamenight.bots.farkle.chase import chase_for
from gamenight.bots.farkle.hints import estimate_note, percent
from gamenight.bots.farkle.outlook import outlook
from gamenight.bots.farkle.plays import Judge
from gamenight.bots.farkle.points import for_points
from gamenight.bots.farkle.position import Position
from gamenight.bots.farkle.rolls import DICE_COUNTS, farkle_risk, score_step
from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.scoring import DICE, scoring_keeps

MOST_TRIES = 200  # totals weighed for one entry; between them it bisects
STEADY = 3  # of those in a row


@dataclass(frozen=True)
class Situation:
    """A column of the card, and the two scores that it is worked out for."""

    title: str
    own: int
    other: int


@dataclass(frozen=True)
class Row:
    """Advice for one number of dice left, by situation. None means never, short of the target."""

    dice: int
    farkle_risk: float
    bank_from: tuple[int | None, ...]  # bank once the turn has this many points
    stakes_from: tuple[int | None, ...]  # take an offer of this many points with these dice


@dataclass(frozen=True)
class StrategyCard:
    situations: tuple[Situation, ...]
    rows: tuple[Row, ...]  # from one die to six
    high_stakes: bool  # without it, every `stakes_from` is None
    notes: tuple[str, ...]
    exact: bool


def _situations(options: FarkleOptions) -> tuple[Situation, ...]:
    step = score_step(options)
    low, middle, high = (step * round(options.target * share / step) for share in (0.2, 0.35, 0.5))
    usual: tuple[Situation, ...] = (
        Situation("Well behind", low, high),
        Situation("Level", middle, middle),
        Situation("Well ahead", high, low),
    )
    if not 0 < low < high:  # the target is a roll or two away, and leaves no room to be behind
        return (Situation("At the start", 0, 0),)
    return (*usual, Situation("Not yet in", 0, 0)) if options.minimum else usual


def _least(totals: range, is_right: Callable[[int], bool]) -> int | None:
    """The first total at which a play is right and stays so. With High Stakes it can flicker."""
    stride, run = ceil(len(totals) / MOST_TRIES) or 1, 0
    for index in range(0, len(totals), stride):
        run = run + 1 if is_right(totals[index]) else 0
        if run == STEADY:
            first = index - (STEADY - 1) * stride
            return totals[bisect_left(totals, True, max(0, first - stride + 1), first, key=is_right)]
    return None


def _thresholds(position: Position, judge: Judge, dice: int) -> tuple[int | None, int | None]:
    """The least to bank with these dice left, and the least worth taking over with them."""
    options = position.options
    # Reaching the target is another matter, which the notes cover.
    limit = min(options.target - position.scores[0], _largest_total(options))
    totals = range(min(scoring_keeps(options).values()), limit, score_step(options))
    bank = _least(totals, lambda total: judge.banking(total, dice) >= judge.rolling(total, dice))
    if not position.bank_makes_offer or dice == DICE:
        return bank, None
    afresh = judge.rolling(0, DICE)
    return bank, _least(totals, lambda total: judge.rolling(total, dice) > afresh)


def _largest_total(options: FarkleOptions) -> int:
    """The most that the card considers for one turn, on the score step."""
    step = score_step(options)
    return step * ceil(min(options.target, for_points(options).span) / step)


def _notes(options: FarkleOptions) -> list[str]:
    notes = [
        "You need not keep every die that scores. Early in a turn, it often pays to keep one and roll more.",
        f"Played for points alone, a fresh turn makes {for_points(options).mean:,.0f} on average.",
    ]
    if options.must_roll_hot_dice:
        notes.append(
            "Hot dice must be rolled. With a large turn, you can leave one scoring die out and bank."
        )
    if options.high_stakes:
        notes.append(
            "A bank offers your points and leftover dice to the next player. After a very large turn,"
            " it can pay to roll once more so as to leave them fewer dice."
        )
    if options.last_round:
        chase = chase_for(options)
        lead = chase.reach(0.1)
        stakes = ", unless the stakes are on offer" if options.high_stakes else ""
        notes.append(
            f"When you reach the target, a player {lead:,} behind passes you"
            f" {percent(chase.chance(lead))} of the time{stakes}. In your own last turn, roll until you lead."
        )
    else:
        notes.append("Bank as soon as you reach the target: it wins at once.")
    notes.append("The numbers are for two players. At a larger table, count the leader as your opponent.")
    return notes


def strategy_card(options: FarkleOptions, cache: Cache) -> StrategyCard:
    situations = _situations(options)
    positions = [Position(options, (situation.own, situation.other)) for situation in situations]
    outlooks = [outlook(position, cache, _largest_total(options)) for position in positions]
    rows = []
    for dice in DICE_COUNTS:
        cells = [_thresholds(at, seen.judge, dice) for at, seen in zip(positions, outlooks, strict=True)]
        bank_from, stakes_from = zip(*cells, strict=True)
        rows.append(Row(dice, farkle_risk(options, dice), bank_from, stakes_from))
    why_estimated = outlooks[0].why_estimated
    notes = _notes(options) + ([estimate_note(why_estimated)] if why_estimated else [])
    return StrategyCard(situations, tuple(rows), options.high_stakes, tuple(notes), exact=not why_estimated)
