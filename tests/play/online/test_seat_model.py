"""Random people open and close pages, ask, answer and move, and the three rules for seats hold throughout."""

from contextlib import suppress
from random import Random

import pytest

from gamenight.engine.errors import Refused
from gamenight.play import broadcast
from gamenight.play.online import requests
from gamenight.play.online.actions import ACTIONS
from gamenight.play.online.updates import updates
from gamenight.play.setup import key_of
from tests.support.api_clients import ApiTable

SILENCE = 30


class Room:
    def __init__(self, table, random):
        self.table, self.random, self.now = table, random, 0
        self.browsers = [seat.key for seat in table.seats if seat.key] + [key_of(name) for name in "xyz"]
        self.pages = {}  # the open ones
        self.shown = {}  # when each request was first on each open page
        self.held = {(seat.key, index) for index, seat in enumerate(table.seats)}
        self.changes = 0

    def update(self, key):
        return updates(self.table)(key)

    async def checked(self, step, yes=None):
        """Take a step, and check each seat that it changed. `yes` is a browser that agreed in it."""
        before, unread = self.table.draft(), self.table.draft().unread
        with suppress(Refused):
            await step
        now = self.table.setup
        ended = [one for one in before.proposals if one not in now.proposals]
        for index, (was, seat) in enumerate(zip(before.seats, now.seats, strict=True)):
            if (was.key, was.bot) != (seat.key, seat.bot) and not self.table.over:
                self.changes += 1
                request = next((one for one in ended if one.seat == index and one.kind != "abandon"), None)
                self.check_change(index, before, request, yes)
                told = [notice.text for notice in now.notices if notice not in before.notices]
                assert any(self.table.names[index] in text for text in told)
                assert was.key in (None, yes) or now.unread[was.key] != unread.get(was.key)
                self.held.add((seat.key, index))
        for key in self.browsers:
            update = self.update(key)
            views = filter(None, [update.view, update.view_on_turn])
            assert all(now.seats[view.seat].key == key for view in views if view.hand)
            for asked in update.proposals:
                assert not (asked.mine and asked.to_answer)
                if key in self.pages and asked.to_answer:
                    self.shown.setdefault((asked.id, key), self.now)

    def check_change(self, index, before, request, yes):
        holder, taker = before.seats[index].key, self.table.seats[index].key
        if yes == holder or (taker != holder and (taker, index) in self.held):
            return
        waited = {key for (one, key), at in self.shown.items() if self.now - at >= SILENCE and request}
        assert holder not in self.pages or holder in waited
        others = {seat.key for seat in before.seats} & set(self.pages) - {
            holder,
            yes,
            request and request.key,
        }
        assert (request and yes not in (None, request.key)) or others <= waited

    async def act(self, key, **action):
        await self.checked(ACTIONS.validate_python(action).perform(self.table, key), key)

    async def wait(self, seconds):
        self.now += seconds
        await self.checked(requests.settle(self.table, self.table.draft()))

    def open_or_close(self, key):
        if key in self.pages:
            self.table.listeners.remove(self.pages.pop(key))
        else:
            self.pages[key] = self.table.listeners.add(key, seated=True)

    async def step(self):
        table, random = self.table, self.random
        key, seat = random.choice(self.browsers), random.randrange(len(table.seats))
        asked = [one.id for one in self.update(key).proposals]
        choice = random.choice(["page", "claim", "guest", "bot", "answer", "answer", "move", "undo", "wait"])
        if choice == "page" or key not in self.pages:
            self.open_or_close(key)
            await self.wait(0)
        elif choice in ("claim", "guest"):
            name = f"Guest {random.randrange(3)}" if choice == "guest" else None
            await self.act(key, action="claim", seat=seat, name=name)
        elif choice == "bot":
            await self.act(key, action="stand-in", seat=seat, level=random.choice(["easy", None]))
        elif choice == "answer" and asked:
            await self.act(key, action="answer", id=random.choice(asked), agree=random.random() < 0.7)
        elif choice == "move":
            move = str(table.log.state.view(table.turn).safe_move())
            await self.checked(
                table.submit([table.turn], table.number, move, bot=bool(table.seats[table.turn].bot))
            )
        elif choice == "undo":
            await self.act(key, action="undo", number=table.number, seat=seat)
        else:
            await self.wait(random.choice([5, 20, SILENCE]))

    async def get_own_way(self, key, **action):
        """With everyone else silent, it takes a minute at most."""
        await self.act(key, **action)
        for _ in range(2):
            await self.wait(SILENCE)


@pytest.mark.parametrize("seed", range(12))
def test_nobody_is_stuck_or_sees_a_hand_untold(client, monkeypatch, seed):
    monkeypatch.setattr(broadcast, "wake_bots", lambda table: None)
    monkeypatch.setattr(requests, "RECHECK_SECONDS", 3_600)
    table = client.app.state.registry.loaded(ApiTable(client, "bid", [None, None, None, "easy"]).code)
    room = Room(table, Random(seed))
    monkeypatch.setattr(requests, "monotonic", lambda: room.now)

    async def evening():
        for _ in range(200):
            await room.step()
        assert room.changes > 0
        for _ in range(3):
            await room.wait(SILENCE)
        last = key_of("a new browser")
        await room.get_own_way(last, action="claim", seat=0)
        assert room.update(last).view.seat == 0
        for seat in range(1, 4):
            await room.get_own_way(last, action="stand-in", seat=seat, level="easy")
        await room.act(last, action="abandon")
        assert table.status == "abandoned"

    client.portal.call(evening)
