from random import Random

import pytest

from gamenight.games.farkle.pad import score_pad
from gamenight.games.farkle.rules.options import FarkleOptions


def any_entry(random, number):
    seat, other = random.randrange(-1, 6), random.randrange(5)
    turn = {"seat": seat, "points": random.choice([0, 100, 600]), "stakes": random.random() < 0.3}
    return random.choice(
        [turn] * 6
        + [
            turn | {"after_end": True},
            {"seat": seat, "skip": True},
            {"join": f"Guest {number}", "before": other},
            {"leave": seat},
            {"back": seat, "before": other},
            {"order": random.sample(range(5), random.randrange(6))},
        ]
    )


@pytest.mark.parametrize("last_round", [True, False])
def test_whatever_corrections_leave_behind_is_scored_and_each_turn_stays_in_its_column(last_round):
    options, random = FarkleOptions(target=2_000, last_round=last_round), Random(0)
    for _ in range(300):
        slots = {str(number): any_entry(random, number) for number in random.sample(range(40), 25)}
        state = score_pad(options, ["Ann", "Ben", "Cy"], random.randrange(4), slots)
        assert {line.slot for line in state.lines} == set(slots) and state.view.turn in state.order
        for seat, score in enumerate(state.scores):
            column = [row.cells[seat] for row in state.grid if row.cells[seat]]
            assert score == sum(cell.score.points for cell in column if cell.score)
            own = {slot for slot, entry in slots.items() if entry.get("seat") == seat}
            written = {cell.slot for cell in column} & set(slots)
            assert written <= own and own - written <= {doubt.slot for doubt in state.doubts}
