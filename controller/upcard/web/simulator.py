"""The simulator's routes: the page, and a WebSocket with presses one way and pixels the other."""

import asyncio
import base64
import contextlib
import json
import time
from collections import Counter
from pathlib import Path
from typing import Any

from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

from upcard.blackjack.rules import Rules
from upcard.errors import InputError
from upcard.screens.twin import twin
from upcard.service.program import Program
from upcard.service.script import Fault, Press, parse_step
from upcard.table.debounce import Button
from upcard.table.view import DEALER
from upcard.virtual.bench import Bench

FRAME = 0.02  # seconds between looks at the displays
# A touchpad's click lasts no time at all, and the debouncer would rightly drop it as noise.
SHORTEST_PRESS = 0.04


class Simulator:
    def __init__(self, program: Program, bench: Bench) -> None:
        self._program, self._bench = program, bench
        self._fingers: Counter[tuple[int, Button]] = Counter()  # over all open pages
        self._pixels: dict[int, tuple[int, str]] = {}

    def routes(self) -> list[BaseRoute]:
        page = StaticFiles(directory=Path(__file__).with_name("sim"), html=True)
        return [WebSocketRoute("/ws", self._connect), Mount("/", page)]

    def state(self) -> dict[str, Any]:
        """All that the page shows, in parts that are sent only when they change."""
        game = self._program.game
        names = {n: "dealer" if n == DEALER else str(n) for n in self._bench.displays}
        unplug = [{"label": n, "fault": f"display {n}", "lasts": True} for n in names.values()]
        unplugged = [n for n, module in self._bench.displays.items() if not module.plugged_in]
        return {
            "table": {
                "seats": len(game.view.seats),
                "dealer": DEALER in self._bench.displays,
                "faults": [{"group": "Unplug a display", "faults": unplug}],
            },
            "print": _felt_print(game.view.rules),
            "view": game.view.as_json(),
            "log": game.remarks,
            "faults": [f"display {names[number]}" for number in unplugged],
        } | {f"display-{number}": self._display(number) for number in self._bench.displays}

    def _display(self, number: int) -> dict[str, Any]:
        module = self._bench.displays[number]
        changes = module.changes
        if self._pixels.get(number, (None,))[0] != changes:
            pixels = base64.b64encode(self._bench.picture(number).tobytes()).decode()
            self._pixels[number] = changes, pixels
        text = (
            twin(self._program.scene.screens[number])
            if module.brightness
            else "The display is dark."
        )
        return {"pixels": self._pixels[number][1], "brightness": module.brightness, "text": text}

    async def _connect(self, socket: WebSocket) -> None:
        await socket.accept()
        held: dict[tuple[int, Button], float] = {}
        sending = asyncio.create_task(self._send_changes(socket))
        try:
            while (message := await socket.receive())["type"] == "websocket.receive":
                await self._obey(message.get("text") or "", held)
        except InputError as error:
            await socket.close(1008, str(error).encode()[:120].decode(errors="ignore"))
        finally:
            sending.cancel()
            for key in held:
                self._touch(key, -1)

    async def _send_changes(self, socket: WebSocket) -> None:
        # Each page polls for itself: one that stalls holds up nobody, and nothing queues for it.
        sent: dict[str, Any] = {}
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while True:
                state = self.state()
                if news := {key: part for key, part in state.items() if sent.get(key) != part}:
                    await socket.send_text(json.dumps(news))
                    sent = state
                await asyncio.sleep(FRAME)

    async def _obey(self, line: str, held: dict[tuple[int, Button], float]) -> None:
        """The page speaks in lines of a script."""
        match parse_step(line, self._bench.wiring):
            case Press("down", seat, buttons):
                for key in {(seat, button) for button in buttons} - held.keys():
                    held[key] = time.monotonic()
                    self._touch(key, +1)
            case Press("up", seat, buttons):
                for key in {(seat, button) for button in buttons} & held.keys():
                    shortest = self._program.config.file.buttons.debounce + SHORTEST_PRESS
                    await asyncio.sleep(held[key] + shortest - time.monotonic())
                    del held[key]
                    self._touch(key, -1)
            case Fault(display, mend):
                self._bench.plug(display, mend)
            case _:
                raise InputError("Send down, up, fault or mend.")

    def _touch(self, key: tuple[int, Button], fingers: int) -> None:
        self._fingers[key] += fingers
        self._bench.press(*key, down=self._fingers[key] > 0)


def _felt_print(rules: Rules) -> str:
    dealer = "Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer stands on all 17s"
    insurance = " · Insurance pays 2 to 1" if rules.insurance else ""
    return f"BLACKJACK PAYS {rules.blackjack_pays.replace(':', ' TO ')}\n{dealer}{insurance}"
