from gamenight.engine.rulebook import GameRulebook, OptionQuestion, Reading, StartingPoint
from gamenight.games.farkle.rulebook import full, one_page

RULEBOOK = GameRulebook(
    full=full.rules,
    summary=one_page.summary,
    reference=one_page.reference,
    sheet=one_page.score_sheet,
    readings={
        "keeping": Reading("Which dice you keep"),
        "three-ones": Reading("Three 1s", "three_ones", (300, 1_000)),
        "three-pairs": Reading("Four of a kind and a pair", "kinds_as_pairs", (False, True)),
        "rolling-on": Reading("Short of the minimum"),
        "free-roll": Reading("Taking the free roll"),
        "ties": Reading("A tie", "ties", ("first", "shared")),
    },
    leading_options=("target", "minimum", "three_ones", "must_roll_hot_dice", "free_roll", "high_stakes"),
    option_groups={
        "Banking and winning": ("minimum_every_turn", "three_farkles", "last_round", "ties"),
        "Single dice and triples": (
            "one",
            "five",
            "three_twos",
            "three_threes",
            "three_fours",
            "three_fives",
            "three_sixes",
        ),
        "Four to six of a kind": ("of_a_kind", "four_of_a_kind", "five_of_a_kind", "six_of_a_kind"),
        "Straights and other combinations": (
            "straight",
            "short_straight",
            "full_house",
            "three_pairs",
            "two_triplets",
            "kinds_as_pairs",
        ),
    },
    starting_points={
        "quick": StartingPoint(
            "Quick Farkle", "A race to 5,000, with no minimum to get in.", {"target": 5_000, "minimum": 0}
        ),
        "three-farkles": StartingPoint(
            "Three farkles and you pay",
            "The standard rules, with 500 to get in and 1,000 off for a third farkle in a row.",
            {"preset": "standard", "minimum": 500, "three_farkles": 1_000},
        ),
        "more-combinations": StartingPoint(
            "More ways to score",
            "The standard rules, with a full house, a short straight, and doubling past three of a kind.",
            {
                "preset": "standard",
                "of_a_kind": "doubled",
                "full_house": 1_250,
                "short_straight": 750,
                "kinds_as_pairs": True,
            },
        ),
    },
    other_names={
        "scoring": tuple(f"{number} {face}s" for number in (4, 5, 6) for face in range(1, 7)),
        "pairs": ("two pairs",),
        "farkle": ("bust", "zilch"),
        "getting-in": ("on the board", "opening"),
        "high-stakes": ("steal", "piggyback"),
    },
    example_search="two pairs",
    questions={
        "house": (
            OptionQuestion(
                "three_ones", "What are three 1s worth?", {300: "300, as three single 1s", 1_000: "1,000"}
            ),
        )
    },
    depends_on_players=False,
    has_strategy_card=True,
)
