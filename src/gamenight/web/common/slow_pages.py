"""Pages that wait for the coach to think."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from typing import TypeVar

from starlette.responses import Response

from gamenight.web.common.render import page

T = TypeVar("T")
WAIT = 1.5  # seconds


async def when_ready(job: asyncio.Task[T], doing: str, show: Callable[[T], Response]) -> Response:
    """The finished page, or one that says what is being done and reloads itself when it is."""
    await asyncio.wait([job], timeout=WAIT)
    if not job.done():
        return page("thinking.html", HTTPStatus.ACCEPTED, doing=doing)
    if job.exception():
        reason = "The coach could not work that out. Reload the page to try again."
        return page("refused.html", HTTPStatus.SERVICE_UNAVAILABLE, reason=reason)
    return show(job.result())
