"""The pages that take a file in."""

from gamenight.imports.routes import record, results

ROUTERS = [results.router, record.router]
