"""The next game of a table or scorepad: the same people, by their rule set as it is now."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta

from gamenight.engine.errors import NotYours, Refused
from gamenight.house_rules.rule_sets import RuleSet, rule_set_now
from gamenight.play import stored
from gamenight.play.broadcast import AnyTable
from gamenight.play.online.practice import play_on, start_real_game
from gamenight.play.online.table import OnlineTable
from gamenight.play.pads.scorepad import Scorepad
from gamenight.play.registry import Registry
from gamenight.play.setup import Invitation, Seat, Setup

# A game played this lately is one that the family is playing. An older one was left unfinished.
STILL_PLAYING = timedelta(hours=1)


async def rules_now(table: AnyTable) -> RuleSet:
    """The table's rule set with any changes since. If it has none, the key is empty."""
    saved = await table.database.read(
        rule_set_now, rules=table.rules_as_opened, key=table.setup.rule_set, name=table.rules_name
    )
    return saved or RuleSet("", table.rules_name, table.rules_as_opened)


async def use_next_time(table: AnyTable, rule_set: RuleSet) -> None:
    async with table.lock:
        await table.commit(setup=table.draft().model_copy(update={"rule_set": rule_set.key}))


def _same_seats(table: AnyTable) -> list[Seat]:
    return [
        Seat(name=name, person=seat.person, key=seat.key, bot=seat.own_bot)
        for seat, name in zip(table.seats, table.names, strict=True)
    ]


def next_players(pad: Scorepad) -> list[Seat]:
    """The table as it ended or, if too few were left for a game, everyone who played."""
    everyone, sizes = _same_seats(pad), pad.rules.options.pad_sizes
    seated = [everyone[seat] for seat in pad.state.order]
    return seated if len(seated) >= sizes[0] else everyone[: sizes[-1]]


async def _open_table(registry: Registry, table: OnlineTable, key: str) -> OnlineTable:
    old, now = table.setup, await rules_now(table)
    if not old.held_by(key):
        raise NotYours("Only someone who played can call for a rematch.")
    if old.lesson:
        return await start_real_game(registry, table, old.lesson)
    setup = Setup(seats=_same_seats(table), pace=old.pace, hints=old.hints, teams=old.teams)
    setup.video_call, setup.invitation = old.video_call, Invitation(after=table.code, key=key)
    nobody_to_wait_for = sum(not seat.bot for seat in setup.seats) == 1
    if nobody_to_wait_for and now.rules.with_teams(old.teams).seats(len(old.seats)):
        return await registry.start_game(now.rules, now.name, setup)
    return await registry.open_lobby(now.rules, now.name, setup)


async def _open_pad(registry: Registry, pad: Scorepad) -> Scorepad:
    now = await rules_now(pad)
    return await registry.open_pad(now.rules, now.name, next_players(pad), pad.setup.teams)


async def _link(table: AnyTable, following: AnyTable, abandon: bool = False) -> str:
    setup = table.draft().model_copy(update={"rematch": following.code})
    await table.commit(setup=setup, status="abandoned" if abandon else None)
    table.announce()
    return following.code


async def rematch(registry: Registry, table: AnyTable, key: str) -> str:
    """The code of the next game. All get the same one until it is closed, but practice is one's own."""
    if table.over and table.setup.practice:
        return (await play_on(registry, table.setup.practice, key)).code
    async with table.lock:
        if not table.over:
            raise Refused("This game is not over yet.")
        if table.setup.rematch and not (await registry.table(table.setup.rematch)).setup.closed:
            return table.setup.rematch
        if isinstance(table, Scorepad):
            return await _link(table, await _open_pad(registry, table))
        return await _link(table, await _open_table(registry, table, key))


async def _going_on(registry: Registry, like: AnyTable, key: str) -> str | None:
    """The code of the same game among the same people, if it is being played now."""

    def company(seats: Sequence[Seat]) -> Counter[object]:
        return Counter(like.people[seat.person].id if seat.person else seat.bot for seat in seats)

    wanted = company(next_players(like) if isinstance(like, Scorepad) else _same_seats(like))
    for row in await registry.database.read(stored.played_within, STILL_PLAYING):
        if (row.game, row.kind) == (like.rules.game.key, like.kind) and row.status in ("lobby", "playing"):
            with suppress(ValueError):
                setup = Setup.model_validate_json(row.setup)
                same = row.code == like.setup.rematch or company(setup.seats) == wanted
                if same and setup.counts and (row.kind == "pad" or setup.held_by(key)):
                    return row.code
    return None


async def play_as_usual(registry: Registry, code: str, key: str) -> str:
    """The code of a game like this one. Unlike a rematch, it is never one that was left days ago."""
    table = await registry.table(code)
    async with table.lock:
        if not table.over:
            return table.code
        if going_on := await _going_on(registry, table, key):
            return going_on
        if isinstance(table, Scorepad):
            return await _link(table, await _open_pad(registry, table))
        return await _link(table, await _open_table(registry, table, key))


async def same_as_last_time(registry: Registry, code: str, join: bool = False) -> str:
    """The code of the pad that follows this one: opened now, unless another phone got there first.

    With `join`, this pad itself will do while its game is going on.
    """
    while True:
        pad = await registry.scorepad(code)
        async with pad.lock:
            unused = pad.status == "playing" and not pad.state.lines
            if join and pad.status == "playing" and not unused:
                return pad.code
            if pad.setup.rematch:
                code, join = pad.setup.rematch, True
            elif unused and (await rules_now(pad)).rules == pad.rules_as_opened:
                return pad.code
            else:
                return await _link(pad, await _open_pad(registry, pad), abandon=unused)
