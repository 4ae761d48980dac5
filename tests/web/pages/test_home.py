import re
from dataclasses import replace

from gamenight.store import tables as stored
from gamenight.web.common.table_list import LISTED_TABLES
from tests.support.api_clients import ApiTable, Pad, bearer


def listed(client, token=None):
    return re.findall(r'href="/t/(\w+)"', client.get("/", headers=bearer(token)).text)


def test_a_players_own_games_stay_listed_however_many_are_newer(client, database):
    own, pad = ApiTable(client, "bid"), Pad(client, "bid")
    token = own.tokens[0]
    lobby = client.post("/play/bid", data={"name": "Ann", "rules": "standard"}, headers=bearer(token))
    other = ApiTable(client, "bid")
    with database.writing() as connection:
        row = stored.read_table(connection, other.code)
        for number in range(3 * LISTED_TABLES):
            for status in ("lobby", "playing"):
                stored.add_table(connection, replace(row, code=f"{status}{number}", status=status))
    codes = listed(client, token)
    assert codes[:2] == [lobby.url.path.removeprefix("/t/"), own.code]
    assert pad.code in codes and len(codes) == 3 + 2 * LISTED_TABLES
    assert own.code not in listed(client)
