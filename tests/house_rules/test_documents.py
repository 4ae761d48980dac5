import ast
import re
from pathlib import Path
from random import Random

import pytest

import gamenight.games
from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES, bots_for, rulebook_for
from gamenight.games.farkle.rulebook.examples import stakes
from gamenight.games.farkle.rules.scoring import is_free_roll, keeps, worth
from gamenight.house_rules.documents import (
    BOOK_DOCUMENTS,
    DOCUMENTS,
    headings_of,
    table_sizes,
    write_document,
)
from gamenight.house_rules.markdown import as_markdown
from gamenight.house_rules.option_words import options_of
from gamenight.house_rules.readings import points_to_settle
from tests.games.farkle.support import NO_SINGLES, NO_SIX_DICE, NO_TRIPLES, SIX_DICE_ONLY
from tests.support.longest_rules import LONGEST_RULES
from tests.support.option_sweep import SINGLE_CHANGES, mixed_changes

ODD_FARKLES = [
    SIX_DICE_ONLY | {"must_roll_hot_dice": False},
    NO_SINGLES | NO_TRIPLES | NO_SIX_DICE,
    NO_TRIPLES | NO_SIX_DICE | {"one": 0, "of_a_kind": "doubled"},
]
RULE_SETS = [
    *((game.key, {"preset": preset}) for game in GAMES.values() for preset in game.presets),
    *((key, way.spec) for key, game in GAMES.items() for way in rulebook_for(game).starting_points.values()),
    *SINGLE_CHANGES,
    *((game, mixed_changes(game, Random(seed))) for game in GAMES for seed in range(8)),
    *((game, changes) for game, changes, _ in LONGEST_RULES),
    *(("farkle", changes) for changes in ODD_FARKLES),
]


def text(game, kind="full", players=None, **changes):
    return as_markdown(write_document(GAMES[game].rules(changes), "Ours", kind, players))


def rules_named_by_refusals(game):
    root = Path(gamenight.games.__file__).parent
    shared = [file for file in root.glob("../engine/*.py") if game.hides_cards or file.name != "notation.py"]
    names = set()
    for file in (*shared, *(root / game.folder).rglob("*.py")):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in (
                "IllegalMove",
                "DoubtfulEntry",
                "Refused",
            ):
                names.update(map(ast.literal_eval, [*node.args[1:], *(word.value for word in node.keywords)]))
    return names


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_rule_that_a_refusal_names_has_a_section_whatever_the_options(game):
    named = rules_named_by_refusals(game)
    assert {"table", "scoring"} < named
    for key, changes in RULE_SETS:
        if key == game.key:
            sections = [section.rule for section in write_document(game.rules(changes), "Ours").sections]
            assert named <= set(sections) and len(set(sections)) == len(sections)


def test_every_document_can_be_written_for_any_options_at_any_table():
    for game, changes in RULE_SETS:
        rules = GAMES[game].rules(changes)
        for document in (
            write_document(rules, "Ours", kind, size) for kind in DOCUMENTS for size in table_sizes(rules)
        ):
            assert all(section.blocks for section in document.sections)
            assert all(bullet.text.endswith(".") for bullet in document.bullets)
            assert {bullet.option for bullet in document.bullets} <= {None, *options_of(rules.game)}
            assert not re.search(r"None|[{}]|``|\b1 (cards|rounds|dice|points)\b", as_markdown(document))


def parts(game, changes, kind):
    return write_document(GAMES[game].rules(changes), "Ours", kind, 6).sections


@pytest.mark.parametrize(("game", "change"), SINGLE_CHANGES, ids=str)
def test_every_option_changes_the_full_rules_the_summary_and_the_reference(game, change):
    without = dict(list(change.items())[:-1])  # any option before the last is only there to allow it

    def words(sections):
        # A change alone takes a reading's mark away, which must not pass for stating it.
        return re.sub(r"is_marked=\w+, option=[^)]+", "", repr(sections))

    for kind in BOOK_DOCUMENTS:
        assert words(parts(game, change, kind)) != words(parts(game, without, kind)), kind


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_editor_leads_with_a_few_options_and_has_a_place_for_every_one(game):
    rulebook = rulebook_for(game)
    folded = [name for names in rulebook.option_groups.values() for name in names]
    assert sorted([*rulebook.leading_options, *folded]) == sorted(options_of(game))
    assert len(rulebook.leading_options) <= 6


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_meaning_quotes_only_labels_that_the_editor_shows(game):
    options = options_of(game).values()
    labels = {label for option in options for label in (option.title, *option.choices.values())}
    assert {quote for option in options for quote in re.findall("“(.*?)”", option.meaning)} <= labels


def test_no_option_takes_away_a_heading_that_a_note_could_be_under():
    for game, changes in RULE_SETS:
        documents = [write_document(GAMES[game].rules(changes), "", kind) for kind in BOOK_DOCUMENTS]
        headings = [section.heading for document in documents for section in document.sections]
        assert ["introduction", *headings, "full.variants", "full.fine-print"] == list(
            headings_of(GAMES[game])
        )


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_open_with_the_familys_headings(game):
    titles = [section.title for section in parts(game, {}, "full")]
    assert titles[:2] == ["Objective", "What you need"]


@pytest.mark.parametrize("kind", ["full", "summary"])
def test_hand_and_foot_is_in_the_familys_words(kind):
    written = text("hand-and-foot", kind)
    assert all(words in written for words in ("five or six decks", "you may not ask your partner", "freezes"))
    assert "partner" not in text("hand-and-foot", kind, 3)


def test_an_exception_stands_under_the_rule_that_it_qualifies():
    assert re.search("A finished book is closed.*\n  - .*a book of eight or nine", text("hand-and-foot"))
    assert re.search("You never hold a red 3.*\n  - .*another red 3", text("hand-and-foot"))


def test_only_the_tables_say_what_four_to_six_of_a_kind_are_worth():
    """They come from the scoring code, where a sentence would miss that four 1s can be worth more."""
    for changes in (changes for game, changes in RULE_SETS if game == "farkle"):
        rules = GAMES["farkle"].rules(changes)
        for kind in BOOK_DOCUMENTS:
            written = text("farkle", kind, **changes)
            assert not re.search(r"^ *- .*of a kind.*(\d|times|double)", written, re.MULTILINE)
            stated = re.findall(r"^\| (\d)s \| (\S+)", written, re.MULTILINE) or [
                (face, points)
                for points in re.findall(r"^\| Four of a kind[^|]*\| (\S+)", written, re.MULTILINE)
                for face in "123456"
            ]
            assert all(
                points.replace(",", "").replace("none", "0") == str(worth(rules.options, [int(face)] * 4))
                for face, points in stated
            )
            assert stated or not worth(rules.options, [1] * 4)


def test_the_example_of_high_stakes_adds_up_under_any_options():
    shown = 0
    for changes in (changes for game, changes in RULE_SETS if game == "farkle"):
        options = GAMES["farkle"].rules(changes).options
        if examples := stakes(options):
            kept, roll, farkle = (example.pictures[0].dice for example in examples)
            banked, gain = worth(options, kept), max(keeps(options, roll).values())
            assert len(kept) + len(roll) == 6 and len(farkle) == len(roll)
            assert not keeps(options, farkle) and not is_free_roll(options, farkle)
            assert f" {banked + gain:,}" in examples[1].text
            assert all(f"Ann still has her {banked:,}." in example.text for example in examples[1:])
            shown += 1
    assert shown > 30


def test_every_way_of_every_reading_can_be_chosen_and_is_then_what_the_rules_say():
    for game, changes in RULE_SETS[:4] + RULE_SETS[-20:]:
        for point in points_to_settle(GAMES[game].rules(changes), ()).values():
            assert len({way.text for way in point.ways.values()}) == len(point.ways)
            for way in point.ways.values():
                assert way.text in as_markdown(write_document(way.rules, ""))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_presets_readings_are_all_marked_until_agreed(game):
    points = points_to_settle(game.rules(), ())
    assert list(points) == list(rulebook_for(game).readings)
    assert all(len(point.ways) > 1 for point in points.values() if point.option)
    assert write_document(game.rules(), "").marks == len(points)
    assert "◇" not in as_markdown(write_document(game.rules(), "", agreed=points))


def test_changing_a_readings_option_takes_only_its_mark():
    points = points_to_settle(GAMES["hand-and-foot"].rules({"reshuffle": True}), ())
    assert [key for key, point in points.items() if point.is_settled] == ["stock"]


def test_a_note_is_not_read_as_markdown():
    notes = {"full.deal": "# <b>[a](b)\n\n1. *x*\n---", "introduction": "_Hi_"}
    written = as_markdown(write_document(GAMES["bid"].rules(), "", notes=notes))
    assert "> \\# \\<b\\>\\[a\\](b)\n>\n> 1\\. \\*x\\*\n>\n> \\---" in written and r"> \_Hi\_" in written


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_rulebook_links_to_a_strategy_card_only_if_the_bots_write_one(game):
    assert rulebook_for(game).has_strategy_card == (bots_for(game).strategy_card is not None)


@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if rulebook_for(game).questions], ids=lambda game: game.key
)
def test_a_questions_first_answer_is_the_presets_and_the_others_can_be_played(game):
    for preset, questions in rulebook_for(game).questions.items():
        for question in questions:
            changed = [game.rules({"preset": preset, question.option: value}) for value in question.choices]
            assert [bool(rules.changes()) for rules in changed] == [False] + [True] * (len(changed) - 1)


@pytest.mark.parametrize(
    ("game", "options"),
    {
        "farkle": {"three_ones", "kinds_as_pairs", "ties"},
        "bid": {"max_cards", "dealer_restriction"},
        "hand-and-foot": {"decks", "turned_card", "add_to_books", "pile_taken", "in_their_foot", "reshuffle"},
    }.items(),
)
def test_readings_name_the_option_that_changes_them(game, options):
    assert options <= {
        bullet.option for bullet in write_document(GAMES[game].rules(), "").bullets if bullet.is_marked
    }


@pytest.mark.parametrize(
    ("game", "changes", "says"),
    [
        ("farkle", {}, "`1 4 4 4`. That makes 500."),
        ("farkle", {"three_fours": 0, "one": 75}, "She keeps: `1`. That makes 75."),
        ("farkle", {"kinds_as_pairs": True}, "All six count as three pairs: 1,500."),
        ("farkle", {"preset": "standard"}, "| 1s | 2,000 | 3,000 | 4,000 |"),
        ("farkle", {"three_ones": 1_000}, "| 1s | 1,100 | 2,000 | 3,000 |"),
        ("farkle", {"five": 0}, "a pair of 2s, 3s, 4s, 5s or 6s"),
        ("farkle", {"four_of_a_kind": 2_000}, "banks 2,100"),
        ("farkle", {"must_roll_hot_dice": False}, "Banking on hot dice leaves no dice over"),
        ("bid", {"bonus": 5, "missed_trick_points": 1}, "| Bid 3, took 3 | 8 |"),
        ("bid", {"missed_trick_points": 2}, "| Bid 3, took 4 | 8 |"),
        ("bid", {"max_cards": 13}, "played without trump"),
        ("hand-and-foot", {"clean_bonus": 700}, "the 9s bring 770 and the queens 420"),
        ("hand-and-foot", {"minimums": [100]}, "90, which is not enough"),
        ("hand-and-foot", {"red_three": 100}, "| The round’s score | 1,475 |"),
        ("hand-and-foot", {"turned_card": True}, "put it under the stock"),
        ("farkle", {"full_house": 1_250}, "Five of them make a full house: 1,250."),
        ("farkle", {"full_house": 1_250}, "That is 1,250 and 50 more: 1,300"),
        ("farkle", {"short_straight": 750}, "| A short straight: `2 3 4 5 6` | 750 |"),
        ("farkle", {"minimum_every_turn": True}, "Every later bank must reach 500 too."),
        ("farkle", {"three_farkles": 1_000}, "1,000 comes off your total"),
        ("farkle", {}, "| A large straight: `1 2 3 4 5 6` | 1,500 |"),
        ("bid", {"start_low": True, "down_and_up": True}, "The round of 10 cards is played only once."),
        ("bid", {"start_low": True, "max_cards": 13}, "Dealing 13 each leaves no card to turn"),
        ("bid", {"start_low": True}, "8 each for six players"),
        ("bid", {"trump": "spades"}, "no hearts, and so may trump. The 2♠ takes the trick."),
        ("bid", {"trump": "rotating"}, "| 5 | 6\N{NO-BREAK SPACE}NT |"),
        ("bid", {"made_trick_points": 10}, "| Bid 3, took 3 | 40 |"),
        ("bid", {"miss_penalty": 5, "missed_trick_points": 1}, "| Bid 3, took 2 | −3 |"),
        ("hand-and-foot", {"wild_book": 1_500}, "and the wilds 1,700"),
        ("hand-and-foot", {"wild_book": 1_500, "wild_books": 1}, "2 dirty books and 1 wild book."),
        ("hand-and-foot", {"sevens_book": 2_000}, "the 7s 2,035"),
        ("hand-and-foot", {"most_wilds": 1}, "the queens 410"),
        ("hand-and-foot", {"black_three": 100}, "| 1 black 3 | −100 |"),
        ("hand-and-foot", {"draw": 3}, "draw three cards from the stock"),
        ("hand-and-foot", {"teams": 3}, "With 6 players, there are 3 teams of 2."),
        ("hand-and-foot", {"teams": 2, "players": 5}, "there are 2 teams, of 3 and 2. Count off"),
        ("hand-and-foot", {"players": 7}, "With 7 players, everyone plays alone."),
        ("hand-and-foot", {"players": 8}, "4 teams of 2. Partners sit opposite"),
    ],
)
def test_examples_and_tables_follow_the_options(game, changes, says):
    assert says in text(game, **changes)


@pytest.mark.parametrize(
    ("game", "changes", "untrue"),
    [
        ("farkle", {"three_farkles": 500}, "earlier turns is safe"),
        ("farkle", {"minimum_every_turn": True}, "any amount"),
        ("bid", {"trump": "spades", "max_cards": 13}, "without trump\\.|[Tt]urned for trump|turn over"),
        ("hand-and-foot", {"wild_book": 1_000}, "cannot make a meld"),
        ("hand-and-foot", {"out_without_discard": True}, "never a meld|must be a discard|by discarding"),
        ("hand-and-foot", {"draw": 1}, "[Dd]raw two"),
        ("hand-and-foot", {"teams": 2}, "play alone"),
    ],
)
def test_an_option_takes_away_what_it_makes_untrue(game, changes, untrue):
    assert re.search(untrue, "".join(text(game, kind) for kind in DOCUMENTS))
    assert not re.search(untrue, "".join(text(game, kind, **changes) for kind in DOCUMENTS))


def test_a_combination_that_does_not_score_is_not_listed():
    assert "straight" in text("farkle", "reference")
    assert "straight" not in text("farkle", "reference", straight=0)


@pytest.mark.parametrize(("players", "most"), [(3, 10), (6, 8), (7, 7), (8, 6)])
def test_bids_reference_has_the_deals_for_the_table(players, most):
    deals = re.findall(r"^\| \d+ \| (\d+) \|$", text("bid", "reference", players), re.MULTILINE)
    assert list(map(int, deals)) == list(range(most, 0, -1))


def test_the_usual_table_gives_way_to_one_that_can_be_dealt():
    assert "for 2 players" in text("bid", max_cards=26)
    with pytest.raises(Refused, match="The most is 13"):
        text("bid", players=4, max_cards=26)


def test_a_name_is_not_read_as_markdown():
    assert r"**\<b\>\*Ours\***" in as_markdown(write_document(GAMES["bid"].rules(), "<b>*Ours*"))
