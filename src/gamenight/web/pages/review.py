"""After a game: the coach's review, stepping through it move by move, and playing on from a move."""

from collections.abc import Callable
from functools import partial

from fastapi import APIRouter, Request, Response

from gamenight.bots.advice import Review
from gamenight.bots.common.number_words import percent
from gamenight.tables import bot_jobs
from gamenight.tables.online.table import OnlineTable
from gamenight.tables.practice import play_on
from gamenight.tables.setup import Practice
from gamenight.web.common.charts import Series, line_chart
from gamenight.web.common.render import page, redirect
from gamenight.web.common.site import key_from, registry_of
from gamenight.web.common.slow_pages import METHODS, slow_page

router = APIRouter()


async def _once_reviewed(
    request: Request, table: OnlineTable, show: Callable[[Review], Response]
) -> Response:
    # A stand-in's slips are not the person's.
    left_out = set() if all(seat.own_bot for seat in table.setup.seats) else table.log.moves_by_bots()
    job = partial(bot_jobs.review, table.record(), registry_of(request).services.bot_pool.cache, left_out)
    return await slow_page(
        request, ("review", table.code), job, show, "going over the game", f"/t/{table.code}"
    )


@router.api_route("/t/{code}/review", methods=METHODS)
async def review(request: Request, code: str, seat: int | None = None) -> Response:
    """The moments are those of `seat`, or else of the asker's own seat, or else of the first person."""
    table = await registry_of(request).finished_table(code)
    names, sides = table.names_in_text, table.rules.options.sides(len(table.names))
    people = [index for index, each in enumerate(table.setup.seats) if not each.own_bot]
    players = people or list(range(len(names)))
    chosen = seat if seat in players else [*table.setup.held_by(key_from(request)), *players][0]

    def show(review: Review) -> Response:
        series = [
            Series(
                " & ".join(names[seat] for seat in seats),
                [(made, odds[seats[0]]) for made, odds in review.chances],
            )
            for seats in sides
        ]
        chart = line_chart("Chance to win", series, "Moves made", y_range=(0, 1), y_label=percent)
        moments = [each for each in review.moments if each.seat == chosen]
        return page(
            "review.html",
            table=table,
            review=review,
            chart=chart,
            moments=moments,
            players=players,
            chosen=chosen,
        )

    return await _once_reviewed(request, table, show)


@router.api_route("/t/{code}/review/{move}", methods=METHODS)
async def reviewed_move(request: Request, code: str, move: int) -> Response:
    """The replay, stopped just before a move, with what the coach says of it. Moves count from 1."""
    table = await registry_of(request).finished_table(code)

    def show(review: Review) -> Response:
        moment = next((moment for moment in review.moments if moment.index == move - 1), None)
        return page("table.html", table=table, mode="replay", made=move - 1, moment=moment)

    return await _once_reviewed(request, table, show)


@router.post("/t/{code}/review/{move}/practice")
async def practice(request: Request, code: str, move: int) -> Response:
    table = await play_on(registry_of(request), Practice(source=code, move=move), key_from(request))
    return redirect(f"/t/{table.code}")


@router.get("/t/{code}/replay")
async def replay(request: Request, code: str) -> Response:
    return page("table.html", table=await registry_of(request).finished_table(code), mode="replay")
