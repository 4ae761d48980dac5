"""The rulebook's pages, its editor and its files."""

from gamenight.house_rules.routes import book, editor, files, notes, readings, rulebook

ROUTERS = [rulebook.router, book.router, editor.router, notes.router, readings.router, files.router]
