"""After a game: the coach's review, and stepping through it move by move."""

from functools import partial

from fastapi import APIRouter, Request, Response

from gamenight.bots.advice import Review
from gamenight.bots.common.number_words import percent
from gamenight.tables import workers
from gamenight.web.common.charts import Series, line_chart
from gamenight.web.common.render import page
from gamenight.web.common.site import registry_of
from gamenight.web.common.slow_pages import METHODS, slow_page

router = APIRouter()
SHOWN_MOMENTS = 10


@router.api_route("/t/{code}/review", methods=METHODS)
async def review(request: Request, code: str) -> Response:
    table, bot_pool = await registry_of(request).finished_table(code), registry_of(request).services.bot_pool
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

    job = partial(workers.review, table.record(), bot_pool.cache)
    return await slow_page(
        request, ("review", table.code), job, show, "going over the game", f"/t/{table.code}"
    )


@router.get("/t/{code}/replay")
async def replay(request: Request, code: str) -> Response:
    return page("table.html", table=await registry_of(request).finished_table(code), link="", mode="replay")
