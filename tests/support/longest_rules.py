"""The rule sets that make the longest documents, each with the table that makes them longest."""

_TRIPLES = ("ones", "twos", "threes", "fours", "fives", "sixes")
_HAND_AND_FOOT = {
    "decks": 12,
    "minimums": [500] * 10,
    "clean_books": 7,
    "dirty_books": 7,
    "clean_bonus": 5_000,
    "dirty_bonus": 5_000,
    "going_out_bonus": 5_000,
    "red_three": 1_000,
    "red_three_only_if_caught": True,
    "turned_card": True,
    "take_with_wild": True,
    "take_onto_meld": True,
    "add_to_books": True,
    "reshuffle": True,
    "draw": 3,
    "most_wilds": 3,
    "wild_book": 5_000,
    "wild_books": 7,
    "sevens_book": 5_000,
    "black_three": 1_000,
    "out_without_discard": True,
}
_BID = {"down_and_up": True, "dealer_restriction": "not_one_card", "bonus": 100, "missed_trick_points": 10}
_BID |= {"trump": "rotating", "start_low": True, "made_trick_points": 100, "miss_penalty": 100}

LONGEST_RULES = [
    (
        "farkle",
        {f"three_{faces}": 50_000 - 50 * place for place, faces in enumerate(_TRIPLES)}
        | {"of_a_kind": "doubled", "target": 100_000, "minimum": 5_000, "must_roll_hot_dice": False}
        | {"full_house": 50_000, "short_straight": 50_000, "three_farkles": 50_000},
        8,
    ),
    ("farkle", {"four_of_a_kind": 50_000, "five_of_a_kind": 50_000, "one": 0, "five": 0}, 2),
    ("bid", _BID | {"max_cards": 26}, 2),
    ("bid", _BID | {"max_cards": 13}, 4),
    ("bid", _BID | {"max_cards": 6}, 8),
    ("hand-and-foot", _HAND_AND_FOOT, 6),
    ("hand-and-foot", _HAND_AND_FOOT, 5),
    ("hand-and-foot", _HAND_AND_FOOT | {"minimums": [500] * 4}, 5),
    ("hand-and-foot", _HAND_AND_FOOT | {"minimums": [500] * 8}, 3),
    ("hand-and-foot", _HAND_AND_FOOT | {"teams": 3}, 8),
    ("hand-and-foot", _HAND_AND_FOOT, 7),
]
