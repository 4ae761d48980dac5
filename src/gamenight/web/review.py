"""After a game: the coach's review, and stepping through it move by move."""

import asyncio

from fastapi import APIRouter, Request, Response

from gamenight.bots.advice import Review
from gamenight.tables import workers
from gamenight.tables.errors import NotYours
from gamenight.tables.online import OnlineTable
from gamenight.tables.stepping import position_after
from gamenight.web.charts import Series, line_chart, percent
from gamenight.web.render import answer, page
from gamenight.web.site import hall_of
from gamenight.web.slow_pages import when_ready

router = APIRouter()
SHOWN_MOMENTS = 10


async def _finished_table(request: Request, code: str) -> OnlineTable:
    table = await hall_of(request).online_table(code)
    if table.status != "finished":
        raise NotYours("That has to wait until the game is over.")
    return table


@router.get("/t/{code}/review")
async def review(request: Request, code: str) -> Response:
    table, thinkers = await _finished_table(request, code), hall_of(request).services.thinkers
    names, sides = table.names_in_text, table.rules.options.sides(len(table.names))

    def show(review: Review) -> Response:
        series = [
            Series(
                " & ".join(names[seat] for seat in seats),
                [(made, odds[seats[0]]) for made, odds in review.chances],
            )
            for seats in sides
        ]
        chart = line_chart("Chance to win", series, "Moves made", y_range=(0, 1), y_label=percent)
        # People come here to learn from their own play, so bots' slips come last.
        moments = sorted(review.moments, key=lambda moment: table.setup.seats[moment.seat].key is None)
        return page("review.html", table=table, review=review, chart=chart, moments=moments[:SHOWN_MOMENTS])

    job = thinkers.long_job(("review", table.code), workers.review, table.record(), thinkers.cache)
    return await when_ready(job, "going over the game", show)


@router.get("/t/{code}/replay")
async def replay(request: Request, code: str) -> Response:
    return page("table.html", table=await _finished_table(request, code), link="", mode="replay")


@router.get("/api/tables/{code}/steps/{made}")
async def step(request: Request, code: str, made: int) -> Response:
    table = await _finished_table(request, code)
    return answer(await asyncio.to_thread(position_after, table.record(), table.names_in_text, made))
