"""A script that runs a command, and ends it when its own input closes.

The system closes that input however the server ends, so not even a kill leaves the command running.
"""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from threading import Event, Thread

import psutil


def _run(command: list[str]) -> None:
    over = Event()
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    def wait_for_server() -> None:
        os.read(sys.stdin.fileno(), 1)
        over.set()

    def wait_for_command(child: subprocess.Popen[bytes]) -> None:
        child.wait()
        over.set()

    try:
        # The command inherits any socket that this was given.
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, close_fds=False)
        Thread(target=wait_for_server, daemon=True).start()
        Thread(target=wait_for_command, args=(child,), daemon=True).start()
        over.wait()
    except OSError as error:
        print(error)
    finally:
        # The command may be a wrapper, with the real program as its child.
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                process.kill()


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):
        _run(sys.argv[1:])
