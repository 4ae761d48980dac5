import json

from gamenight.cli.records import RecordsArgument, answer_each
from gamenight.cli.shared import DataFlag, JsonFlag
from gamenight.games.record import Record, steps
from gamenight.games.record import replay as replay_record
from gamenight.games.words import listing


def _as_json(record: Record) -> str:
    state = replay_record(record)
    return json.dumps(
        {
            "ok": True,
            "finished": state.finished,
            "turn": state.turn,
            "scores": state.scores,
            "winners": state.winners,
        }
    )


def _as_text(record: Record) -> str:
    state, rules = record.opening(), record.resolved_rules()
    names = ["".join(filter(str.isprintable, name)) for name in record.players]
    lines = [f"{rules.game.title} ({rules.preset} rules): {listing(names)}."]
    for step in steps(record):
        state = step.after
        lines += [f"  {event.told(names)}" for event in state.events]
    lines.append(
        "Scores: " + ", ".join(f"{name} {score:,}" for name, score in zip(names, state.scores, strict=True))
    )
    if state.turn is not None:
        lines.append(f"The game is not over. It is {names[state.turn]}'s turn.")
    return "\n".join(lines)


def replay(file: RecordsArgument, as_json: JsonFlag = False, data: DataFlag = None) -> None:
    """Check game records against the rules, and tell what happened in them."""
    answer_each(file, as_json, _as_json if as_json else _as_text)
