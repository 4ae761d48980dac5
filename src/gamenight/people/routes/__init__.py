"""The pages about people."""

from gamenight.people.routes import names, person

ROUTERS = [person.router, names.router]
