from gamenight.rulebook.contract import GameRulebook, OptionQuestion
from gamenight.rulebook.hand_and_foot import full, one_page

RULEBOOK = GameRulebook(
    full=full.rules,
    summary=one_page.summary,
    reference=one_page.reference,
    sheet=one_page.score_sheet,
    option_groups={
        "The table and the rounds": (
            "minimums",
            "decks",
            "hand_size",
            "foot_size",
            "draw",
            "six_as_pairs",
            "teams",
        ),
        "The pile": ("pile_taken", "take_with_wild", "take_onto_meld", "turned_card", "reshuffle"),
        "Books and going out": (
            "clean_books",
            "dirty_books",
            "wild_books",
            "most_wilds",
            "add_to_books",
            "in_their_foot",
            "out_without_discard",
        ),
        "Points": (
            "clean_bonus",
            "dirty_bonus",
            "wild_book",
            "sevens_book",
            "going_out_bonus",
            "red_three",
            "red_three_only_if_caught",
            "black_three",
        ),
    },
    questions={
        "house": (
            OptionQuestion(
                "in_their_foot",
                "Before someone goes out, who must be in their Foot?",
                {"team": "Everyone on that team", "table": "Everyone at the table"},
            ),
            OptionQuestion(
                "pile_taken",
                "When you take the pile, how much do you get?",
                {"whole": "All of it", "top_seven": "The top seven cards"},
            ),
            OptionQuestion(
                "add_to_books",
                "Can you add cards to a finished book?",
                {False: "No, it is closed", True: "Yes, but not wilds"},
            ),
        )
    },
)
