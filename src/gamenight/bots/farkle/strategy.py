"""A one-page card for a table's rules: when to bank, and when to take the stakes."""

from collections.abc import Iterable
from dataclasses import dataclass

from gamenight.bots.advice import Cache
from gamenight.bots.farkle.chase import chase_for
from gamenight.bots.farkle.hints import estimate_note, percent
from gamenight.bots.farkle.outlook import outlook
from gamenight.bots.farkle.plays import Judge
from gamenight.bots.farkle.points import for_points
from gamenight.bots.farkle.position import Position
from gamenight.bots.farkle.rolls import DICE_COUNTS, farkle_risk, score_step
from gamenight.bots.farkle.turn import unit_for
from gamenight.games.farkle.options import FarkleOptions
from gamenight.games.farkle.scoring import DICE, scoring_keeps


@dataclass(frozen=True)
class Situation:
    """A column of the card, and the two scores that it is worked out for."""

    title: str
    own: int
    other: int


@dataclass(frozen=True)
class Row:
    """Advice for one number of dice left, with an entry for each situation. None means never."""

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
    # On the score step, short of the target, and in wherever the target leaves room for that.
    low, middle, high = (
        step * min(max(1, round(options.target * share / step)), (options.target - 1) // step)
        for share in (0.2, 0.35, 0.5)
    )
    usual = (
        Situation("Well behind", low, high),
        Situation("Level", middle, middle),
        Situation("Well ahead", high, low),
    )
    return (*usual, Situation("Not yet in", 0, 0)) if options.minimum else usual


def _first(totals: Iterable[int]) -> int | None:
    return next(iter(totals), None)


def _thresholds(position: Position, judge: Judge, dice: int) -> tuple[int | None, int | None]:
    """The least to bank with these dice left, and the least worth taking over with them."""
    options = position.options
    # Reaching the target is another matter, which the notes cover.
    short_of_target = min(options.target - position.scores[0], round(for_points(options).span * 2))
    unit = unit_for(options, short_of_target)
    totals = range(min(scoring_keeps(options).values()), short_of_target, unit)
    bank = _first(total for total in totals if judge.banking(total, dice) >= judge.rolling(total, dice))
    if not options.high_stakes or dice == DICE or position.least_bank():
        return bank, None
    afresh = judge.rolling(0, DICE)
    return bank, _first(total for total in totals if judge.rolling(total, dice) > afresh)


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
            "A bank offers your leftover dice to the next player. The fewer you leave, the less you give."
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
    reach = min(options.target, round(for_points(options).span))
    outlooks = [outlook(position, cache, reach - reach % score_step(options)) for position in positions]
    rows = []
    for dice in DICE_COUNTS:
        cells = [_thresholds(at, seen.judge, dice) for at, seen in zip(positions, outlooks, strict=True)]
        bank_from, stakes_from = zip(*cells, strict=True)
        rows.append(Row(dice, farkle_risk(options, dice), bank_from, stakes_from))
    why_estimated = outlooks[0].why_estimated
    notes = _notes(options) + ([estimate_note(why_estimated)] if why_estimated else [])
    return StrategyCard(situations, tuple(rows), options.high_stakes, tuple(notes), exact=not why_estimated)
