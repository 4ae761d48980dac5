"""Asking for alerts, and the service worker's script."""

from pathlib import Path
from typing import cast

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel

from gamenight.alerts.push_services import PushServices
from gamenight.alerts.subscriptions import Address, Subscription
from gamenight.alerts.turn_alerts import TurnAlerts
from gamenight.engine.message import Message
from gamenight.web.render import answer
from gamenight.web.site import body_of, key_from, registry_of

router = APIRouter()


class AlertsStatus(Message):
    server_key: str  # what a browser subscribes with


class Unsubscribe(BaseModel):
    endpoint: str


def add_alerts(app: FastAPI, push_services: PushServices) -> None:
    registry = app.state.registry
    registry.services.alerts = TurnAlerts(registry, app.state.site.door.alerts_secret, push_services)
    app.include_router(router)


def _alerts_of(request: Request) -> TurnAlerts:
    return cast(TurnAlerts, registry_of(request).services.alerts)


# At the root, since a service worker sees only the pages below its own address.
@router.get("/service-worker.js")
async def service_worker() -> Response:
    return FileResponse(Path(__file__).parent / "worker" / "service_worker.js")


@router.get("/api/alerts")
async def status(request: Request) -> Response:
    return answer(AlertsStatus(server_key=(await _alerts_of(request).sender()).public_key))


@router.post("/api/alerts/subscribe")
async def subscribe(request: Request) -> Response:
    address, alerts = await body_of(request, Address), _alerts_of(request)
    (await alerts.sender()).check(address)
    new = Subscription(**vars(address), key=key_from(request), host=(request.url.hostname or "")[:253])
    if await alerts.subscriptions.add(new):
        registry_of(request).announce_all()
    return answer(Message())


@router.post("/api/alerts/unsubscribe")
async def unsubscribe(request: Request) -> Response:
    wish = await body_of(request, Unsubscribe)
    if await _alerts_of(request).subscriptions.remove(key_from(request), wish.endpoint):
        registry_of(request).announce_all()
    return answer(Message())
