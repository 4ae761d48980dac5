"""Rule sets that between them move every option away from its preset."""

from gamenight.engine.registry import GAMES

CHANGES = {
    "farkle": {
        "target": [500],
        "minimum": [0, 1_000],
        "one": [0, 75],
        "five": [0],
        "three_ones": [1_000],
        "three_twos": [0],
        "three_threes": [0],
        "three_fours": [1_000],
        "three_fives": [0],
        "three_sixes": [50],
        "of_a_kind": ["multiplied", "doubled"],
        "four_of_a_kind": [0],
        "five_of_a_kind": [0],
        "six_of_a_kind": [10_000],
        "straight": [0],
        "three_pairs": [0, 750],
        "two_triplets": [0],
        "kinds_as_pairs": [True],
        "must_roll_hot_dice": [False],
        "free_roll": [False],
        "high_stakes": [False],
        "last_round": [False],
        "ties": ["shared"],
        "full_house": [1_250],
        "short_straight": [750],
        "minimum_every_turn": [True],
        "three_farkles": [500],
    },
    "bid": {
        "max_cards": [1, 6],
        "down_and_up": [True],
        "dealer_restriction": ["never", "not_one_card"],
        "bonus": [0],
        "missed_trick_points": [1],
        "start_low": [True],
        "trump": ["spades", "rotating"],
        "made_trick_points": [0, 10],
        "miss_penalty": [5],
    },
    "hand-and-foot": {
        "decks": [6],
        "hand_size": [3, 15],
        "foot_size": [3, 13],
        "minimums": [[0, 50]],
        "clean_books": [0, 2],
        "dirty_books": [0],
        "clean_bonus": [700],
        "dirty_bonus": [0],
        "going_out_bonus": [0],
        "red_three": [100, 0],
        "red_three_only_if_caught": [True],
        "turned_card": [True],
        "pile_taken": ["top_seven"],
        "take_with_wild": [True],
        "take_onto_meld": [True],
        "add_to_books": [True],
        "in_their_foot": ["table"],
        "reshuffle": [True],
        "six_as_pairs": [True],
        "teams": [3, 4],
        "draw": [1, 3],
        "most_wilds": [1, 2],
        "wild_book": [1_500],
        "wild_books": [1],
        "sevens_book": [1_500],
        "black_three": [100],
        "out_without_discard": [True],
    },
}
SHORT = {"farkle": {"target": 1_500}, "bid": {"max_cards": 3}, "hand-and-foot": {"minimums": [60]}}


def _playable(changes):
    if "wild_books" in changes:
        changes = {"wild_book": 1_000} | changes
    if changes.get("draw") == 1:  # no hand grows, so with a reshuffle a round might never end
        changes.pop("reshuffle", None)
    return changes


# Each is a game and one option changed, with any other that it needs.
SINGLE_CHANGES = [
    (game, _playable({name: value}))
    for game, changes in CHANGES.items()
    for name in changes
    for value in changes[name]
]

# Farkle options under which few rolls score.
NO_SINGLES = {"one": 0, "five": 0}
NO_TRIPLES = {f"three_{face}": 0 for face in ("ones", "twos", "threes", "fours", "fives", "sixes")}
SIX_DICE_ONLY = NO_SINGLES | NO_TRIPLES | {"of_a_kind": "doubled"}
NO_SIX_DICE = {"straight": 0, "three_pairs": 0, "two_triplets": 0}


def short_rules(game, changes):
    return GAMES[game].rules(SHORT[game] | changes)


def mixed_changes(game, random):
    """About half of a game's options changed at once."""
    return _playable(
        {name: random.choice(values) for name, values in CHANGES[game].items() if random.random() < 0.5}
    )
