"""Farkle's documents that each fit on one page."""

from gamenight.engine.rulebook import BlankGrid, Section, section
from gamenight.games.farkle.rulebook.examples import scoring_grids
from gamenight.games.farkle.rules.options import FarkleOptions

SHEET_TURNS = 24


def _getting_in(options: FarkleOptions) -> str:
    if options.minimum and options.minimum_every_turn:
        return f"Every bank must be at least {options.minimum:,}."
    if options.minimum:
        return f"To get in, your first bank must be at least {options.minimum:,}."
    return "There is no minimum to get in."


def _three_farkles(options: FarkleOptions) -> str | None:
    return f"A third farkle in a row costs {options.three_farkles:,}." if options.three_farkles else None


def _extras(options: FarkleOptions) -> list[str | None]:
    hot_dice = (
        "must roll them all again" if options.must_roll_hot_dice else "may bank, or roll them all again"
    )
    once_in = "once everyone is in, " if options.minimum else ""
    return [
        _three_farkles(options),
        _getting_in(options),
        f"Hot dice: keep all six and you {hot_dice}.",
        "Free roll: if your last two dice match and do not score, you must roll them again."
        if options.free_roll
        else None,
        f"High Stakes: {once_in}you may start with the points that the player before you banked, and roll "
        "their leftover dice. They keep their points."
        if options.high_stakes
        else None,
    ]


def _as_pairs(options: FarkleOptions) -> str | None:
    if not options.three_pairs:
        return None
    verb = "counts" if options.kinds_as_pairs else "does not count"
    return f"Four of a kind with a pair {verb} as three pairs."


def _ending(options: FarkleOptions) -> list[str]:
    if not options.last_round:
        return [f"The first to bank a total of {options.target:,} wins at once."]
    return [
        f"Once someone has banked a total of {options.target:,}, the others get one more turn. "
        "The top score wins.",
        "A tie goes to whoever got there first." if options.ties == "first" else "A tie is a shared win.",
    ]


def summary(options: FarkleOptions, players: int) -> list[Section]:
    return [
        section(
            "Your turn",
            "Everyone rolls one die, and the highest starts. Play passes to the left.",
            "Roll six dice and keep one or more that score. Then bank, or roll the others for more.",
            "If nothing in a roll scores, you farkle and lose this turn’s points.",
            *_extras(options),
            rule="turn",
        ),
        section("Winning", *_ending(options), rule="winning"),
        section(
            "What scores",
            *scoring_grids(options, pictured=False),
            "A combination must come in a single roll, and counts in its best way.",
            _as_pairs(options),
            rule="scoring",
        ),
    ]


def reference(options: FarkleOptions, players: int) -> list[Section]:
    return [
        section("What scores", *scoring_grids(options, pictured=True), rule="scoring"),
        section(
            "Remember",
            "A combination must come in a single roll, and counts in its best way.",
            _as_pairs(options),
            *_extras(options),
            *_ending(options),
            rule="remember",
        ),
    ]


def score_sheet(options: FarkleOptions, players: int) -> list[Section]:
    turns = tuple((str(turn),) for turn in range(1, SHEET_TURNS + 1))
    sides = tuple(f"Player {seat}" for seat in range(1, players + 1))
    return [
        section(
            f"The race to {options.target:,}",
            _getting_in(options),
            "Mark a farkle with an F.",
            _three_farkles(options),
        ),
        section("Scores", BlankGrid(("Turn",), turns, ("Bank", "Total"), sides)),
    ]
