from gamenight.rulebook.contract import GameRulebook, OptionQuestion
from gamenight.rulebook.farkle import full, one_page

RULEBOOK = GameRulebook(
    full=full.rules,
    summary=one_page.summary,
    reference=one_page.reference,
    sheet=one_page.score_sheet,
    option_groups={
        "Starting and winning": ("target", "minimum", "minimum_every_turn", "last_round", "ties"),
        "During a turn": ("must_roll_hot_dice", "free_roll", "high_stakes", "three_farkles"),
        "Single dice and triples": (
            "one",
            "five",
            "three_ones",
            "three_twos",
            "three_threes",
            "three_fours",
            "three_fives",
            "three_sixes",
        ),
        "Bigger combinations": (
            "of_a_kind",
            "four_of_a_kind",
            "five_of_a_kind",
            "six_of_a_kind",
            "straight",
            "three_pairs",
            "two_triplets",
            "full_house",
            "short_straight",
            "kinds_as_pairs",
        ),
    },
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
