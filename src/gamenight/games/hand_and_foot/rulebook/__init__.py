from gamenight.engine.rulebook import GameRulebook, OptionQuestion, Reading, StartingPoint
from gamenight.games.hand_and_foot.rulebook import full, one_page

RULEBOOK = GameRulebook(
    full=full.rules,
    summary=one_page.summary,
    reference=one_page.reference,
    sheet=one_page.score_sheet,
    readings={
        "teams": Reading("Six at the table", "six_as_pairs", (False, True)),
        "decks": Reading("How many decks", "decks", (None, 6)),
        "first-discard": Reading("Starting the pile", "turned_card", (False, True)),
        "closed-books": Reading("Adding to a book", "add_to_books", (False, True)),
        "opening": Reading("What counts toward opening"),
        "pile": Reading("How much of the pile you get", "pile_taken", ("whole", "top_seven")),
        "freezing": Reading("What freezing changes", "take_with_wild", (False, True)),
        "red-threes": Reading("Which red 3s count", "red_three_only_if_caught", (False, True)),
        "spare-clean": Reading("A spare clean book"),
        "feet": Reading("Who must be in their Foot", "in_their_foot", ("team", "table")),
        "stock": Reading("When the stock runs out", "reshuffle", (False, True)),
    },
    leading_options=("minimums", "clean_books", "dirty_books", "pile_taken", "add_to_books", "red_three"),
    option_groups={
        "Teams and the deal": ("teams", "six_as_pairs", "decks", "hand_size", "foot_size"),
        "Drawing and the pile": ("draw", "take_with_wild", "take_onto_meld", "turned_card", "reshuffle"),
        "Wilds and special books": ("most_wilds", "wild_book", "wild_books", "sevens_book"),
        "Going out": ("in_their_foot", "out_without_discard", "going_out_bonus"),
        "Other points": ("clean_bonus", "dirty_bonus", "red_three_only_if_caught", "black_three"),
    },
    starting_points={
        "wild-book": StartingPoint(
            "With a wild book",
            "Seven wilds make a book worth 1,500. Going out takes two clean, two dirty and a wild one.",
            {"wild_book": 1_500, "wild_books": 1, "clean_books": 2},
        ),
        "sevens": StartingPoint(
            "Sevens and wilds",
            "A clean book of 7s earns 5,000 and a wild book 2,500. A black 3 left over costs 100.",
            {"sevens_book": 5_000, "wild_book": 2_500, "black_three": 100},
        ),
        "top-seven": StartingPoint(
            "Top seven, red 3s pay",
            "Take only seven cards of the pile, and add to books. Red 3s earn 100. Open with 50 at first.",
            {
                "pile_taken": "top_seven",
                "turned_card": True,
                "add_to_books": True,
                "red_three": 100,
                "minimums": [50, 90, 120, 150],
            },
        ),
        "short": StartingPoint(
            "A short evening",
            "Two rounds, and one clean and one dirty book to go out.",
            {"minimums": [60, 90], "dirty_books": 1},
        ),
    },
    other_names={
        "books": ("canasta", "eighth card", "clean book", "dirty book"),
        "opening": ("minimum", "first meld"),
        "pile": ("pick up the pile", "discard pile"),
        "foot": ("pick up the Foot",),
        "stock": ("draw pile", "reshuffle"),
    },
    example_search="red 3",
    questions={
        "house": (
            OptionQuestion(
                "take_with_wild",
                "A discarded wild freezes the pile. What does that change?",
                {
                    False: "Nothing. Frozen or not, you need a natural pair to take it",
                    True: "Frozen, you need a natural pair. Otherwise one natural and a wild will do",
                },
            ),
            OptionQuestion(
                "add_to_books",
                "Can you add an eighth card to a book?",
                {False: "No, a book of seven is closed", True: "Yes, but not a wild"},
            ),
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
        )
    },
)
