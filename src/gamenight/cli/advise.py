import json
from random import Random
from typing import Annotated

import typer

from gamenight.bots import bots_for
from gamenight.bots.advice import Level
from gamenight.cli.records import RecordsArgument, answer_each
from gamenight.cli.shared import DataFlag, JsonFlag, bot_cache
from gamenight.games.chance import Chance
from gamenight.games.errors import BadRecord
from gamenight.games.record import Record, replay


def advise(
    file: RecordsArgument,
    as_json: JsonFlag = False,
    level: Annotated[Level, typer.Option(case_sensitive=False, help="Which bot to ask.")] = "expert",
    seed: Annotated[int, typer.Option(help="The same seed, level and view give the same move.")] = 0,
    data: DataFlag = None,
) -> None:
    """Say what a bot would do next in each record."""

    def answer(record: Record) -> str:
        state = replay(record)
        if state.turn is None:
            raise BadRecord("The game is over, so there is no move to make.")
        if state.chance_move(Chance(Random(0))):
            raise BadRecord("The cards must be dealt or shuffled before anyone can move.")
        bots = bots_for(record.resolved_rules().game)
        advice = bots.advise(state.view(state.turn), level, seed % 2**31, bot_cache(data))
        if as_json:
            return json.dumps({"move": str(advice.move), "reason": advice.reason})
        return f"{advice.move}\n  {advice.reason}"

    answer_each(file, as_json, answer)
