"""Importing the app, which takes most of the time that a phone needs to start."""

import gc
import sys
from importlib import import_module

from pydantic import BaseModel

from gamenight.pocket import workers


def import_app() -> None:
    """Call it first. Almost nothing that an import makes is garbage, so none is looked for."""
    gc.disable()
    workers.take_over()
    # FastAPI keeps looking for the old pydantic, and builds many models that only its API docs need.
    sys.modules["pydantic.v1"] = None  # type: ignore[assignment]
    BaseModel.model_config["defer_build"] = True
    import fastapi  # noqa: F401

    del BaseModel.model_config["defer_build"]
    from gamenight.pocket.phone import FIRST_ROUTES

    for name in FIRST_ROUTES:
        import_module(f"gamenight.{name}")
    gc.freeze()
    gc.enable()
