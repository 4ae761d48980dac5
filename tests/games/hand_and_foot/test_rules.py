from collections import Counter
from random import Random

import pytest

from gamenight.engine.notation import Deal
from gamenight.engine.registry import GAMES
from gamenight.engine.state import Chance
from gamenight.games.hand_and_foot.rules.melds import Group, books
from gamenight.games.hand_and_foot.rules.scoring import points_of
from tests.support.option_sweep import short_rules
from tests.support.random_play import random_game
from tests.support.records import play, refused, start

GAME = "hand-and-foot"
TABLES = range(2, 7)
CLEAN = "AS AS AS AH AH AH AD"
DIRTY = "QS QS QS QH QH QH 2C / JS JS JS JH JH JH 2D"
BOOKS = f"{CLEAN} / {DIRTY}"
OPEN = "9S 9H 9D"


def cards(text):
    return tuple(text.split())


def deal(state, packets=(), stock=""):
    """A whole deal whose packets and stock start with these cards. Spare red 3s lie at the very bottom."""
    options, given = state.options, [cards(text) for text in packets]
    spare = Counter(options.full_decks(state.players)) - Counter(sum(given, cards(stock)))
    rest = sorted(spare.elements(), key=lambda card: card in ("3D", "3H"), reverse=True)
    sizes = [options.hand_size, options.foot_size] * state.players
    given += [()] * (len(sizes) - len(given))
    full = [
        own + tuple(rest.pop() for _ in range(size - len(own)))
        for own, size in zip(given, sizes, strict=True)
    ]
    return state.after(Deal((*full, cards(stock) + tuple(reversed(rest)))))


def position(hand, melds="", pile="", stock="4C 4D 4H 4S", foot="5C 5D 5H", in_foot=(), players=4, **options):
    """Seat 0 holds `hand`, and is to draw if there is a pile and otherwise to meld. The others hold 6s."""
    state = start(GAME, players, **options)
    state.phase = "draw" if pile else "play"
    state.hands = (cards(hand), *[cards("6C 6D")] * (players - 1))
    state.in_foot = tuple(seat in in_foot for seat in range(players))
    feet = (cards(foot), *[cards("7C 7D 7H")] * (players - 1))
    state.feet = tuple(() if seat in in_foot else feet[seat] for seat in range(players))
    laid = tuple(Group(text.strip()[0], cards(text)) for text in melds.split("/") if text)
    state.melds = (laid, *state.melds[1:])
    state.pile, state.stock = cards(pile), cards(stock)
    return state


def sizes(state):
    return [len(meld.cards) for meld in state.melds[0]]


@pytest.mark.parametrize(
    ("players", "teams"),
    [
        (2, ((0,), (1,))),
        (3, ((0,), (1,), (2,))),
        (4, ((0, 2), (1, 3))),
        (5, ((0,), (1,), (2,), (3,), (4,))),
        (6, ((0, 2, 4), (1, 3, 5))),
    ],
)
def test_the_table_and_the_deal(players, teams):
    state = deal(start(GAME, players))
    assert state.teams == teams
    assert {len(packet) for packet in state.hands + state.feet} == {11}
    assert (len(state.stock), state.pile) == (54 * (players + 1) - 22 * players, ())
    assert state.options.full_decks(players).count("JK") == 2 * (players + 1)


@pytest.mark.parametrize("players", TABLES)
def test_four_rounds_each_started_one_seat_further_left(players):
    steps = list(random_game(GAMES[GAME].rules(), players, seed=2, first=1))
    deals = [step.after.view(None) for step in steps if isinstance(step.move, Deal)]
    assert [(view.turn, view.minimum) for view in deals] == [
        ((1 + index) % players, minimum) for index, minimum in enumerate((60, 90, 120, 150))
    ]


@pytest.mark.parametrize("players", TABLES)
def test_a_turn_is_two_cards_and_one_discard_then_the_next_seat(players):
    state = deal(start(GAME, players), stock="KS QS")
    assert Counter(play(state, "draw").hands[0]) - Counter(state.hands[0]) == Counter(("KS", "QS"))
    for seat in (*range(players), 0):
        assert state.turn == seat
        state = play(state, "draw")
        state = play(state, f"discard {state.hands[seat][0]}")
    assert len(state.pile) == players + 1


def test_what_cards_are_worth():
    worth = {50: "JK", 20: "2C 2H AS", 10: "8C 9D TH JS QC KD", 5: "4C 5D 6H 7S", 0: "3C 3S"}
    for value, text in worth.items():
        assert {points_of([card]) for card in cards(text)} == {value}


def test_a_deal_must_be_exactly_the_full_decks():
    state = start(GAME, 4)
    text = str(state.chance_move(Chance(Random(1))))
    assert refused(state, text[:-3]) == refused(state, text + " JK") == "table"
    assert refused(state, text.replace("/", "", 1)) == "table"


def test_red_threes_in_hands_are_replaced_from_the_first_player_on():
    state = deal(start(GAME, 4, first=2), ["3H", "3D", "", "", "3D"], stock="3H KC QC")
    assert ("KC" in state.hands[2], "QC" in state.hands[0]) == (True, True)
    assert (state.view(None).red_threes, state.view(None).hand_sizes, state.turn) == ((3, 0), (11,) * 4, 2)
    assert "3D" in state.feet[0]


def test_a_drawn_red_three_is_replaced_and_so_is_its_replacement():
    state = play(position("KS", pile="9C", stock="3H 3D 4C 4D 4H"), "draw")
    assert (state.hands[0], state.red_threes[0]) == (cards("4C 4D KS"), cards("3H 3D"))


@pytest.mark.parametrize(
    ("melds", "move", "outcome"),
    [
        (OPEN, "meld K: KS KH KD", [3, 3]),
        (OPEN, "meld K: KS KH 2C", [3, 3]),
        (OPEN, "meld K: KS KH 2C JK", [3, 4]),
        (OPEN, "meld 9: 2C 2D JK", [6]),
        (OPEN, "meld 9: 9C / K: KS KH KD", [4, 3]),
        (OPEN, "meld K: KS KH", "melds"),
        (OPEN, "meld K: KS 2C JK", "melds"),
        (OPEN, "meld K: KS KH 9C", "melds"),
        (OPEN, "meld K: KS KS KS", "melds"),
        (OPEN, "meld 3: 3S 3S 3C", "melds"),
        (OPEN, "meld 2: 2C 2D JK", "melds"),
        (OPEN, "meld 9:", "melds"),
        (OPEN, "meld 9: 9C / K: KS KH", "melds"),
        ("9S 9H 2S 2H", "meld 9: JK / 9: 9C", "melds"),
        ("9S 9H 2S 2H", "meld 9: 9C / 9: JK", [6]),
        ("KS KS KH KH KD KD", "meld K: KS", [7]),
        ("KS KS KH KH KD KD", "meld K: KS KH", "books"),
        ("KS KS KH KH KD KD", "meld K: KS / K: KH KD KC", [7, 3]),
        ("KS KS KH KH KD KD KC", "meld K: KS", "books"),
        ("KS KS KH KH KD KD KC", "meld K: KS KH KD", [7, 3]),
        ("KS KS KH", "meld K: KS KH KD", [6]),
    ],
)
def test_melds_and_books(melds, move, outcome):
    state = position("KS KH KD KC 9C 2C 2D JK 3S 3S 3C", melds)
    assert (refused(state, move) if isinstance(outcome, str) else sizes(play(state, move))) == outcome


def test_one_wild_makes_a_book_dirty():
    state = position("KS 2C 4C", "KS KS KH KH KD KD")
    assert [books(play(state, f"meld K: {card}").melds[0]) for card in ("KS", "2C")] == [(1, 0), (0, 1)]


def test_the_opening_is_one_move_of_card_points_and_serves_the_partner():
    state = position("KS KH KD QS QH QD 5S 5S 5H 5H 5D 5D 5C")
    assert refused(state, "meld K: KS KH KD") == "opening"
    assert refused(state, "meld 5: 5S 5S 5H 5H 5D 5D 5C") == "opening"
    state.stock = cards("4C 4D 6H 6S 6S KC 4H")
    state = play(state, "meld K: KS KH KD / Q: QS QH QD; discard 5S; draw; discard 4C; draw")
    assert sizes(play(state, "meld 6: 6C 6D 6H")) == [3, 3, 3]


def test_the_order_of_a_turn():
    drawing, melding = position("KS KH KD 4C", OPEN, pile="KC"), position("KS KH KD 4C", OPEN)
    assert refused(drawing, "meld K: KS KH KD") == refused(drawing, "discard 4C") == "turn"
    assert refused(melding, "draw") == refused(melding, "take K: KS KH") == "turn"
    assert refused(melding, "discard AS") == "turn"


def test_a_take_melds_the_top_card_and_brings_the_rest():
    state = play(position("KS KH 4C", OPEN, pile="8C 2D 3S KD"), "take K: KS KH")
    assert (sizes(state), state.hands[0], state.pile) == ([3, 3], cards("2D 3S 4C 8C"), ())
    assert not state.view(None).frozen


@pytest.mark.parametrize(
    ("melds", "pile", "move", "outcome"),
    [
        (OPEN, "KD", "take K: KS", "pile"),
        (OPEN, "KD", "take K: KS 2C", "pile"),
        (OPEN, "9C", "take 9:", "pile"),
        (OPEN, "KD", "take A: AS AH / K: KS KH", "pile"),
        (OPEN, "KD 3S", "take 3: 3S 3C", "pile"),
        (OPEN, "KD 2D", "take 2: 2C 2H", "pile"),
        (OPEN, "KD JK", "take J: JS JH", "pile"),
        (OPEN, "2D KD", "take K: KS KH", [3, 3]),
        (OPEN, "KD", "take K: KS KH KC 2C", [3, 5]),
        (OPEN, "KC KD", "take K: KS KH KC KC", "melds"),
        ("KS KS KH KH KD", "KD", "take K: KS KH", [8]),
        ("KS KS KH KH KD 2S", "KD", "take K: KS KH", [9]),
        ("KS KS KH KH KD", "KD", "take K: KS KH KC", "books"),
        ("KS KS KH KH KD KD KC", "KD", "take K: KS KH", [7, 3]),
        ("", "AD", "take A: AS AH", [3]),
        ("", "AD AD KD", "take K: KS KH", "opening"),
        ("", "KD", "take K: KS KH / A: AS AH 2C", [3, 3]),
    ],
)
def test_taking_the_pile(melds, pile, move, outcome):
    state = position("KS KH KC AS AH JS JH 2C 2H 3S 3C", melds, pile)
    assert (refused(state, move) if isinstance(outcome, str) else sizes(play(state, move))) == outcome


def test_an_empty_pile_cannot_be_taken():
    assert refused(deal(start(GAME, 4), ["AS AH"]), "take A: AS AH") == "pile"


def test_a_discarded_wild_shows_as_a_freeze():
    assert play(position("2C 4C"), "discard 2C; draw; discard 6C").view(None).frozen


def test_after_a_take_only_an_empty_hand_picks_up_the_foot():
    assert play(position("KS KH", OPEN, pile="KD"), "take K: KS KH").in_foot[0]
    assert not play(position("KS KH", OPEN, pile="8C KD"), "take K: KS KH").in_foot[0]


def test_melding_the_last_card_brings_the_foot_at_once():
    state = play(position("9C", OPEN, foot="5C 5D 3H"), "meld 9: 9C")
    assert (state.turn, state.phase, state.hands[0]) == (0, "play", cards("4C 5C 5D"))
    assert state.red_threes[0] == ("3H",)


def test_discarding_the_last_card_brings_the_foot_as_the_next_turn_begins():
    state = play(position("9C", players=2), "discard 9C; draw")
    assert not state.in_foot[0]
    state = play(state, "discard 6C")
    assert (state.in_foot[0], state.phase, state.hands[0]) == (True, "draw", cards("5C 5D 5H"))


@pytest.mark.parametrize("players", TABLES)
def test_going_out_needs_only_ones_own_team_in_their_foot(players):
    team = start(GAME, players).teams[0]
    state = position("9C 4C", f"{BOOKS} / {OPEN}", in_foot=team, players=players)
    state = play(state, "meld 9: 9C; discard 4C")
    partners_cards = 10 * (len(team) - 1)
    assert {state.scores[seat] for seat in team} == {500 + 600 + (140 + 80 + 80 + 40) + 100 - partners_cards}
    assert state.scores[1] == -25 * len(team)


@pytest.mark.parametrize(
    ("melds", "in_foot"),
    [
        (DIRTY, (0, 2)),
        (f"{CLEAN} / KS KS KS KH KH KH KD / QS QS QS QH QH QH 2C", (0, 2)),
        (BOOKS, (0, 1, 3)),
    ],
)
def test_two_cards_must_be_kept_while_the_team_may_not_go_out(melds, in_foot):
    assert refused(position("9C 4C", f"{melds} / {OPEN}", in_foot=in_foot), "meld 9: 9C") == "going-out"
    assert refused(position("9C 9C 4C", melds, "9S", in_foot=in_foot), "take 9: 9C 9C") == "going-out"
    assert play(position("9C 9C 4C", melds, "8C 9S", in_foot=in_foot), "take 9: 9C 9C").phase == "play"


def test_the_last_card_of_a_foot_is_never_melded():
    assert refused(position("9C 9C", f"{BOOKS} / {OPEN}", in_foot=(0, 2)), "meld 9: 9C 9C") == "going-out"
    assert refused(position("9C 9C", BOOKS, "9S", in_foot=(0, 2)), "take 9: 9C 9C") == "going-out"


def test_a_book_made_by_the_move_itself_counts_for_going_out():
    state = position("AS 4C", f"{DIRTY} / {CLEAN[3:]}", in_foot=(0, 2))
    assert play(state, "meld A: AS; discard 4C").rounds[0][0].tally.went_out


def test_the_round_ends_when_a_turn_would_begin_with_no_stock():
    state = play(position("KS", pile="9C", stock="4C 4D"), "draw")
    assert not state.rounds
    assert play(state, "discard KS").scores == (-10 - 15 - 25, -50) * 2


def test_the_round_ends_in_mid_draw_and_the_card_drawn_counts():
    assert play(position("KS", pile="9C", stock="JK", players=2), "draw").scores == (-75, -25)
    assert play(position("KS", pile="9C", stock="JK 3H", players=2), "draw").scores == (-575, -25)


def waiting_for_the_foot(stock, **options):
    """Seat 0 has discarded its Hand, and seat 1 has drawn and discarded a 6."""
    state = position("9C", OPEN, stock=f"4C 4D {stock}", foot="6S 6H 3H", players=2, **options)
    return play(state, "discard 9C; draw; discard 6C")


def test_the_stock_is_checked_before_a_waiting_foot_whose_red_three_still_costs():
    score = waiting_for_the_foot("").rounds[0][0]
    assert (score.tally.red_threes_caught, score.points) == (1, 30 - 10 - 500)


def test_a_loss_is_told_with_a_minus_sign():
    (told,) = [event.text for event in waiting_for_the_foot("").events if event.kind == "round"]
    assert " −480;" in told and "-" not in told


def test_the_pile_may_be_taken_after_a_foot_uses_the_last_card():
    state = waiting_for_the_foot("KS")
    assert sizes(play(state, "take 6: 6S 6H")) == [3, 3]
    assert play(state, "draw").rounds


def test_the_highest_total_wins_and_a_tie_is_shared():
    assert play(position("KS 4C", stock="", minimums=[60]), "discard KS").winners == (0, 2)
    assert play(position("KS QS", stock="", minimums=[60]), "discard KS").winners == (0, 1, 2, 3)


def test_options_for_the_table():
    state = deal(start(GAME, 4, decks=6, hand_size=13, foot_size=9))
    assert (len(state.hands[0]), len(state.feet[0]), len(state.stock)) == (13, 9, 324 - 88)
    assert start(GAME, 6, six_as_pairs=True).teams == ((0, 3), (1, 4), (2, 5))
    assert sizes(play(position("KS KH KD 4C", minimums=[30]), "meld K: KS KH KD")) == [3]


@pytest.mark.parametrize(
    ("change", "gain"),
    [
        ({"clean_bonus": 700}, 200),
        ({"dirty_bonus": 100}, -400),
        ({"going_out_bonus": 0}, -100),
        ({"red_three": 100}, 600),
        ({"red_three_only_if_caught": True}, 500),
    ],
)
def test_options_for_the_score(change, gain):
    def score(**options):
        state = position("4C", BOOKS, in_foot=(0, 2), **options)
        state.red_threes = (("3H",), ())
        return play(state, "discard 4C").scores[0]

    assert score(**change) - score() == gain


def test_a_red_three_caught_in_a_foot_always_counts_against():
    assert waiting_for_the_foot("", red_three=100).scores[0] == 20 - 100
    assert waiting_for_the_foot("", red_three_only_if_caught=True).scores[0] == 20 - 500


@pytest.mark.parametrize(
    ("change", "melds", "pile", "move", "after"),
    [
        ({"take_with_wild": True}, OPEN, "KD", "take K: KS 2C", [3, 3]),
        ({"take_onto_meld": True}, OPEN, "9C", "take 9:", [4]),
        ({"add_to_books": True}, CLEAN, "", "meld A: AS", [8]),
        ({"add_to_books": True}, CLEAN[3:], "", "meld A: AS AH", [8]),
        ({"clean_books": 0}, DIRTY, "", "meld A: AS AH 2C", [7, 7, 3]),
        ({"dirty_books": 0}, CLEAN, "", "meld A: AS AH 2C", [7, 3]),
    ],
)
def test_an_option_allows_a_move(change, melds, pile, move, after):
    assert refused(position("KS AS AH 2C", melds, pile, in_foot=(0, 2)), move)
    assert sizes(play(position("KS AS AH 2C", melds, pile, in_foot=(0, 2), **change), move)) == after


def test_a_frozen_pile_needs_two_naturals_whatever_the_options():
    state = position("9C 2C 4C 4D", OPEN, "JK 9S", take_with_wild=True, take_onto_meld=True)
    assert refused(state, "take 9: 9C 2C") == refused(state, "take 9:") == "pile"


def test_a_book_never_takes_a_wild():
    assert refused(position("2C 4C", CLEAN, add_to_books=True), "meld A: 2C") == "books"


def test_the_whole_table_may_have_to_be_in_their_foot():
    melds = f"{BOOKS} / {OPEN}"
    assert refused(position("9C 4C", melds, in_foot=(0, 1, 2), in_their_foot="table"), "meld 9: 9C")
    assert play(
        position("9C 4C", melds, in_foot=range(4), in_their_foot="table"), "meld 9: 9C; discard 4C"
    ).rounds


def test_the_top_seven_leave_the_rest_lying_and_frozen_by_its_wild():
    state = position("KS KH", OPEN, "JK 8C 4C 4D 5C 5D 6C 6D KD", pile_taken="top_seven")
    state = play(state, "take K: KS KH")
    assert (state.pile, len(state.hands[0]), state.view(None).frozen) == (cards("JK 8C"), 6, True)


def test_a_turned_wild_or_red_three_goes_under_the_stock():
    state = deal(start(GAME, 4, turned_card=True), stock="JK 3H 3S KC")
    assert (state.pile, state.stock[0], state.stock[-2:]) == (("3S",), "KC", cards("JK 3H"))


def test_a_reshuffle_is_a_move_and_the_draw_goes_on():
    state = play(position("KS", pile="8C 2D 9C", stock="JK", reshuffle=True), "draw")
    assert refused(state, "discard KS") == "turn"
    assert refused(state, "shuffle 8C 9C") == "stock"
    state = play(state, "shuffle 2D 8C")
    assert (state.hands[0], state.stock, state.pile) == (cards("2D KS JK"), ("8C",), ("9C",))


def test_the_round_ends_when_there_is_nothing_to_reshuffle():
    assert play(position("KS", pile="9C", stock="JK", reshuffle=True), "draw").rounds


@pytest.mark.parametrize(
    ("hand", "melds", "pile", "options", "take_with"),
    [
        ("KS KH KD 2C", "", "KC", {}, ("KS", "KH")),
        ("KS 2C", "", "KC", {}, None),
        ("KS 2C", "", "KC", {"take_with_wild": True}, ("KS", "2C")),
        ("KS 2C", "", "2D KC", {"take_with_wild": True}, None),
        ("KS 2C", "KD KD KD", "KC", {"take_onto_meld": True, "take_with_wild": True}, ()),
        ("KS 4C", "KD KD KD", "2D KC", {"take_onto_meld": True}, None),
        ("JS JK", "", "JC", {}, None),
        ("3S 3C", "", "3S", {}, None),
        ("2S 2C", "", "2S", {}, None),
    ],
)
def test_the_view_names_the_cards_that_take_the_pile(hand, melds, pile, options, take_with):
    state = position(hand, melds, pile, minimums=[30], **options)
    assert state.view(0).take_with == take_with
    assert state.view(0).pile_blocked == (pile[-2] in "23")


@pytest.mark.parametrize(
    ("in_foot", "who", "feet_needed"),
    [((0,), "team", (1, 2)), ((0, 2), "team", (0, 2)), ((0, 2), "table", (2, 2))],
)
def test_the_view_says_who_may_go_out(in_foot, who, feet_needed):
    state = position("4C 4D 4H 5S 6S", BOOKS, in_foot=in_foot, in_their_foot=who)
    view = play(state, "meld 4: 4C 4D 4H").view(None)
    assert (view.feet_needed, view.may_go_out) == (feet_needed, (feet_needed[0] == 0, False))


def test_random_players_reach_the_rarer_parts_of_the_game():
    rules = short_rules("hand-and-foot", {"reshuffle": True, "turned_card": True})
    steps = (step for seed in range(6) for step in random_game(rules, 2, seed))
    kinds = {event.kind for step in steps for event in step.after.events}
    assert kinds >= {"take", "book", "foot", "out", "shuffle", "red-three", "turn-up"}
