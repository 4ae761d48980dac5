"""A computer's clock that a test can set."""

import os
import time
from contextlib import contextmanager
from datetime import datetime
from unittest.mock import patch

from gamenight import clock

NEW_YORK = "EST5EDT,M3.2.0,M11.1.0"
SPRING_FORWARD = datetime.fromisoformat("2026-03-08 07:00Z")
FALL_BACK = datetime.fromisoformat("2026-11-01 06:00Z")


class SetClock:
    def __init__(self):
        self.now = datetime.fromisoformat("2026-01-05 20:00Z")


@contextmanager
def clock_in_new_york():
    """It stands still until the test changes its `now`."""
    wall = SetClock()
    try:
        with patch.dict(os.environ, TZ=NEW_YORK), patch.object(clock, "time", lambda: wall.now.timestamp()):
            time.tzset()
            yield wall
    finally:
        time.tzset()
