"""The pages and the JSON interface of tables and scorepads."""

from gamenight.play.routes import live, new_game, new_pad, news, pads, table_page, tables, titles

ROUTERS = [
    tables.router,
    titles.router,
    live.router,
    pads.router,
    news.router,
    new_game.router,
    new_pad.router,
    table_page.router,
]
