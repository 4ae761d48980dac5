"""Rule sets as people type them into the editor, and as files."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight.engine.errors import Refused
from gamenight.engine.registry import GAMES
from gamenight.house_rules.documents import DOCUMENTS, headings_of, write_document
from gamenight.house_rules.option_words import as_typed, options_of, read_typed
from gamenight.house_rules.rule_file import RuleFile, read_rule_file, write_rule_file
from tests.support.option_sweep import SINGLE_CHANGES
from tests.support.shares import assert_mixed

OPTIONS = {name: option for game in GAMES.values() for name, option in options_of(game).items()}
FILE = write_rule_file(RuleFile("Mémé’s way", GAMES["farkle"].rules({"target": 5_000})))


def with_fields(**fields):
    return json.dumps(json.loads(FILE) | fields)


def test_every_option_comes_back_from_a_form_and_from_a_file():
    for game, change in SINGLE_CHANGES:
        rules = GAMES[game].rules(change)
        assert read_typed(rules.game, rules.preset, as_typed(rules)) == rules
        assert read_rule_file(write_rule_file(file := RuleFile("🎲 Ours", rules)).encode()) == file


@pytest.mark.parametrize(
    ("option", "typed", "value"),
    [
        ("target", " 5,000 ", 5_000),
        ("target", "10\u202f000", 10_000),
        ("target", "５０００", 5_000),
        ("red_three", "−300", -300),
        ("red_three", "+100", 100),
        ("decks", " ", None),
        ("minimums", "50,90,120", [50, 90, 120]),
        ("minimums", "50 / 90; 120 150,", [50, 90, 120, 150]),
    ],
)
def test_numbers_as_people_type_them(option, typed, value):
    assert OPTIONS[option].read(typed) == value


@pytest.mark.parametrize(
    ("option", "typed", "cause"),
    [
        ("target", "5.000", "Target: give a whole number from 50 to 100,000, not “5.000”"),
        ("target", "50,00", "whole number"),
        ("target", "", "whole number"),
        ("target", "9" * 5_000, "whole number"),
        ("red_three", "-2000", "from −1,000 to 1,000"),
        ("minimums", "60 " * 11, "1 to 10 numbers"),
        ("minimums", "60-90", "with commas between"),
        ("ties", "last", "choose “Whoever reached that total first” or"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_by_its_title(option, typed, cause):
    with pytest.raises(Refused, match=cause) as refusal:
        OPTIONS[option].read(typed)
    assert refusal.value.rule == option


def test_a_file_with_only_options_is_as_the_first_release_wrote_it():
    released = {
        "format": 1,
        "game": "farkle",
        "name": "Mémé’s way",
        "rules": {"preset": "house", "target": 5000},
    }
    assert json.dumps(released, indent=2, ensure_ascii=False) + "\n" == FILE


def test_the_most_text_that_a_family_can_write_fits_in_a_file():
    game = GAMES["hand-and-foot"]
    notes = dict.fromkeys(list(headings_of(game))[:10], "🎲" * 2_000)
    cover = {"family": "🎲" * 80, "title": "🎲" * 80, "introduction": "🎲" * 2_000}
    file = RuleFile("Ours", game.rules(), notes, frozenset({"stock", "pile"}), cover)
    assert read_rule_file(write_rule_file(file).encode()) == file


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_again_on_windows(encoding):
    file = read_rule_file(FILE.replace("\n", "\r\n").encode(encoding))
    assert (file.name, file.rules.changes()) == ("Mémé’s way", {"target": 5_000})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" ", "empty"),
        (b" " * 200_001, "The limit is 200 KB"),
        (FILE.encode("cp1252"), "UTF-8"),
        (FILE.replace("5000", "5000,"), r"line \d, column"),
        (f"// From Ann\n{FILE}", "line 1, column 1, at “// From Ann”"),
        (b"[" * 19_000, "too deep"),
        (b"9" * 19_000, "too long"),
        (f"[{FILE}]", "one JSON object"),
        ('{"game": "bid", "players": [], "moves": []}', "record of a game"),
        (FILE.replace('"format": 1', '"format": 2'), "reads format 1"),
        (FILE.replace('"format": 1', '"minimum": 0'), "no “minimum” here"),
        (FILE.replace('"preset": "house"', '"target": 50'), "“target” more than once"),
        (FILE.replace("farkle", "chess"), "no game called “chess”"),
        (FILE.replace("target", "goal"), "no option “goal”"),
        (FILE.replace("5000", "5"), "target"),
        (with_fields(notes={"full.melds": "a"}), "Farkle has no heading “full.melds”"),
        (with_fields(notes={"full.turn": "a" * 2_001}), "2,000 characters long at most, and this has 2,001"),
        (with_fields(notes={"full.turn": "a\0"}), "control characters"),
        (with_fields(notes={"full.turn": "\ud800"}), "control characters"),
        (with_fields(notes={"full.turn": 1}), "notes.full.turn"),
        (with_fields(notes=dict.fromkeys(headings_of(GAMES["farkle"]), "a" * 2_000)), "20,000 characters"),
        (with_fields(agreed=["stock"]), "no reading “stock”"),
        (with_fields(cover={"author": "Ann"}), "cover has no “author”"),
        (with_fields(cover={"title": "a" * 81}), "title can be 80 characters"),
        (FILE.replace("Mémé’s way", ""), "cannot be empty"),
        (FILE.replace("Mémé’s way", r"\ud800"), "name"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read_rule_file(data if isinstance(data, bytes) else data.encode())


TEXT = st.text(st.characters(), max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 30) | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=2),
    max_leaves=4,
)


@st.composite
def rule_files(draw):
    game = draw(st.sampled_from(list(GAMES.values())))
    rules = draw(st.dictionaries(st.sampled_from(["preset", *options_of(game)]) | TEXT, VALUES, max_size=2))
    rules = draw(
        st.sampled_from([rules, *(change for key, change in SINGLE_CHANGES[::5] if key == game.key)])
        | st.just(rules)
    )
    spoiled = draw(
        st.just({})
        | st.dictionaries(
            st.sampled_from(["format", "game", "name", "rules", "notes", "agreed", "cover"]) | TEXT,
            VALUES,
            max_size=1,
        )
    )
    return json.dumps({"game": game.key, "name": "Ours", "rules": rules} | spoiled).encode()


def test_any_file_is_read_or_refused_in_printable_words():
    accepted = []

    @settings(max_examples=200)
    @given(rule_files() | st.binary(max_size=20))
    def check(data):
        try:
            file = read_rule_file(data)
        except Refused as refusal:
            assert refusal.reason.encode()
            accepted.append(False)
        else:
            assert read_rule_file(write_rule_file(file).encode()) == file
            accepted.append(True)

    check()
    assert_mixed(accepted)


def test_any_options_that_the_editor_accepts_have_a_rulebook():
    accepted = []

    @given(st.sampled_from(list(GAMES.values())), st.data())
    def check(game, data):
        numbers = {
            name: st.sampled_from([option.least, option.least, option.most]).map(str)
            for name, option in options_of(game).items()
            if option.kind.startswith("number")
        }
        typed = as_typed(game.rules()) | data.draw(st.fixed_dictionaries({}, optional=numbers))
        try:
            rules = read_typed(game, game.rules().preset, typed)
        except Refused:
            accepted.append(False)
        else:
            assert all(write_document(rules, "Ours", kind).sections for kind in DOCUMENTS)
            accepted.append(True)

    check()
    assert_mixed(accepted, least=0.5)
