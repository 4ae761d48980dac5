"""Redeal the cards that a seat cannot see: all that it is sent must stay the same, byte for byte."""

import re
from itertools import product
from random import Random

import pytest

from gamenight.engine.cards import DECK
from gamenight.engine.state import Chance
from gamenight.games.hand_and_foot.rules.melds import is_red_three
from gamenight.play.online.actions import ACTIONS as ACTION_READER
from gamenight.storage.database import Database
from tests.support.api_clients import ApiTable
from tests.support.serving import client_of, services_in

# Where seat 0's hand, the cards that get played, and the turned or drawn cards lie in the shuffled deck.
SEEN = {"bid": {*range(10), 20}, "hand-and-foot": {*range(11), 22, *range(44, 46)}}
RANDOM_ID = r"""["']id["']: ?["'][\w-]+["']"""

FOLLOWING = {"bid": ("bid 1", "play {}"), "hand-and-foot": ("draw", "discard {}", "meld 3: {}", "take K: {}")}
# Every action, by a player and by a visitor. Each is tried, and most are then refused.
ACTIONS = [
    (0, {"action": "join", "name": "Cy"}),
    (0, {"action": "add-seat"}),
    (0, {"action": "remove-seat", "seat": 1}),
    (0, {"action": "seat-bot", "seat": 1, "level": "easy"}),
    (0, {"action": "swap", "seat": 0, "other": 1}),
    (0, {"action": "teams", "teams": 2}),
    (0, {"action": "start"}),
    (0, {"action": "settings", "pace": "fast"}),
    (0, {"action": "stand-in", "seat": 0, "level": None}),
    (0, {"action": "undo", "seat": 0}),
    (0, {"action": "abandon"}),
    (0, {"action": "react", "phrase": "Wow!"}),
    (0, {"action": "video-call", "link": "https://meet.test/family"}),
    (0, {"action": "answer", "id": "none", "agree": True}),
    (0, {"action": "read", "notice": 1}),
    (0, {"action": "claim", "seat": 0}),
    ("visitor", {"action": "claim", "seat": 1, "name": "Cy"}),
]


def everything_sent(folder, monkeypatch, game, redeal):
    def shuffle(self, cards, purpose):
        # Red 3s lie at the bottom, since laying one down would rightly be seen.
        deck = sorted(Random(0).sample(cards, len(cards)), key=is_red_three)
        deck.insert(22, deck.pop(deck.index("4C")))
        unseen = [at for at, card in enumerate(deck) if at not in SEEN[game] and not is_red_three(card)]
        for at, card in zip(
            unseen, Random(redeal).sample([deck[at] for at in unseen], len(unseen)), strict=True
        ):
            deck[at] = card
        return tuple(deck)

    monkeypatch.setattr(Chance, "shuffle", shuffle)
    monkeypatch.setattr(Chance, "lot", lambda self, players: 0)
    with client_of(services_in(Database(folder), Random(0))) as client:
        table, sent = ApiTable(client, game), []

        def look():
            for who in (0, None):
                sent.extend(
                    table.get(tail, who).text for tail in ("", "/story", "/record", "/steps/1", "/notes")
                )
                sent.extend(table.get(f"/hint?level={level}", who).text for level in ("easy", "medium"))
                sent.append(str(table.update(who)))
            for tail in ("", "/screen", "/review", "/review/2", "/replay"):
                sent.append(client.get(f"/t/{table.code}{tail}").text)

        def probe():
            """Name every card that seat 0 does not hold, alone and after a move that would draw."""
            number, (opening, *forms) = table.number, FOLLOWING[game]
            for card, form in product(sorted({*DECK, "JK"} - {*table.state(0)["view"]["hand"]}), forms):
                for moves in ({"move": form.format(card)}, {"move": opening, "then": form.format(card)}):
                    refusal = table.post("/moves", 0, number=number, **moves)
                    assert refusal.status_code == 422
                    sent.append(refusal.text)
                sent.append(table.post("/preview", 0, move=form.format(card)).text)

        def try_every_action():
            for who, action in ACTIONS:
                sent.append(table.post("/actions", who, number=table.number, **action).text)
                sent.append(str(table.update(who)))
            while table.update()["proposals"]:
                table.answer(1, agree=False)

        look()
        probe()
        if game == "bid":
            table.play(2)
            probe()
            sent.append(table.move(0, "play 4C").text)
        else:
            table.play(3)
            look()
            assert table.move(1, "discard 4C").status_code == 200
            assert table.undo(1).status_code == 200
        try_every_action()
        look()
        # Codes and the ids of requests and reactions are random.
        plain = [re.sub(RANDOM_ID, "", text.replace(table.code, "CODE")) for text in sent]
        return plain, table.state(1)["view"]["hand"]


def test_the_redeal_tries_every_action():
    kinds = ACTION_READER.json_schema()["discriminator"]["mapping"]
    assert {action["action"] for _, action in ACTIONS} == set(kinds)


@pytest.mark.parametrize("game", SEEN)
def test_unseen_cards_change_nothing_that_is_sent(tmp_path, monkeypatch, game):
    sent, other_hand = everything_sent(tmp_path / "a", monkeypatch, game, redeal=1)
    sent_again, redealt_hand = everything_sent(tmp_path / "b", monkeypatch, game, redeal=2)
    assert other_hand != redealt_hand
    assert sent == sent_again


def test_a_shared_screen_gets_no_hand_even_in_a_players_browser(client):
    table = ApiTable(client, "bid")
    with table.live(0, "?screen") as screen:
        update = screen.receive_json()
    assert update["view"]["hand"] == [] and update["mine"] == []


def test_a_listener_loses_sight_of_a_seat_that_has_moved_away(client):
    table = ApiTable(client, "bid", [None, "easy"])
    with table.live(0) as old:
        assert old.receive_json()["view"]["hand"]
        table.act("new", "claim", seat=0)
        table.answer(0)
        while (update := old.receive_json())["mine"]:
            pass
    assert update["view"]["hand"] == []


def test_tokens_are_long_and_never_stored_or_sent_on(client, database):
    table = ApiTable(client, "bid")
    stored = b"".join(file.read_bytes() for file in database.folder.glob("*.sqlite3*"))
    for token in table.tokens:
        assert len(token) >= 32 and token.encode() not in stored
        assert token not in str(table.update(0)) + client.get("/").text
