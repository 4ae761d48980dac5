"""What the family's record says of a table's finished game."""

from fastapi import APIRouter, Request, Response

from gamenight.family.result_news import news_of
from gamenight.store import clock, history
from gamenight.tables.messages import ResultNews
from gamenight.web.common.render import answer
from gamenight.web.common.site import database_of

router = APIRouter(prefix="/api")


@router.get("/tables/{code}/news")
def news(request: Request, code: str) -> Response:
    database = database_of(request)
    with database.reading() as connection:
        past = history.past_game(connection, history.result_id_of_table(connection, code.strip().upper()))
    return answer(ResultNews(lines=news_of(database, past, clock.today())))
