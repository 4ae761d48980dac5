"""A family keeps one sheet, mends it, and imports it again."""

import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from random import Random

import pytest

from gamenight.imports.cells import normalized
from gamenight.imports.stored import standing_imports
from gamenight.storage.database import Database
from gamenight.storage.files import FILE_NAME
from tests.support.past_games import listed, result, store, stored, upload, words
from tests.support.score_files import accept, case, fix, outcomes, read, submit, undo
from tests.support.serving import client_of, services_in

FIRST, SECOND = case("version-1.csv"), case("version-2.csv")
HEADINGS, *ROWS = FIRST.decode().splitlines()


def sheet(*rows):
    return "\n".join([HEADINGS, *rows])


def history(games):
    """Of results that were read or stored, in their order."""

    def seats(game):
        return sorted(
            (one.name, one.score, one.won) for one in getattr(game, "placings", None) or game.players
        )

    return [(game.played.date(), game.game, seats(game)) for game in games]


def test_a_new_version_is_shown_as_such_and_can_be_undone(client, database):
    accept(client, FIRST)
    preview = upload(client, SECOND)
    assert "new version of past. 2 the same 4 changed 1 new 0 gone" in words(preview)
    assert "Yes, rename Cal to Calvin" in words(preview)
    done = words(submit(client, preview, confirm=True))
    assert "Added 1 game, replaced 4 games, renamed 1 player." in done
    assert history(stored(database)) == history(read(SECOND))
    assert "Nothing new" in words(upload(client, SECOND))
    undo(client, 2)
    assert history(stored(database)) == history(read(FIRST))
    assert listed(database) == ["Ann", "Ben", "Cal", "Dot"]


def test_a_file_that_the_first_release_imported_is_known_too(client, database):
    store(database, *read(FIRST))
    upload(client, SECOND, confirm=True)
    assert history(stored(database)) == history(read(SECOND))


def test_among_the_first_release_s_other_files_a_likeness_may_be_chance(client, database):
    store(database, *read(FIRST), *(result({"Ann": score, "Ben": 2}, game="bid") for score in (1, 3, 4, 5)))
    longer = sheet(*ROWS, "2025-11-01,Bid,1,2,,")
    assert "field stored_7 (replace, skip, add)" in words(upload(client, longer, confirm=True))
    upload(client, longer, confirm=True, stored_7="add")
    assert len(stored(database)) == 11


def test_a_heading_that_changes_only_its_capitals_is_a_rename(client, database):
    accept(client, FIRST.replace(b"Cal", b"cal"))
    assert "Renamed 1 player" in words(accept(client, FIRST))
    assert history(stored(database)) == history(read(FIRST))
    assert "Nothing new" in words(upload(client, FIRST))
    undo(client, 2)
    assert listed(database) == ["Ann", "Ben", "cal", "Dot"]


@pytest.mark.parametrize(("answer", "other"), [("rename", "Calvin"), ("other", "Cal")])
def test_a_rename_of_someone_with_other_games_is_asked_about(client, database, answer, other):
    accept(client, FIRST)
    store(database, replace(result({"Cal": 1, "Zed": 2}), source="paper"))
    assert "in 1 other game too" in words(upload(client, SECOND, confirm=True))
    assert len(stored(database)) == 7
    upload(client, SECOND, confirm=True, rename_3=answer)
    assert outcomes(stored(database))[0] == f"{other} 1, Zed 2 won"
    assert history(stored(database))[1:] == history(read(SECOND))


@pytest.mark.parametrize("row", range(6))
def test_a_deleted_game_stays_deleted_and_a_fix_stays(client, database, row):
    accept(client, FIRST)
    games = stored(database)
    client.post(f"/history/game/{games[row].id}/delete")
    fix(client, games[row - 1], score=["1", "2", "3"], date="2025-11-01", winner="shared")
    for _ in range(2):
        upload(client, SECOND, confirm=True)
        *others, fixed = history(stored(database))
        assert others == [
            one for at, one in enumerate(history(read(SECOND))) if at not in (row, (row - 1) % 6)
        ]
        assert [score for _, score, _ in fixed[2]] == [1, 2, 3]


@pytest.mark.parametrize(
    ("rows", "answers", "left"),
    [
        (ROWS[1:], {}, 6),
        (ROWS[1:], {"gone": "remove"}, 5),
        (ROWS[1:], {"gone": "keep"}, 6),
        (ROWS[3:], {}, 6),
        (ROWS[3:], {"gone": "remove"}, 3),
        (ROWS[5:], {}, 6),
        ([*ROWS[1:], "2025-11-01,Farkle,1,2,,"], {}, 7),
    ],
)
def test_rows_that_are_gone_are_removed_only_by_an_answer(client, database, rows, answers, left):
    accept(client, FIRST)
    upload(client, sheet(*rows), confirm=True, **answers)
    assert len(stored(database)) == left


def test_a_row_that_is_gone_beside_other_corrections_is_the_only_question(client):
    accept(client, FIRST)
    shorter = b"\n".join(SECOND.splitlines()[:-2])
    assert "in the field gone (remove, keep)." in words(upload(client, shorter, confirm=True))


def test_a_row_that_is_put_back_comes_back(client, database):
    for text in (FIRST, sheet(*ROWS[1:]), FIRST):
        accept(client, text, gone="remove")
    assert history(stored(database)) == history(read(FIRST))
    for key in (2, 3):
        undo(client, key)
        assert history(stored(database)) == history(read(FIRST))


def test_an_older_copy_removes_nothing_unasked(client, database):
    for text in (sheet(*ROWS[:5]), FIRST):
        accept(client, text)
    assert "lacks 1 game that its last version had" in words(upload(client, sheet(*ROWS[:5]), confirm=True))
    assert len(stored(database)) == 6


def test_a_row_that_is_changed_past_knowing_is_asked_about(client, database):
    accept(client, FIRST)
    mended = sheet("2025-10-02,Farkle,10200,8500,6500,", *ROWS[1:])
    assert "field gone (remove, keep)" in words(upload(client, mended, confirm=True))
    accept(client, mended, gone="remove")
    assert history(stored(database)) == history(read(mended))


def test_a_deleted_game_stays_deleted_each_time_that_its_corrected_file_is_imported(client, database):
    accept(client, FIRST)
    client.post("/history/game/1/delete")
    for more in ([], ["2025-11-01,Bid,1,2,,"]):
        text = sheet("2025-01-01,Farkle,10200,8000,6500,", *ROWS[1:], *more)
        assert "You deleted it." in words(upload(client, text))
        accept(client, text)
    assert [one.played.month for one in stored(database)] == [10] * 5 + [11]


@pytest.mark.parametrize("by_hand", ["delete", "fix"])
def test_what_was_done_by_hand_outlasts_a_new_date_with_a_new_score(client, database, by_hand):
    accept(client, FIRST)
    if by_hand == "fix":
        fix(client, stored(database)[0], score=["1", "2", "3"], winner="shared")
    else:
        client.post("/history/game/1/delete")
    before = history(stored(database))
    for more in ([], ["2025-11-01,Bid,1,2,,"], ["2025-11-01,Bid,1,2,,"]):
        upload(client, sheet("2025-09-02,Farkle,10200,8500,6500,", *ROWS[1:], *more), confirm=True)
    assert history(stored(database)) == before + history(read(sheet("2025-11-01,Bid,1,2,,")))


@pytest.mark.parametrize(("answer", "left"), [("skip", 6), ("add", 7)])
def test_one_score_of_a_deleted_game_may_come_again_by_chance(client, database, answer, left):
    accept(client, sheet(*ROWS, "2025-11-01,Bid,40,30,,"))
    client.post("/history/game/7/delete")
    later = sheet(*ROWS, "2025-11-02,Bid,40,55,,")
    assert "field stored_7" in words(upload(client, later, confirm=True))
    upload(client, later, confirm=True, stored_7=answer)
    assert len(stored(database)) == left


def test_a_name_that_was_mended_is_free_and_can_be_changed_back(client, database):
    renamed = FIRST.decode().replace("Cal", "Eve")
    with_cal = renamed.replace("Dot", "Dot,Cal") + "2025-10-20,Farkle,100,200,700,,10200"
    for text in (FIRST, renamed, FIRST, renamed, with_cal):
        accept(client, text)
        assert history(stored(database)) == history(read(text))


@pytest.mark.parametrize(("answer", "left"), [("replace", 1), ("add", 2)])
def test_the_same_scores_on_another_date_are_too_little_to_go_by(client, database, answer, left):
    accept(client, sheet(ROWS[0]))
    moved = sheet(ROWS[0].replace("10-01", "11-01"))
    assert "field stored_1" in words(upload(client, moved, confirm=True))
    upload(client, moved, confirm=True, stored_1=answer)
    assert len(stored(database)) == left


def test_the_next_month_may_repeat_a_score_by_chance(client, database):
    accept(client, FIRST)
    upload(client, sheet(ROWS[0].replace("10-01", "11-01")), confirm=True)
    assert len(stored(database)) == 7


def test_another_game_of_that_night_may_share_a_score_by_chance(client, database):
    accept(client, sheet("2025-10-01,Bid,50,40,30,20"))
    other = sheet("2025-10-01,Bid,50,61,72,14")
    assert "field stored_1" in words(upload(client, other, confirm=True))
    upload(client, other, confirm=True, stored_1="add")
    assert len(stored(database)) == 2


def random_game(random, names):
    players = random.sample(names, random.randint(2, len(names)))
    day = date(2024, 3, 1) + timedelta(days=random.randrange(5))
    scores = {name: random.randrange(30, 60) for name in players}
    return {"day": day, "game": random.choice(["Bid", "Farkle"]), "scores": scores}


def correct(kind, games, names, random):
    game = random.choice(games)
    scores, name = game["scores"], random.choice(list(game["scores"]))
    other = random.choice([one for one in names if one != name])
    if kind == "heading":
        names[names.index(name)] = "Zoë"
        for one in games:
            one["scores"] = {"Zoë" if who == name else who: score for who, score in one["scores"].items()}
    elif kind == "date":
        game["day"] += timedelta(days=random.choice([-365, -1, 1, 2]))
    elif kind == "game":
        game["game"] = "Bid" if game["game"] == "Farkle" else "Farkle"
    elif kind == "score":
        scores[name] += random.choice([-9, 1, 20])
    elif kind == "column":
        moved = {name: scores.pop(other, None), other: scores.pop(name)}
        scores |= {who: score for who, score in moved.items() if score}
    elif kind == "player":
        scores[other] = 61
    elif kind == "no player" and len(scores) > 2:
        del scores[name]
    elif kind in ("no row", "order") and games[1:]:
        games.remove(game)
    if kind == "row" or (kind == "order" and game not in games):
        games.insert(random.randint(0, len(games)), game if kind == "order" else random_game(random, names))


def written(games, names, wide):
    if wide:
        rows = [[one["day"], one["game"], *(one["scores"].get(name, "") for name in names)] for one in games]
        return "\n".join(",".join(map(str, row)) for row in [["Date", "Game", *names], *rows])
    return "Date,Game,Game number,Player,Score\n" + "".join(
        f"{one['day']},{one['game']},{number},{name},{score}\n"
        for number, one in enumerate(games)
        for name, score in one["scores"].items()
    )


KINDS = ["heading", "date", "game", "score", "column", "player", "no player", "row", "no row", "order"]


@pytest.mark.parametrize(
    "seeds", [range(6), pytest.param(range(6, 60), marks=pytest.mark.full)], ids=["few", "many"]
)
@pytest.mark.parametrize("kind", KINDS)
def test_after_any_one_correction_the_history_equals_a_fresh_import(tmp_path, kind, seeds):
    with client_of(services_in(database := Database(tmp_path), Random(1))) as client:
        for seed in seeds:
            random = Random(f"{kind} {seed}")
            names = [f"{name} {chr(0x100 + 2 * seed)}" for name in ("Ann", "Ben", "Cal", "Dot")]
            games = [random_game(random, names) for _ in range(random.choice([1, 2, 3, 8, 20]))]
            versions = []
            for _ in range(2):
                text = written(games, names, wide=seed % 3).replace("Zoë", f"Zoë {chr(0x100 + 2 * seed)}")
                # A small random sheet can raise questions, which are answered truly.
                answers = {
                    f"column_{normalized(name)}_1": "own scores"
                    for name in text.split("\n")[0].split(",")[2:]
                    if seed % 3
                }
                page = upload(client, text, confirm=True, **answers)
                if fields := re.findall(r"(gone|stored_\d+|rename_\d+) \((\w+)", words(page)):
                    # A longer sheet is asked about only if it has lost a row.
                    assert len(games) < 3 or kind == "no row", seed
                    upload(client, text, confirm=True, **answers, **dict(fields))
                versions.append(history(read(text, **answers)))
                assert history(stored(database)) == versions[-1], seed
                correct(kind, games, names, random)
            with database.reading() as connection:
                made = standing_imports(connection)
            for one, before in zip(made, [versions[0], []][-len(made) :], strict=True):
                undo(client, one.id)
                assert history(stored(database)) == before, seed


def test_an_import_from_before_the_upgrade_is_known_by_its_games(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "storage/released/0007.sqlite3", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as old, old:
        old.execute("INSERT INTO imports VALUES (50, NULL, 'ours.csv', '2025-01-01 00:00:00', 0)")
        old.execute("INSERT INTO imported_results VALUES (1, 50, NULL), (2, 50, NULL)")
    with closing(Database(tmp_path)) as database, database.reading() as connection:
        assert standing_imports(connection)[0].games == [1, 2]


def test_importing_a_misread_file_again_mends_it(client, database):
    content = case("sum-column.csv")
    store(database, *read(content, column_combined_1="own scores"))
    upload(client, content, confirm=True)
    assert history(stored(database)) == history(read(content))
    assert listed(database) == ["Ida", "Joe"]
