"""The family's standings and records."""

from fastapi import APIRouter, Request, Response

from gamenight.family.boasts import PODIUM, boasts
from gamenight.family.ledger import tallies
from gamenight.family.ratings import SETTLED_AFTER, START
from gamenight.store.people import names_by_person
from gamenight.web.common.render import page
from gamenight.web.common.site import database_of

router = APIRouter(prefix="/history")


def _names(request: Request) -> dict[int, str]:
    with database_of(request).reading() as connection:
        return names_by_person(connection)


@router.get("/standings")
def standings(request: Request) -> Response:
    tallied = {game: tally for game, tally in tallies(database_of(request)).items() if tally.games}
    return page(
        "family/standings.html", tallies=tallied, people=_names(request), start=START, settled=SETTLED_AFTER
    )


@router.get("/records")
def records(request: Request) -> Response:
    found = {game: boasts(tally) for game, tally in tallies(database_of(request)).items() if tally.games}
    return page("family/records.html", boasts=found, people=_names(request), podium=PODIUM)
