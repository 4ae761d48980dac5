"""The text in a form whose fields depend on the game."""

from typing import Annotated

from fastapi import Depends, Request


async def _typed(request: Request) -> dict[str, str]:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


# For routes that also declare a `Form` field, so that FastAPI has already refused a broken body.
Typed = Annotated[dict[str, str], Depends(_typed)]
