"""Answers as the `tailscale` command does, from a folder of files. It opens no connection.

The first argument is the folder. state.json is the daemon's state, and sessions/ has the routes of each
foreground command, which count only while that command runs.
"""

import json
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

SIGN_IN = "https://login.tailscale.test/a/0123456789"
APPROVE = "https://login.tailscale.test/f/funnel?node=n123"
NO_DAEMON = "failed to connect to local tailscaled; it doesn't appear to be running"


def state_in(folder):
    return json.loads((folder / "state.json").read_text())


def write(file, value):
    (new := file.with_suffix(f".{os.getpid()}")).write_text(json.dumps(value))
    new.replace(file)


def route(name, port, target):
    place = f"{name}:{port}"
    return {
        "TCP": {str(port): {"HTTPS": True}},
        "Web": {place: {"Handlers": {"/": {"Proxy": target}}}},
        "AllowFunnel": {place: True},
    }


def sessions_in(folder):
    """By process id."""
    live = {}
    for session in (folder / "sessions").glob("*.json"):
        with suppress(psutil.NoSuchProcess, FileNotFoundError):
            if psutil.Process(int(session.stem)).status() != psutil.STATUS_ZOMBIE:
                live[session.stem] = json.loads(session.read_text())
    return live


def wait_for(look):
    while not look():
        time.sleep(0.03)


def deny(what, words):
    sys.exit(
        f"{what}\n\nUse 'sudo tailscale {' '.join(words)}'.\n"
        "To not require root, use 'sudo tailscale set --operator=$USER' once."
    )


def status(folder, state):
    node = {"DNSName": "", "Online": False}
    if state["backend"] == "Running":
        node = {"DNSName": f"{state['name']}.", "Online": state["online"]}
        if state["approved"]:
            node["CapMap"] = {"funnel": None, "https": None}
    link = SIGN_IN if state["backend"] == "NeedsLogin" and (folder / "asked").exists() else ""
    print(json.dumps({"BackendState": state["backend"], "AuthURL": link, "Self": node, "Peer": None}))


def up(folder, state):
    if not state["operator"]:
        deny("Access denied: checkprefs access denied", ["up"])
    if state["backend"] == "Stopped":
        write(folder / "state.json", state | {"backend": "Running"})
        return
    (folder / "asked").touch()
    print(f"\nTo authenticate, visit:\n\n\t{SIGN_IN}\n", file=sys.stderr, flush=True)
    wait_for(lambda: state_in(folder)["backend"] == "Running")
    print("Success.", file=sys.stderr)


def funnel(folder, state, flag, target):
    port = flag.removeprefix("--https=")
    if not state["approved"]:
        print(
            f"\nFunnel is not enabled on your tailnet.\nTo enable, visit:\n\n         {APPROVE}\n", flush=True
        )
        if not state["admin"]:
            return
        wait_for(lambda: state_in(folder)["approved"])
        print("Success.", flush=True)
    if any(port in routes.get("TCP", {}) for routes in [state["own"] or {}, *sessions_in(folder).values()]):
        sys.exit(f"sending serve config: updating config: listener already exists for port {port}")
    if not state["operator"]:
        deny("sending serve config: Access denied: serve config denied", ["funnel", flag, target])
    if state["shields"]:
        sys.exit("Unable to turn on Funnel while shields-up is enabled")
    session = folder / "sessions" / f"{os.getpid()}.json"
    write(session, route(state["name"], port, target))
    address = f"https://{state['name']}:{port}".removesuffix(":443")
    print(f"Available on the internet:\n\n{address}/\n|-- proxy {target}\n", flush=True)
    print("Press Ctrl+C to exit.", flush=True)
    wait_for(lambda: not session.exists() or not state_in(folder)["daemon"])


def main(folder, words):
    with (folder / "calls.txt").open("a") as calls:
        print(*words, file=calls)
    state = state_in(folder)
    if not state["daemon"]:
        sys.exit(NO_DAEMON)
    match words:
        case ["status", "--json", "--peers=false"]:
            status(folder, state)
        case ["serve", "status", "--json"]:
            live = sessions_in(folder)
            print(json.dumps((state["own"] or {}) | {"Foreground": live} if live else state["own"]))
        case ["up"]:
            up(folder, state)
        case ["funnel", flag, target] if flag.startswith("--https="):
            funnel(folder, state, flag, target)
        case _:
            sys.exit(f"The stand-in does not know {words}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
