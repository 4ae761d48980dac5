import json
from pathlib import Path

import pytest

from gamenight import BadRecord, read_record, replay

CASES = [
    pytest.param(case, id=f"{file.stem}: {case['name']}")
    for file in sorted((Path(__file__).parents[1] / "cases").glob("*.jsonl"))
    for case in map(json.loads, file.read_text(encoding="utf-8").splitlines())
]


@pytest.mark.parametrize("case", CASES)
def test_reference_game(case):
    try:
        state = replay(read_record(json.dumps(case["record"])))
        result = {
            "ok": True,
            "finished": state.finished,
            "turn": state.turn,
            "scores": list(state.scores),
            "winners": list(state.winners),
        }
    except BadRecord as fault:
        result = {"ok": False, "at": fault.at}
    assert result == case["expect"]
