"""Farkle's full rules."""

from gamenight.engine.cards import Picture
from gamenight.engine.rulebook import Bullet, Example, FinePrint, Section, reading, section
from gamenight.engine.words import listing
from gamenight.games.farkle.rulebook import examples
from gamenight.games.farkle.rulebook.examples import scoring_grids
from gamenight.games.farkle.rules.options import FarkleOptions
from gamenight.games.farkle.rules.scoring import FACES, is_free_roll, worth


def rules(options: FarkleOptions, players: int) -> list[Section]:
    basics = (_objective, _table, _turn, _scoring, _pairs, _farkle)
    return [part(options) for part in (*basics, _getting_in, _hot_dice, _free_roll, _high_stakes, _winning)]


def _objective(options: FarkleOptions) -> Section:
    return section(
        "Objective",
        f"Farkle is a race to {options.target:,} points. Every roll can add to your turn or wipe it out, "
        "so the trick is knowing when to stop.",
        rule="objective",
    )


def _table(options: FarkleOptions) -> Section:
    sizes = options.table_sizes
    return section(
        "What you need",
        "Six dice, two or more players, and somewhere to keep score.",
        FinePrint(
            f"From {sizes[0]} to {sizes[-1]} people can play, or {options.pad_sizes[-1]} with real dice."
        ),
        rule="table",
    )


def _turn(options: FarkleOptions) -> Section:
    return section(
        "Your turn",
        "To see who goes first, everyone rolls one die. The highest starts, and play passes to the left.",
        FinePrint("If the highest is tied, just those players roll again."),
        "Roll all six dice, and put one or more scoring dice to one side. A die that does not score "
        "cannot be kept.",
        reading("keeping", "Which scoring dice you keep is up to you. You need not take them all."),
        "Now choose: stop and bank what you have made this turn, or roll the dice that remain for more.",
        examples.a_roll(options),
        rule="turn",
    )


def _farkle(options: FarkleOptions) -> Section:
    return section(
        "Farkles",
        "If a roll has nothing that scores, you have farkled. You get nothing for this turn, and the dice "
        "pass on." + ("" if options.three_farkles else " What you banked in earlier turns is safe."),
        FinePrint("If your last two dice match, it is no farkle. You get a free roll.")
        if options.free_roll
        else None,
        *_three_farkles(options),
        examples.a_farkle(),
        rule="farkle",
    )


def _three_farkles(options: FarkleOptions) -> list[str | FinePrint]:
    if not options.three_farkles:
        return []
    return [
        f"Farkle on three of your turns in a row, and {options.three_farkles:,} comes off your total. "
        "Then the count starts again, as it does whenever you bank.",
        FinePrint(
            "A third farkle never takes a total below 0."
            + " A player who is in stays in." * bool(options.minimum)
            + " A farkle on stakes that you took counts as one of the three." * options.high_stakes
        ),
    ]


def _three_ones(options: FarkleOptions) -> Bullet:
    points = worth(options, (1, 1, 1))
    if options.one and points == 3 * options.one:
        return reading("three-ones", f"Three 1s earn nothing extra. They are three singles: {points:,}.")
    return reading("three-ones", f"Three 1s in one roll are worth {f'{points:,}' if points else 'nothing'}.")


def _scoring(options: FarkleOptions) -> Section:
    below_singles = options.three_ones < 3 * options.one or options.three_fives < 3 * options.five
    return section(
        "What scores",
        *scoring_grids(options, pictured=True),
        "The dice of a combination must fall together. You cannot build on dice kept from an earlier roll.",
        FinePrint("If the dice you keep can be counted in more than one way, you get the highest."),
        "Two triplets need two different faces." if options.two_triplets else None,
        _three_ones(options),
        "A triple is never worth less than its three dice counted singly." if below_singles else None,
        "A full house is three of one face and two of another." if options.full_house else None,
        "A short straight is 1 to 5, or 2 to 6." if options.short_straight else None,
        "Beside a combination of five dice, a sixth that scores alone adds its points."
        if options.full_house or options.short_straight
        else None,
        examples.five_and_one(options),
        rule="scoring",
    )


def _pairs(options: FarkleOptions) -> Section:
    singles = [
        f"each {face} still scores {points:,}" for face in FACES if (points := worth(options, (face,)))
    ]
    return section(
        "Pairs",
        "One pair or two pairs earn nothing extra." + f" Among them, {listing(singles)}." * bool(singles),
        FinePrint("A pair with three of a kind is a full house.") if options.full_house else None,
        FinePrint("A pair on your last two dice is never a farkle. If it does not score, roll both again.")
        if options.free_roll
        else None,
        f"Three pairs in one roll score {options.three_pairs:,}."
        if options.three_pairs
        else "Three pairs earn nothing extra either.",
        reading(
            "three-pairs",
            "Four of a kind and a pair may be counted as three pairs, and so may six of a kind."
            if options.kinds_as_pairs
            else "Three pairs need three different faces, so four of a kind and a pair will not do, "
            "and neither will six of a kind.",
        )
        if options.three_pairs
        else None,
        examples.four_and_a_pair(options),
        rule="pairs",
    )


def _getting_in(options: FarkleOptions) -> Section:
    if not options.minimum:
        return section(
            "Getting in", "There is no minimum. Your first bank may be any size.", rule="getting-in"
        )
    least, every_turn = f"{options.minimum:,}", options.minimum_every_turn
    later = (
        f"Every later bank must reach {least} too." if every_turn else "After that, you may bank any amount."
    )
    when = "On any turn" if every_turn else "Until you are in"
    return section(
        "Getting in",
        f"You get on the score sheet by banking at least {least} in a single turn. {later}",
        "Stakes that you take count toward the minimum." if every_turn and options.high_stakes else None,
        reading("rolling-on", f"{when}, you cannot stop short of {least}: you roll on."),
        rule="getting-in",
    )


def _hot_dice(options: FarkleOptions) -> Section:
    return section(
        "Hot dice",
        "When you have kept all six dice, they are hot. You get all six back, and go on adding to this "
        "turn’s points.",
        "You have to roll hot dice. You can bank again only after that roll has scored."
        if options.must_roll_hot_dice
        else "You do not have to roll hot dice. You may stop and bank.",
        examples.hot_dice(options),
        rule="hot-dice",
    )


def _free_roll(options: FarkleOptions) -> Section:
    if not options.free_roll:
        text = "These rules have no free roll. Two matching dice that do not score are a farkle."
        return section("Free roll on doubles", text, rule="free-roll")
    faces = listing((f"{face}s" for face in FACES if is_free_roll(options, (face, face))), "or")
    return section(
        "Free roll on doubles",
        f"If you are down to two dice and roll a pair of {faces}, you get a free roll: throw both again. "
        "There is no limit to how often this can happen.",
        reading("free-roll", "The free roll is not optional. You cannot bank before taking it."),
        FinePrint("The free roll applies to two dice taken over in High Stakes as well.")
        if options.high_stakes
        else None,
        Example((Picture("Your last two dice", (4, 4)),), "No points, but no farkle. Roll them again."),
        rule="free-roll",
    )


def _high_stakes(options: FarkleOptions) -> Section:
    if not options.high_stakes:
        text = "These rules do not use High Stakes. Every turn starts from nothing, with six dice."
        return section("High Stakes", text, rule="high-stakes")
    when = "As soon as everyone is in, each" if options.minimum else "From the first turn, each"
    return section(
        "High Stakes",
        f"{when} bank gives the next player a choice: begin as usual with six dice, or take the stakes.",
        FinePrint("The first offer comes from the very bank that brings the last player in.")
        if options.minimum
        else None,
        FinePrint("Stakes can still be taken in the last round.") if options.last_round else None,
        "Taking the stakes means starting with the points just banked, and rolling only the dice that were "
        "left over. If that roll scores, add it on and play your turn as usual. If not, it is a farkle.",
        "Whoever banked the points loses none of them, whatever happens.",
        "Bank after taking the stakes, and the whole sum is offered to the player after you.",
        FinePrint(
            "An offer is good for one player only. Turn it down and it is gone. A farkle offers nothing."
        ),
        None
        if options.must_roll_hot_dice
        else FinePrint("Banking on hot dice leaves no dice over, so it makes no offer."),
        *examples.stakes(options),
        rule="high-stakes",
    )


def _winning(options: FarkleOptions) -> Section:
    if not options.last_round:
        text = f"The first player to bank a total of {options.target:,} or more wins on the spot."
        return section("Winning", text, FinePrint("A scorepad lets someone join until then."), rule="winning")
    return section(
        "Winning",
        f"When someone banks a total of {options.target:,} or more, the last round begins: each of the "
        "others gets one final turn. After that, the top score wins.",
        FinePrint("In your final turn you may bank even if it is not enough to win."),
        FinePrint("A scorepad lets someone join until the last round begins."),
        reading(
            "ties",
            "If the top score is tied, the player who got there earlier wins."
            if options.ties == "first"
            else "If the top score is tied, those players share the win.",
        ),
        rule="winning",
    )
