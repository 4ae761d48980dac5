"""Random requests, made from the models and from legal play, with broken ones among them.

Whatever is sent, the answer is a result or a refusal with a reason, and a refusal changes nothing.
New actions and fields come from the models. If one needs a value that its schema cannot tell, pass it to
`fitting` by name, as `number` is below.
"""

import json
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import pytest
from pydantic import ValidationError

from gamenight import Record, replay
from gamenight.engine.registry import GAMES
from gamenight.games.farkle.pad.entries import CoachQuestion
from gamenight.house_rules.rule_sets import save_rule_set
from gamenight.people.devices import Prefs
from gamenight.play import connections as polls
from gamenight.play.online.actions import ACTIONS, AnyAction, LobbyAction
from gamenight.play.pads.log import PadUndo, PadWrite
from gamenight.play.pads.scored import COMMON_ENTRY_TYPES
from gamenight.play.routes.bodies import NewMove, NewPad, NewTable, Poll, PutAside
from gamenight.play.setup import key_of
from gamenight.web.app import ROUTERS
from tests.support.api_clients import SHORT, Pad, bearer
from tests.support.plain_moves import plain_entry
from tests.support.random_json import broken, fitting, schema_of
from tests.support.random_play import random_move
from tests.support.shares import assert_mixed

BROKEN_SHARE = 0.2
TABLES_A_GAME, PADS_A_GAME, REQUESTS_EACH = 8, 4, 40
ACTION_NAMES = set(schema_of(AnyAction)["discriminator"]["mapping"])
ROUTES = {
    route.path
    for router in ROUTERS
    for route in router.routes
    if route.path.startswith("/api/") and "POST" in getattr(route, "methods", ())
}


class Fuzzer:
    def __init__(self, client, database, seed):
        self.client, self.random = client, Random(seed)
        with database.writing() as connection:
            self.short_rules = {
                key: save_rule_set(connection, "Short", game.rules(SHORT[key])).key
                for key, game in GAMES.items()
            }
        self.accepted = defaultdict(list)  # by route: True or False for each request
        self.actions_done = Counter()

    def state(self, code):
        return self.client.get(f"/api/tables/{code}").json()

    def post(self, route, body, code="", token=None):
        """The answer's JSON, or None for a refusal."""
        if self.random.random() < BROKEN_SHARE:
            body = broken(body, self.random)
        before = code and self.state(code)
        answer = self.client.post(route.format(code=code), content=json.dumps(body), headers=bearer(token))
        self.accepted[route].append(answer.is_success)
        if answer.is_success:
            if route.endswith("/actions"):
                self.actions_done[body["action"]] += 1
            return answer.json() if answer.content else {}
        assert answer.is_client_error and answer.json()["reason"].encode(), (route, body)
        assert not code or self.state(code) == before, (route, body)
        return None

    def create(self, route, model, game, rules):
        for _ in range(30):
            options = fitting(type(game.rules().options), self.random)
            changes = dict(self.random.sample(list(options.items()), min(1, len(options))))
            body = fitting(model, self.random, game=game.key) | {"rules": changes | rules}
            if made := self.post(route, body):
                return made
        pytest.fail(f"{route} refused every request.")

    def table_after_bots(self, code):
        """Waiting for the bots makes every run the same."""

        async def wait():
            table = await self.client.app.state.registry.online_table(code)
            if table.bot_turns:
                await table.bot_turns
            return table

        return self.client.portal.call(wait)

    def play_at_table(self, game, from_lobby):
        random = self.random
        if from_lobby:
            tokens, form = ["host", "host", "guest"], {"name": "Host", "rules": self.short_rules[game.key]}
            page = self.client.post(f"/play/{game.key}", data=form, headers=bearer("host"))
            code = page.url.path.removeprefix("/t/")
        else:
            made = self.create("/api/tables", NewTable, game, SHORT[game.key])
            code, tokens = made["code"], [*filter(None, made["tokens"]), "guest"]
        for _ in range(REQUESTS_EACH):
            table, token = self.table_after_bots(code), random.choice(tokens)
            if table.over:
                break
            if table.turn is not None and random.random() < 0.5:
                holders = [one for one in tokens if table.turn in table.setup.held_by(key_of(one))]
                self.move(table, random.choice([*holders * 8, token]))
            else:
                self.act(table, token)
        table = self.table_after_bots(code)
        if table.over and table.started:
            record = Record(**self.client.get(f"/api/tables/{code}/record").json())
            assert list(replay(record).scores) == self.state(code)["scores"]
        self.post("/api/tables/{code}/rematch", {}, code, tokens[0])
        if rematch := self.state(code)["rematch"]:
            self.table_after_bots(rematch)

    def act(self, table, token):
        """Favors lobby actions before the game and the others after, and those accepted least so far."""
        asked = [proposal.id for proposal in table.setup.proposals] or ["settled"]
        known = {"number": table.number, "id": self.random.choice(asked), "phrase": "Wow!", "teams": 2}
        known["link"] = self.random.choice(["https://call.example/1", "call"])

        def rank(body):
            with suppress(ValidationError):
                out_of_place = isinstance(ACTIONS.validate_python(body), LobbyAction) == table.started
                return out_of_place, self.actions_done[body["action"]]
            return True, 0

        body = min((fitting(AnyAction, self.random, **known) for _ in range(4)), key=rank)
        self.post("/api/tables/{code}/actions", body, table.code, token)

    def move(self, table, token):
        random = self.random
        move = str(random_move(table.rules.game, table.log.state.view(table.turn), random))
        words = move.split()
        words[random.randrange(len(words))] = random.choice(
            ["", "AS", "JK", "K:", "/", "7", "-1", "²", "deal"]
        )
        garbled = " ".join(words)
        move, then = random.choice([move] * 5 + [garbled]), random.choice([None] * 5 + [move])
        body = fitting(NewMove, random, number=table.number, move=move, then=then)
        if table.rules.game.key == "hand-and-foot" or random.random() < 0.1:
            self.post("/api/tables/{code}/preview", {"move": move}, table.code, token)
        self.post("/api/tables/{code}/moves", body, table.code, token)

    def write_on_pad(self, game):
        random = self.random
        code = self.create("/api/pads", NewPad, game, random.choice([{}, SHORT[game.key]]))["code"]
        for number in range(REQUESTS_EACH):
            pad, chance = self.state(code), random.random()
            slot, value = plain_entry(pad)
            if chance < 0.1:
                self.post("/api/pads/{code}/aside", fitting(PutAside, random), code)
            elif chance < (0.35 if game.pad_position else 0.11):
                question = random.choice([fitting(CoachQuestion, random), {"points": 300, "dice_left": 3}])
                self.post("/api/pads/{code}/hint", question, code)
            elif pad["finished"] and chance < 0.5:
                break
            elif chance > 0.9 and (step := pad[random.choice(["undo", "undo", "redo"])]):
                body = fitting(PadUndo, random, id=str(number), number=step["number"])
                self.post("/api/pads/{code}/undo", body, code)
            elif chance > 0.85:
                slot, kind = random.choice(
                    [*zip(("first", "date", "name.1"), COMMON_ENTRY_TYPES, strict=True)]
                )
                body = fitting(PadWrite, random, id=str(number), slot=slot, value=fitting(kind, random))
                self.post("/api/pads/{code}/entries", body | {"seen": pad["versions"].get(slot, 0)}, code)
            else:
                if random.random() < 0.5:
                    slot = random.choice(
                        [slot, slot, *pad["versions"], "first", "end", "9.9"][-random.randint(4, 9) :]
                    )
                    value = random.choice(
                        [None, *(fitting(kind, random) for kind in game.pad_entry_types * 3)]
                    )
                known = {"id": str(number), "slot": slot, "value": value}
                body = fitting(PadWrite, random, **known) | {"seen": pad["versions"].get(slot, 0)}
                self.post("/api/pads/{code}/entries", body, code)
        self.post("/api/tables/{code}/rematch", {}, code)

    def poll_and_change_prefs(self):
        code = Pad(self.client, "farkle").code
        for _ in range(20):
            self.post("/api/tables/{code}/live", fitting(Poll, self.random), code)
            self.post("/api/prefs", fitting(Prefs, self.random))


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(1, 4))])
def test_requests_are_accepted_or_refused_with_a_reason(client, services, monkeypatch, caplog, seed):
    # An expert's moves are slow, and in Farkle they depend on whether a solve has finished.
    ask = services.bot_pool._ask
    monkeypatch.setattr(
        services.bot_pool,
        "_ask",
        lambda rules, view, _, seed, is_hint: ask(rules, view, "easy", seed, is_hint),
    )
    fuzzer = Fuzzer(client, services.database, seed)
    for game in GAMES.values():
        for number in range(TABLES_A_GAME):
            fuzzer.play_at_table(game, from_lobby=number % 2 == 0)
        for _ in range(PADS_A_GAME):
            fuzzer.write_on_pad(game)
    monkeypatch.setattr(polls, "HOLD", 0)
    fuzzer.poll_and_change_prefs()
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []
    assert set(fuzzer.accepted) == ROUTES
    assert set(fuzzer.actions_done) == ACTION_NAMES
    assert_mixed([one for route in ROUTES for one in fuzzer.accepted[route]], least=0.3)
    shares = {route: sum(accepted) / len(accepted) for route, accepted in fuzzer.accepted.items()}
    assert min(shares.values()) >= 0.15, shares
