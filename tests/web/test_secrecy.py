"""Redeal the cards that a seat cannot see: all that it is sent must stay the same, byte for byte."""

from random import Random

import pytest
from fastapi.testclient import TestClient

from gamenight.games.chance import Chance
from gamenight.games.hand_and_foot.melds import is_red_three
from gamenight.store.database import Database
from gamenight.web.app import create_app
from gamenight.web.common.site import Site
from tests.support.api_clients import ApiTable
from tests.support.serving import services_in

# Where seat 0's hand, the cards that get played, and the turned or drawn cards lie in the shuffled deck.
SEEN = {"bid": {*range(10), 20}, "hand-and-foot": {*range(11), 22, *range(44, 46)}}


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
    with TestClient(create_app(services_in(Database(folder), Random(0)), Site())) as client:
        table, sent = ApiTable(client, game), []

        def look():
            for who in (0, None):
                sent.extend(table.get(tail, who).text for tail in ("", "/story", "/record", "/steps/1"))
                sent.extend(table.get(f"/hint?level={level}", who).text for level in ("easy", "medium"))
                sent.append(str(table.update(who)))
            for tail in ("", "/screen", "/review", "/replay"):
                sent.append(client.get(f"/t/{table.code}{tail}").text)

        look()
        if game == "bid":
            table.play(2)
            sent.append(table.move(0, "play 4C").text)
        else:
            table.play(3)
            look()
            assert table.move(1, "discard 4C").status_code == 200
            assert table.undo(1).status_code == 200
        look()
        return [text.replace(table.code, "CODE") for text in sent], table.state(1)["view"]["hand"]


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
        while (update := old.receive_json())["mine"]:
            pass
    assert update["view"]["hand"] == []


def test_tokens_are_long_and_never_stored_or_sent_on(client, database):
    table = ApiTable(client, "bid")
    stored = b"".join(file.read_bytes() for file in database.folder.glob("*.sqlite3*"))
    for token in table.tokens:
        assert len(token) >= 32 and token.encode() not in stored
        assert token not in str(table.update(0)) + client.get("/").text
