"""The history's pages."""

from gamenight.history.routes import games, paper_result, person, standings

ROUTERS = [games.router, standings.router, paper_result.router, person.router]
