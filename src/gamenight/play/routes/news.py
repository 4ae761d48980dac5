"""What the family's record says of a table's finished game."""

from fastapi import APIRouter, Request, Response

from gamenight import clock
from gamenight.history.history import history_in
from gamenight.history.result_news import news_of
from gamenight.play.messages import ResultNews
from gamenight.web.render import answer
from gamenight.web.site import database_of

router = APIRouter(prefix="/api")


@router.get("/tables/{code}/news")
def news(request: Request, code: str) -> Response:
    tally, records = news_of(history_in(database_of(request)), code, clock.today())
    return answer(ResultNews(tally=tally, records=records))
