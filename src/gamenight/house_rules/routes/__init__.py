"""The rulebook's pages, its editor and its files."""

from gamenight.house_rules.routes import book, editor, notes_and_cover, readings, rulebook, sets

ROUTERS = [sets.router, rulebook.router, book.router, editor.router, notes_and_cover.router, readings.router]
