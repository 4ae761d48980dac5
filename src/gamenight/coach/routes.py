"""The coach's pages: a game's review, its replay, playing on from a move, and the strategy card."""

import asyncio
from collections.abc import Callable, Hashable
from functools import partial
from http import HTTPStatus
from typing import TypeVar

from fastapi import APIRouter, Request, Response
from starlette.datastructures import URL

from gamenight.bots import jobs as bot_jobs
from gamenight.bots.pool import has_failed
from gamenight.engine.bots import Review
from gamenight.engine.errors import NotFound
from gamenight.engine.game import Rules
from gamenight.engine.registry import bots_for, game_named
from gamenight.engine.words import percent
from gamenight.house_rules.rule_sets import find_rule_set
from gamenight.play.messages import CoachNote, CoachNotes
from gamenight.play.online.practice import play_on
from gamenight.play.online.table import OnlineTable
from gamenight.play.setup import Practice
from gamenight.web.charts import Series, line_chart
from gamenight.web.render import page, redirect
from gamenight.web.site import key_from, registry_of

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
        return page("coach/thinking.html", HTTPStatus.ACCEPTED, doing=doing, back=back)
    if has_failed(task):
        overran = not task.cancelled() and isinstance(task.exception(), TimeoutError)
        return page(
            "coach/failed.html", HTTPStatus.SERVICE_UNAVAILABLE, doing=doing, back=back, overran=overran
        )
    return show(task.result())


router = APIRouter()


def _review_job(request: Request, table: OnlineTable) -> tuple[Hashable, Callable[[], Review]]:
    # A stand-in's slips are not the person's.
    left_out = set() if all(seat.own_bot for seat in table.setup.seats) else table.log.moves_by_bots()
    cache = registry_of(request).services.bot_pool.cache
    return ("review", table.code), partial(bot_jobs.review, table.record(), cache, left_out)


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
            "coach/review.html",
            table=table,
            review=review,
            chart=chart,
            moments=moments,
            players=players,
            chosen=chosen,
        )

    key, job = _review_job(request, table)
    return await slow_page(request, key, job, show, "going over the game", f"/t/{table.code}")


@router.get("/api/tables/{code}/notes")
async def notes(request: Request, code: str) -> CoachNotes:
    """The replay asks until the review is done. One that failed has no notes, and its own page says why."""
    registry = registry_of(request)
    task = registry.services.bot_pool.long_job(*_review_job(request, await registry.finished_table(code)))
    await asyncio.wait([task], timeout=WAIT)
    if not task.done():
        return CoachNotes(notes=None)
    moments = sorted(() if has_failed(task) else task.result().moments, key=lambda one: one.index)
    return CoachNotes(
        notes=[
            CoachNote(made=one.index, seat=one.seat, played=one.played, better=one.better) for one in moments
        ]
    )


@router.get("/t/{code}/review/{move}")
async def reviewed_move(request: Request, code: str, move: int) -> Response:
    """The replay, stopped just before a move. Moves count from 1."""
    table = await registry_of(request).finished_table(code)
    return redirect(f"/t/{table.code}/replay#{max(0, move - 1)}")


@router.post("/t/{code}/review/{move}/practice")
async def practice(request: Request, code: str, move: int) -> Response:
    table = await play_on(registry_of(request), Practice(source=code, move=move), key_from(request))
    return redirect(f"/t/{table.code}")


@router.get("/t/{code}/replay")
async def replay(request: Request, code: str) -> Response:
    return page("play/table.html", table=await registry_of(request).finished_table(code), mode="replay")


async def _card_page(request: Request, rules: Rules, rules_name: str, back: str) -> Response:
    game, bot_pool = rules.game, registry_of(request).services.bot_pool
    write_card = bots_for(game).strategy_card
    if write_card is None:
        raise NotFound(f"{game.title} has no strategy card.")
    return await slow_page(
        request,
        ("strategy", rules.options),
        partial(write_card, rules.options, bot_pool.cache),
        lambda card: page(f"{game.folder}/strategy.html", card=card, rules_name=rules_name, back=back),
        f"working out the best way to play {game.title} by these rules",
        back,
    )


@router.api_route("/strategy/{game}", methods=METHODS)
async def for_rule_set(request: Request, game: str, rules: str = "") -> Response:
    chosen = game_named(game)
    rule_set = await registry_of(request).database.read(
        lambda connection: find_rule_set(connection, chosen, rules or next(iter(chosen.presets)))
    )
    return await _card_page(request, rule_set.rules, rule_set.name, "/rules")


@router.api_route("/t/{code}/strategy", methods=METHODS)
async def for_table(request: Request, code: str) -> Response:
    table = await registry_of(request).table(code)
    return await _card_page(request, table.rules, table.rules_name, f"/t/{table.code}")
