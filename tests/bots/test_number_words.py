import subprocess
import sys

from gamenight.engine.words import chance_pair_words, chance_words, percent, sampled_chance_words


def test_a_percent_is_only_rounded():
    assert [percent(share) for share in (0, 0.004, 0.5, 0.996)] == ["0%", "0%", "50%", "100%"]
    assert percent(0.5354, 1) == "53.5%"


def test_a_computed_chance_claims_no_false_certainty():
    words = [chance_words(chance) for chance in (0, 0.004, 0.5, 0.996, 1)]
    assert words == ["0%", "under 1%", "50%", "over 99%", "100%"]


def test_a_sampled_chance_never_claims_certainty():
    words = [sampled_chance_words(chance, "about ") for chance in (0, 0.007, 0.5, 0.992, 1)]
    assert words == ["under 1%", "under 1%", "about 50%", "over 99%", "over 99%"]


def test_close_chances_are_told_apart():
    assert chance_pair_words(0.612, 0.608) == ("61.2%", "60.8%")
    assert chance_pair_words(0.61, 0.54) == ("61%", "54%")


def test_importing_it_loads_no_numpy_and_no_games_bots():
    script = (
        "import sys, gamenight.engine.words; from gamenight.engine.registry import GAMES;"
        "heavy = {'numpy', 'numba', *(f'gamenight.games.{game.folder}.bots' for game in GAMES.values())};"
        "sys.exit(bool(heavy & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
