import ast
import re
from pathlib import Path
from random import Random

import pytest

import gamenight.games
from gamenight.bots import bots_for
from gamenight.games import GAMES
from gamenight.games.errors import Refused
from gamenight.rulebook import DOCUMENTS, rulebook_for, table_sizes, write_document
from gamenight.rulebook.markdown import as_markdown
from gamenight.rulebook.option_words import options_of
from tests.support.longest_rules import LONGEST_RULES
from tests.support.option_sweep import (
    NO_SINGLES,
    NO_SIX_DICE,
    NO_TRIPLES,
    SINGLE_CHANGES,
    SIX_DICE_ONLY,
    mixed_changes,
)

ODD_FARKLES = [
    SIX_DICE_ONLY | {"must_roll_hot_dice": False},
    NO_SINGLES | NO_TRIPLES | NO_SIX_DICE,
    NO_TRIPLES | NO_SIX_DICE | {"one": 0, "of_a_kind": "doubled"},
]
RULE_SETS = [
    *((game.key, {"preset": preset}) for game in GAMES.values() for preset in game.presets),
    *SINGLE_CHANGES,
    *((game, mixed_changes(game, Random(seed))) for game in GAMES for seed in range(8)),
    *((game, changes) for game, changes, _ in LONGEST_RULES),
    *(("farkle", changes) for changes in ODD_FARKLES),
]


def text(game, kind="full", players=None, **changes):
    return as_markdown(write_document(GAMES[game].rules(changes), "Ours", kind, players))


def rules_named_by_refusals(game):
    root = Path(gamenight.games.__file__).parent
    shared = [file for file in root.glob("*.py") if game.hides_cards or file.name != "notation.py"]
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


@pytest.mark.parametrize("kind", ["full", "summary"])
@pytest.mark.parametrize(("game", "change"), SINGLE_CHANGES, ids=str)
def test_every_option_changes_what_is_written(game, change, kind):
    assert text(game, kind, 6, **change) != text(game, kind, 6)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_editor_has_a_place_for_every_option(game):
    grouped = [name for names in rulebook_for(game).option_groups.values() for name in names]
    assert sorted(grouped) == sorted(options_of(game))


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
        bullet.option for bullet in write_document(GAMES[game].rules(), "").bullets if bullet.is_reading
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
        ("farkle", {"four_of_a_kind": 2_000}, "banks 2,050"),
        ("farkle", {"must_roll_hot_dice": False}, "Banking on hot dice leaves no dice over"),
        ("bid", {"bonus": 5, "missed_trick_points": 1}, "| Bid 3, took 3 | 8 |"),
        ("bid", {"missed_trick_points": 2}, "| Bid 3, took 4 | 8 |"),
        ("bid", {"max_cards": 13}, "played without trump"),
        ("hand-and-foot", {"clean_bonus": 700}, "the 9s bring 770 and the queens 420"),
        ("hand-and-foot", {"minimums": [100]}, "90, which is not enough"),
        ("hand-and-foot", {"red_three": 100}, "| The round’s score | 1,475 |"),
        ("hand-and-foot", {"turned_card": True}, "put it under the stock"),
    ],
)
def test_examples_and_tables_follow_the_options(game, changes, says):
    assert says in text(game, **changes)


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
