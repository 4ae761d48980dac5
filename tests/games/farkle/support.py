"""What the shared suites need to know of Farkle. `tests.support.games` describes each name."""

from gamenight.games.farkle.rules.notation import Bank, Keep, Roll, Stakes

SHORT = {"target": 1_500}
SWEEP_BASE = {"target": 1_500}
SWEEP = {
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
}
_TRIPLES = [f"three_{faces}" for faces in ("ones", "twos", "threes", "fours", "fives", "sixes")]
LONGEST_RULES = [
    (
        {triple: 50_000 - 50 * place for place, triple in enumerate(_TRIPLES)}
        | {"of_a_kind": "doubled", "target": 100_000, "minimum": 5_000, "must_roll_hot_dice": False}
        | {"full_house": 50_000, "short_straight": 50_000, "three_farkles": 50_000},
        8,
    ),
    ({"four_of_a_kind": 50_000, "five_of_a_kind": 50_000, "one": 0, "five": 0}, 2),
]

# Options under which few rolls score.
NO_SINGLES = {"one": 0, "five": 0}
NO_TRIPLES = dict.fromkeys(_TRIPLES, 0)
SIX_DICE_ONLY = NO_SINGLES | NO_TRIPLES | {"of_a_kind": "doubled"}
NO_SIX_DICE = {"straight": 0, "three_pairs": 0, "two_triplets": 0}

LESSON_WRONG_MOVES = ["bank", "roll", "stakes", "keep 3", "keep 2 2 2", "roll 1 1 1 1 1 1"]
LESSON_IDEAS = "scores 100|on the board|Banking|farkle|hot dice|hint|High Stakes|free roll|last turn"
LESSON_EVENTS = {"farkle", "hot-dice", "stakes", "free-roll", "last-round"}


def plain_move(view):
    if view["phase"] == "keep":
        best = max(view["choices"], key=lambda keep: keep["points"])
        return "keep " + " ".join(map(str, best["dice"]))
    return "bank" if view["phase"] == "decide" else "roll"


def plain_entry(pad):
    slot = max(map(int, filter(str.isdecimal, pad["versions"])), default=-1) + 1
    return str(slot), {"seat": pad["view"]["turn"], "points": 500}


def random_move(view, random):
    if view.phase == "keep":
        return Keep(random.choice(view.choices).dice)
    return random.choice([Roll(), *[Bank()] * (view.phase == "decide"), *[Stakes()] * bool(view.offer)])


def check_pieces(state):
    assert state.dice_left == 6 - sum(map(len, state.kept)) % 6 or state.stakes


def redealt(state, seat, random):
    return state


def face_up(state):
    return []
