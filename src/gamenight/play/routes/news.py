"""What the family's record says of a table's finished game."""

from fastapi import APIRouter, Request, Response

from gamenight import clock
from gamenight.history import past_games
from gamenight.history.result_news import news_of
from gamenight.play.messages import ResultNews
from gamenight.web.render import answer
from gamenight.web.site import database_of

router = APIRouter(prefix="/api")


@router.get("/tables/{code}/news")
def news(request: Request, code: str) -> Response:
    database = database_of(request)
    with database.reading() as connection:
        past = past_games.past_game(
            connection, past_games.result_id_of_table(connection, code.strip().upper())
        )
    return answer(ResultNews(lines=news_of(database, past, clock.today())))
