"""Pages that wait for the coach to think."""

import asyncio
from collections.abc import Callable, Hashable
from http import HTTPStatus
from typing import TypeVar

from starlette.datastructures import URL
from starlette.requests import Request
from starlette.responses import Response

from gamenight.tables.bot_pool import has_failed
from gamenight.web.common.render import page, redirect
from gamenight.web.common.site import registry_of

T = TypeVar("T")
WAIT = 1.5  # seconds
METHODS = ["GET", "POST"]  # a slow page's route takes both: its "Try again" button posts to it


async def slow_page(
    request: Request,
    key: Hashable,
    job: Callable[[], T],
    show: Callable[[T], Response],
    doing: str,
    back: str,
) -> Response:
    """The finished page, or one that says what is being done and reloads itself when it is.

    A job that failed is started again only by the button, since that reload would repeat it for ever.
    """
    bot_pool = registry_of(request).services.bot_pool
    if request.method == "POST":
        bot_pool.forget_failure(key)
        return redirect(str(URL(path=request.url.path, query=request.url.query)))
    task = bot_pool.long_job(key, job)
    await asyncio.wait([task], timeout=WAIT)
    if not task.done():
        return page("thinking.html", HTTPStatus.ACCEPTED, doing=doing, back=back)
    if has_failed(task):
        overran = not task.cancelled() and isinstance(task.exception(), TimeoutError)
        return page(
            "coach_failed.html", HTTPStatus.SERVICE_UNAVAILABLE, doing=doing, back=back, overran=overran
        )
    return show(task.result())
