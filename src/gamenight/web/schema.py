"""Prints the JSON Schema of all that passes between the server and its pages. `make types` declares it."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, JsonSchemaValue
from pydantic_core import core_schema

from gamenight.alerts.routes import AlertsStatus
from gamenight.alerts.turn_alerts import Alert
from gamenight.engine.bots import Hint
from gamenight.engine.registry import ANOTHER_GAME, GAMES
from gamenight.house_rules.routes.editor import PreviewRefusal, RulesPreview
from gamenight.people.devices import Prefs
from gamenight.play import messages
from gamenight.play.online.actions import AnyAction
from gamenight.play.pads.log import PadUndo, PadWrite
from gamenight.play.pads.scored import COMMON_ENTRY_TYPES
from gamenight.play.routes import bodies
from gamenight.web.refusals import Refusal
from gamenight.web.site import Invitation


class _ForTypeScript(GenerateJsonSchema):
    def field_is_required(self, field: Any, total: bool) -> bool:
        """The server sends every field, even one with a default."""
        if self.mode == "serialization":
            return field.get("serialization_exclude_if") is None
        return super().field_is_required(field, total)

    def tuple_schema(self, schema: core_schema.TupleSchema) -> JsonSchemaValue:
        """The generator reads only the draft 7 spelling of a tuple."""
        written = super().tuple_schema(schema)
        if "prefixItems" in written:
            written["items"] = written.pop("prefixItems")
        else:
            written.pop("maxItems", None)
        return written


def schema() -> JsonSchemaValue:
    sent: list[Any] = [
        messages.OnlineSummary,
        messages.OnlineUpdate,
        messages.PadUpdate,
        messages.Story,
        messages.ReplayStep,
        messages.CoachNotes,
        Hint,
        messages.ResultNews,
        messages.Preview,
        messages.TableCode,
        Alert,
        AlertsStatus,
        Refusal,
        Invitation,
        RulesPreview,
        PreviewRefusal,
    ]
    received: list[Any] = [
        bodies.NewMove,
        bodies.Poll,
        Prefs,
        bodies.PutAside,
        PadWrite,
        PadUndo,
        *COMMON_ENTRY_TYPES,
    ]
    for game in (*GAMES.values(), ANOTHER_GAME):
        sent += filter(None, [game.view_type, game.pad_view_type, game.constants and type(game.constants)])
        received += game.pad_entry_types
    inputs: list[tuple[str, JsonSchemaMode, TypeAdapter[Any]]] = [
        *((kind.__name__, "serialization", TypeAdapter(kind)) for kind in sent),
        *((kind.__name__, "validation", TypeAdapter(kind)) for kind in received),
        ("Action", "validation", TypeAdapter(AnyAction)),
    ]
    roots, shared = TypeAdapter.json_schemas(inputs, schema_generator=_ForTypeScript)
    for model in shared["$defs"].values():
        for field in model.get("properties", {}).values():
            # The generator would declare a type for each title, and repeat the editor's words.
            field.pop("title", None)
            field.pop("description", None)
    shared["$defs"]["Action"] = {"title": "Action", "oneOf": roots["Action", "validation"]["oneOf"]}
    return {"title": "Messages", "anyOf": [{"$ref": f"#/$defs/{name}"} for name, _ in roots], **shared}


if __name__ == "__main__":
    print(json.dumps(schema()))
