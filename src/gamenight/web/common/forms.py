"""Reading what people type into forms."""

from typing import Annotated

from fastapi import Depends, Request

from gamenight.games.errors import Refused
from gamenight.games.names import tidy_name


async def _text_fields(request: Request) -> dict[str, str]:
    return {name: value for name, value in (await request.form()).items() if isinstance(value, str)}


# For forms whose fields depend on the game. Their routes must also declare a `Form` field, so that
# FastAPI has already refused a broken body.
FormFields = Annotated[dict[str, str], Depends(_text_fields)]


def name_from(text: str) -> str:
    try:
        return tidy_name(text)
    except ValueError as error:
        raise Refused(f"{str(error).capitalize()}.") from None
