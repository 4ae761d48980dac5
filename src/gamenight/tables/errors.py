from gamenight.games.errors import Refused


class NotYours(Refused):
    """It is not the caller's seat or turn, or not theirs to see."""


class Stale(Refused):
    """The table has moved on since the caller last saw it."""


class Busy(Refused):
    """A limit on tables, connections or thinking has been reached."""


class Damaged(Refused):
    """A table's stored log cannot be replayed."""
