"""The yardstick for benchmarks/server.py: FastAPI that only commits a row and broadcasts."""

import argparse
import sqlite3
from contextlib import suppress
from itertools import count

import uvicorn
from fastapi import FastAPI, Request, WebSocket, WebSocketDisconnect

app = FastAPI()
sockets: list[WebSocket] = []
numbers = count(1)


@app.post("/api/tables/{code}/moves")
async def move(request: Request, code: str) -> dict[str, int]:
    number = next(numbers)
    with app.state.database as database:
        database.execute("INSERT INTO entries VALUES (?, ?)", [number, await request.body()])
    for socket in sockets:
        await socket.send_json({"number": number})
    return {"number": number}


@app.websocket("/api/tables/{code}/live")
async def live(socket: WebSocket, code: str) -> None:
    await socket.accept()
    sockets.append(socket)
    await socket.send_json({"number": 0})
    with suppress(WebSocketDisconnect):
        await socket.receive_text()
    sockets.remove(socket)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for flag in ("--host", "--port", "--data"):
        parser.add_argument(flag)
    flags = parser.parse_args()
    app.state.database = sqlite3.connect(flags.data)
    app.state.database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL")
    app.state.database.execute("CREATE TABLE entries (number INTEGER PRIMARY KEY, body)")
    uvicorn.run(app, host=flags.host, port=int(flags.port), log_level="warning", ws_per_message_deflate=False)
