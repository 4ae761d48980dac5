"""Several phones write on one pad over a bad network, and the sheet always equals what was meant.

The model is paper: boxes by (round, side), and a pile of earlier sheets for undo. It knows nothing of slots.
"""

from collections import Counter
from dataclasses import dataclass
from itertools import count
from random import Random

import pytest

from tests.support.api_clients import Pad

PHONES, STEPS = 3, 200


class Farkle:
    key, players, rules = "farkle", 3, {"preset": "standard", "target": 50_000}

    def value(self, random, side):
        return {"seat": side, "points": 50 * random.randrange(20)}

    def points(self, paper, box):
        return paper[box]["points"]


class HandAndFoot:
    key, players, rules = "hand-and-foot", 6, {"six_as_pairs": True, "minimums": [0] * 10}

    def value(self, random, side):
        return {"melded": 5 * random.randrange(1, 100)}

    def points(self, paper, box):
        """The latest round counts once every team is in."""
        waiting = box[0] == max(paper)[0] and any((box[0], team) not in paper for team in range(3))
        return None if waiting else paper[box]["melded"]


class Bid:
    key, players, rules = "bid", 3, {"max_cards": 10, "dealer_restriction": "never"}

    def value(self, random, side):
        if side == "tricks":
            return {"taken": [random.randrange(2) for _ in range(3)]}
        return {"bid": random.randrange(2)}

    def points(self, paper, box):
        if (tricks := paper.get((box[0], "tricks"))) is None or box[1] == "tricks":
            return None
        return (10 + paper[box]["bid"]) * (paper[box]["bid"] == tricks["taken"][box[1]])


@dataclass
class Tap:
    path: str
    body: dict
    box: tuple | None = None
    saw: object = None  # in that box or, for an undo, which change was on top
    counted: bool = False


def written(state):
    return {
        slot: {field: held for field, held in value.items() if field != "sure"}
        for slot, value in state["slots"].items()
    }


def boxes(game, state):
    """The slot of each box that this phone can tap."""
    found = {}
    for index, row in enumerate(state["grid"]):
        found |= {(index, side): cell["slot"] for side, cell in enumerate(row["cells"]) if cell}
        if game.key == "bid":
            found[index, "tricks"] = f"{index}.tricks"
    return found


def next_tap(game, random, state, tap_id):
    wish, slots = random.random(), boxes(game, state)
    if wish < 0.1 and state["undo"]:
        return Tap("undo", {"id": tap_id, "number": state["undo"]["number"]}, saw=state["undo"]["number"])
    filled = [box for box, slot in slots.items() if slot in state["slots"]]
    empty = [box for box in slots if box not in filled]
    box = random.choice(filled if (wish < 0.4 and filled) or not empty else empty)
    # A round with nobody's turn left in it would close up, so one column is never removed from.
    value = None if wish < 0.25 and box in filled and box[1] != 0 else game.value(random, box[1])
    body = {"id": tap_id, "slot": slots[box], "value": value, "seen": state["versions"].get(slots[box], 0)}
    # Random tricks seldom add up.
    doubts = "accept" if value and "taken" in value else "ask"
    return Tap("entries", body | {"doubts": doubts}, box, written(state).get(slots[box]))


def assert_sheet_is(game, paper, state):
    slots = boxes(game, state)
    assert {box: written(state)[slot] for box, slot in slots.items() if slot in state["slots"]} == paper
    assert len(state["slots"]) == len(paper)
    totals = Counter()
    for box in paper:
        totals[box[1]] += game.points(paper, box) or 0
    assert state["scores"][:3] == [totals[side] for side in range(3)]


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.full)])
@pytest.mark.parametrize("game", [Farkle(), Bid(), HandAndFoot()], ids=lambda game: game.key)
def test_the_sheet_is_what_was_meant(client, game, seed):
    random, ids = Random(seed), map(str, count())
    pad = Pad(client, game.key, game.players, **game.rules)
    state = pad.state
    screens, on_the_way, arrived = [state] * PHONES, [], []
    paper, earlier, seen = {}, [], Counter()
    for _ in range(STEPS):
        for phone in range(PHONES):
            if random.random() < 0.6:
                screens[phone] = state
        on_the_way.append(next_tap(game, random, random.choice(screens), next(ids)))
        if arrived and random.random() < 0.3:
            on_the_way.append(random.choice(arrived[-10:]))  # its answer was lost, so it is sent again
        if random.random() < 0.03:
            client.app.state.registry.unload_idle_tables(idle_after=0)
        while len(on_the_way) > random.choice([0, 0, 0, 3]):
            arrived.append(tap := on_the_way.pop(random.randrange(len(on_the_way))))
            answer = pad.post(tap.path, **tap.body)
            before, state = state, answer.json() if answer.is_success else pad.state
            if state["number"] > before["number"]:
                assert answer.is_success and not tap.counted
                tap.counted = True
                if tap.path == "undo":
                    number, paper = earlier.pop()
                    assert number == tap.saw
                else:
                    assert paper.get(tap.box) == tap.saw, "it wrote over something that its phone never saw"
                    earlier.append((state["number"], paper))
                    paper = {
                        box: value for box, value in (paper | {tap.box: tap.body["value"]}).items() if value
                    }
                seen["undo" if tap.path == "undo" else "change" if tap.saw else "entry"] += 1
            elif tap.counted:
                assert answer.is_success, "a repeat must be told that it was saved"
                seen["repeat"] += 1
            elif answer.is_success:
                assert paper.get(tap.box) == tap.body["value"], "it was told that it was saved"
            else:
                assert answer.status_code == 409 or "not time" in answer.json()["reason"]
                seen["refused"] += 1
            assert_sheet_is(game, paper, state)
    assert min(seen[kind] for kind in ("entry", "change", "undo", "repeat", "refused")) >= 3
