"""The base of all that is sent to pages and programs."""

from pydantic import BaseModel, ConfigDict


class Message(BaseModel):
    model_config = ConfigDict(serialize_by_alias=True, json_schema_serialization_defaults_required=True)
