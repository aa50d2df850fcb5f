"""The simulator's routes: the page, and a WebSocket with presses one way and pixels the other."""

import asyncio
import base64
import re
import time
from collections import Counter
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from upcard.contract.commands import DropPress
from upcard.contract.prompt import Button
from upcard.contract.public import public_view
from upcard.contract.records import to_plain
from upcard.contract.timing import SECOND
from upcard.errors import InputError
from upcard.languages import language
from upcard.runtime.config_file import ConfigFile
from upcard.screens.text import to_text
from upcard.sim.hardware.faults import Fault, possible_faults
from upcard.sim.rig import Rig
from upcard.sim.script import Press, SetFault, Step, parse_line
from upcard.sim.sharing import LaptopOnly, is_this_laptop
from upcard.sim.words import DARK, page_words
from upcard.web.common.feed import Feed
from upcard.web.site import Site

# A touchpad's click lasts no time at all, and the debouncer would rightly drop it as noise.
SHORTEST_PRESS = 0.04
# The drawer leaves out the faults that only `doctor` and `selftest` notice.
_LABELS = {
    "cut": "Cut the power",
    "full": "Fill",
    "read-only": "Make read-only",
    "unplug": "Unplug",
    "reset": "Power-cycle",
    "hang": "Hang",
    "jam": "Jam",
    "empty": "Empty",
    "misread": "Misread",
    "double": "Two cards",
    "blocked": "Block the exit",
    "twice": "Card seen twice",
    "unknown": "Unknown card",
    "taken": "Card taken out",
    "noise": "Line noise",
}


def simulator_app(rig: Rig, file: ConfigFile) -> Starlette:
    """A rig that has an address is shared with the network, but for its wires and faults."""
    site, page = Site(lambda: rig.app, file, rig.address, trusted=is_this_laptop), Simulator(rig)
    rig.subscribers += [site.notify, page.feed.notify]
    rig.hardware.on_change = page.feed.notify
    rig.on_power, rig.on_broker = site.on_power, site.on_broker
    return site.with_routes([Mount("/", routes=page.routes(), middleware=[Middleware(LaptopOnly)])])


class Simulator:
    """Owns the fingers that open pages have on the buttons, and the feed of what they show."""

    def __init__(self, rig: Rig) -> None:
        self._rig, self._hardware = rig, rig.hardware
        self._faults = [
            {
                "group": part.capitalize(),
                "faults": [
                    {"label": _label(fault), "fault": str(fault), "lasts": fault.lasts}
                    for kind in kinds
                    if kind in _LABELS or kind in tuple(Button)
                    for fault in [Fault(part, kind)]
                ],
            }
            for part, kinds in possible_faults(rig.config.wiring).items()
            if kinds[0] in (*_LABELS, Button.HIT)
        ]
        self._fingers: Counter[tuple[int, Button]] = Counter()  # over all open pages
        self.feed = Feed(self.state)
        self._pixels: dict[int, tuple[int, str]] = {}

    def routes(self) -> list[BaseRoute]:
        page = StaticFiles(directory=Path(__file__).with_name("page"), html=True)
        return [WebSocketRoute("/ws", self._connect), Mount("/", page)]

    def state(self) -> dict[str, Any]:
        """All that the page shows, in parts that are sent only when they change."""
        view, wiring = self._rig.app.loop.view, self._hardware.wiring
        return {
            "table": {
                "lamps": list(wiring.lamps),
                "displays": list(wiring.displays),
                "buttons": list(wiring.buttons),
                "faults": self._faults,
            },
            **page_words(view, self._rig.powered),
            "view": to_plain(public_view(view)),
            "requests": len(view.door.requests),
            "lamps": {seat: self._hardware.is_high(pin) for seat, pin in wiring.lamps.items()},
            "shoe": self._hardware.shoe.state() if self._hardware.shoe else None,
            "powered": self._rig.powered,
            "sound": view.settings.sound,
            "beeps": [self._hardware.buzzer.notes, self._hardware.buzzer.last_pitch],
            "log": self._rig.app.log.lines,
            "faults": sorted(map(str, self._hardware.faults)),
        } | {f"display-{number}": self._display(number) for number in self._hardware.displays}

    def _display(self, number: int) -> dict[str, Any]:
        module = self._hardware.displays[number]
        changes = module.changes
        if self._pixels.get(number, (None,))[0] != changes:
            pixels = base64.b64encode(self._hardware.picture(number).tobytes()).decode()
            self._pixels[number] = changes, pixels
        screen = self._rig.app.displays.scene.screen(number)
        text = to_text(screen) if module.brightness else language(screen.language)(DARK)
        return {"pixels": self._pixels[number][1], "brightness": module.brightness, "text": text}

    async def _connect(self, socket: WebSocket) -> None:
        await socket.accept()
        held: dict[tuple[int, Button], float] = {}
        sending = asyncio.create_task(self.feed.push(socket))
        try:
            while (message := await socket.receive())["type"] == "websocket.receive":
                # The page speaks in lines of a script, and has one word of its own.
                line = message.get("text") or ""
                if cancel := re.fullmatch("cancel ([1-7])", line):
                    self._cancel(int(cancel[1]), held)
                    continue
                for step in parse_line(line, self._hardware.wiring):
                    await self._obey(step, held)
        except InputError as error:
            await socket.close(1008, str(error).encode()[:120].decode(errors="ignore"))
        finally:
            sending.cancel()
            for seat in {seat for seat, _ in held}:
                self._cancel(seat, held)

    async def _obey(self, step: Step, held: dict[tuple[int, Button], float]) -> None:
        match step:
            case Press("down", seat, buttons):
                for key in {(seat, button) for button in buttons} - held.keys():
                    held[key] = time.monotonic()
                    self._touch(key, +1)
            case Press("up", seat, buttons):
                for key in {(seat, button) for button in buttons} & held.keys():
                    shortest = self._rig.config.settings.debounce / SECOND + SHORTEST_PRESS
                    await asyncio.sleep(held[key] + shortest - time.monotonic())
                    del held[key]
                    self._touch(key, -1)
            case SetFault(fault, present):
                self._rig.set_fault(fault, present)
            case _:
                raise InputError("Send down, up, fault or mend.")

    def _cancel(self, seat: int, held: dict[tuple[int, Button], float]) -> None:
        """Lets go of a page's buttons at a seat, without the tap that letting go would be."""
        if keys := [key for key in held if key[0] == seat]:
            self._rig.app.loop.post(DropPress(seat))
        for key in keys:
            del held[key]
            self._touch(key, -1)

    def _touch(self, key: tuple[int, Button], fingers: int) -> None:
        self._fingers[key] += fingers
        self._hardware.press(*key, down=self._fingers[key] > 0)


def _label(fault: Fault) -> str:
    is_a_button = fault.part.startswith("button")
    return f"Stick {fault.kind.upper()}" if is_a_button else _LABELS[fault.kind]
