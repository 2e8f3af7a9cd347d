"""The list of a player's devices, each of which can be removed."""

from datetime import datetime
from functools import partial
from typing import Final

from tetris_client.settings import palette
from tetris_client.ui.client.client import Client
from tetris_client.ui.kit.canvas import BODY, SMALL, Rect
from tetris_client.ui.kit.scroller import Scroller
from tetris_client.ui.kit.widgets import Widgets
from tetris_client.ui.screens.confirm import ConfirmScreen
from tetris_core.protocol.events import KnownDevice
from tetris_core.protocol.names import printable
from tetris_core.protocol.requests import FetchDevices, RemoveDevice
from tetris_core.translation import tr
from tetris_core.words.players import (
    DEVICE_LAST_USED,
    REMOVE_DEVICE,
    REMOVE_DEVICE_WARNING,
    TAKE_ME_OFF,
    TAKE_ME_OFF_WARNING,
    THIS_DEVICE,
    UNKNOWN_DEVICE,
    YOUR_DEVICES,
)

_FETCH_EVERY: Final = 3.0


class DevicePanel:
    def __init__(self, client: Client) -> None:
        self._client = client
        self.scroller = Scroller()
        self._fetch_at = 0.0

    def update(self, now: float) -> None:
        """The server does not say when the organiser, or a card, adds a device."""
        if now >= self._fetch_at:
            self._fetch_at = now + _FETCH_EVERY
            self._client.session.send(FetchDevices())

    def draw(self, ui: Widgets, area: Rect) -> None:
        devices, body = self._client.session.devices or (), ui.panel(area, YOUR_DEVICES())
        for index, rect in self.scroller.rows(ui, body, len(devices), 58):
            device, canvas = devices[index], ui.canvas
            control = self.scroller.control(ui, index, rect, lambda at: f"device {devices[at].id}")
            control.activate = control.erase = partial(self._ask_to_remove, device)
            ui.frame(control)
            taken = canvas.text(
                tr("Remove"), rect.right - 16, rect.centre_y, BODY, palette.DANGER, align="right"
            )
            fit, label = rect.width - taken - 44, printable(device.label) or UNKNOWN_DEVICE()
            canvas.text(label, rect.x + 16, rect.y + 20, BODY, bold=True, fit=fit)
            colour = palette.GOOD if device.in_use else palette.MUTED
            canvas.text(_describe_use(device), rect.x + 16, rect.y + 40, SMALL, colour, fit=fit)

    def _ask_to_remove(self, device: KnownDevice) -> None:
        client = self._client
        name, remove = printable(client.session.name), RemoveDevice(device.id)
        question = TAKE_ME_OFF() if device.in_use else REMOVE_DEVICE()
        warning = (TAKE_ME_OFF_WARNING if device.in_use else REMOVE_DEVICE_WARNING)(name=name)
        send = partial(client.session.send, remove)
        client.app.open(ConfirmScreen(client.app, question, tr("Remove"), send, warning))


def _describe_use(device: KnownDevice) -> str:
    if device.in_use:
        return THIS_DEVICE()
    try:
        seen = datetime.fromisoformat(device.seen or "").astimezone()
    except (ValueError, OverflowError, OSError):
        return ""
    return DEVICE_LAST_USED(date=f"{seen:%Y-%m-%d %H:%M}")
