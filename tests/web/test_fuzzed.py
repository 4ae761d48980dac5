"""Whatever is sent, the answer is a result or a refusal: never a traceback or a 500."""

import json
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamenight import BadRecord, read_record, replay
from gamenight.games import GAMES
from gamenight.games.errors import IllegalMove
from tests.support.api_clients import ApiTable, bearer

VERBS = "roll keep bank stakes deal bid play draw meld take discard shuffle"
WORDS = f"{VERBS} / : K: 10: 3: AS 10h JK 2C 3D 0 1 5 7 -1 ² ٣ ß"
TEXT = st.text(st.characters() | st.sampled_from("\ud800\x00{}%"), max_size=12)
MOVES = st.lists(st.sampled_from(WORDS.split()) | TEXT, max_size=7).map(" ".join)
SCALARS = st.none() | st.booleans() | st.integers(-2, 9) | st.integers() | st.floats() | TEXT
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)
OPTIONS = sorted(
    {name for game in GAMES.values() for preset in game.presets.values() for name in preset.model_dump()}
)
RULES = st.dictionaries(st.sampled_from(["preset", *OPTIONS]), VALUES, max_size=2)
GAME = st.sampled_from(list(GAMES))
ACTIONS = "join add-seat remove-seat seat-bot swap start settings stand-in undo abandon claim answer"
PAD_FIELDS = (
    "seat points stakes dice_left sure join before leave bid taken clean_books melded left went_out roll"
)
JOTTINGS = st.dictionaries(
    st.sampled_from(PAD_FIELDS.split()), st.integers(-1, 3) | st.just(500) | VALUES, max_size=3
)


def shaped(**fields):
    """Mostly well-formed, so that the checks behind the first one are reached too."""
    return st.fixed_dictionaries({name: st.one_of(good, good, good, VALUES) for name, good in fields.items()})


def post(client, path, body, **options):
    answer = client.post(path, content=json.dumps(body), **options)
    assert answer.is_success or (answer.is_client_error and answer.json()["reason"])


@settings(max_examples=500)
@given(GAME, MOVES)
def test_the_move_readers(game, text):
    with suppress(IllegalMove):
        move = GAMES[game].parse(text)
        assert GAMES[game].parse(str(move)) == move


@settings(max_examples=300)
@given(
    shaped(
        game=GAME,
        rules=RULES,
        players=st.lists(TEXT, max_size=4),
        first=st.integers(0, 2),
        moves=st.lists(MOVES, max_size=3),
    ).map(json.dumps)
    | st.binary()
)
def test_the_record_reader(text):
    try:
        assert not replay(read_record(text)).finished
    except BadRecord as fault:
        assert fault.reason.encode()


@given(
    body=shaped(
        game=GAME,
        rules=RULES,
        players=st.lists(TEXT, max_size=3),
        seats=st.lists(shaped(name=TEXT), max_size=3),
    )
)
def test_opening_tables_and_pads(client, body):
    post(client, "/api/tables", body)
    post(client, "/api/pads", body)


@pytest.mark.parametrize("game", GAMES)
def test_moves_and_actions(client, game):
    table, seat = ApiTable(client, game), st.integers(-1, 3)
    action = st.sampled_from(ACTIONS.split())

    @settings(max_examples=60)
    @given(
        MOVES, shaped(action=action, seat=seat, other=seat, name=TEXT, level=st.none(), id=TEXT, number=seat)
    )
    def check(move, body):
        headers = bearer(table.tokens[table.turn or 0])
        post(client, f"{table.path}/moves", {"number": table.number, "move": move}, headers=headers)
        post(client, f"{table.path}/actions", body, headers=headers)

    check()


@pytest.mark.parametrize("game", GAMES)
def test_scorepad_entries(client, game, services, monkeypatch):
    advise = services.bot_pool.advise
    monkeypatch.setattr(
        services.bot_pool, "advise", lambda game, view, _, seed: advise(game, view, "medium", seed)
    )
    code = client.post("/api/pads", json={"game": game, "players": ["Ann", "Ben"]}).json()["code"]

    @given(
        shaped(id=TEXT, slot=st.sampled_from(["first", "0", "1", "0.0", "0.1", "0.tricks"]), value=JOTTINGS)
    )
    def check(entry):
        post(client, f"/api/pads/{code}/entries", entry)
        post(client, f"/api/pads/{code}/hint", entry["value"])

    check()


@settings(max_examples=60)
@given(
    text=st.text(min_size=1),
    path=st.sampled_from(
        [
            "/t/{}",
            "/join?code={}",
            "/play/{}",
            "/score/bid?rules={}",
            "/api/tables/{}/steps/1",
            "/strategy/farkle?rules={}",
        ]
    ),
)
def test_addresses_and_forms(client, text, path):
    assert client.get(path.format(quote(text, safe=""))).status_code < 500
    for form in ("/play/bid", "/score/bid"):
        assert client.post(form, data={"name": [text, "Ben"], "rules": "standard"}).status_code < 500
