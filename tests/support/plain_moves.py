"""The simplest legal move and scorepad entry in each game, for playing through the routes."""

from tests.support.games import SUPPORT


def plain_move(game, view):
    return SUPPORT[game].plain_move(view)


def plain_entry(pad):
    return SUPPORT[pad["game"]].plain_entry(pad)
