"""Checks a set-up from the computer outwards. What rests on a failed check is skipped."""

import os
import shutil
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from gpiozero import Factory

from upcard.config.wiring import DisplayWiring, ShoeWiring, Wiring
from upcard.devices.buttons import Buttons
from upcard.devices.displays.driver import Driver
from upcard.devices.displays.i2c import Bus, MultiplexerError, trouble_with
from upcard.devices.platform import Platform
from upcard.devices.signals import Signals
from upcard.diagnostics import Finding, Verdict
from upcard.diagnostics.machine import Machine, check_unoccupied
from upcard.diagnostics.shoe import greet
from upcard.errors import UpcardError
from upcard.storage import files
from upcard.storage.files import DamageError
from upcard.storage.history import damage_report, reading
from upcard.storage.lock import is_locked
from upcard.storage.phones import read_phones
from upcard.storage.tags import Tags

LEAST_FREE = 20_000_000  # bytes: many evenings' worth
_T = TypeVar("_T")


def examine(machine: Machine, wiring: Wiring, data: Path) -> Iterator[Finding]:
    if (yield from _check("computer", machine.identify)):
        for subject, check in machine.software_checks().items():
            yield from _check(subject, check)
        if not machine.is_real or (yield from _check("service", partial(check_unoccupied, data))):
            yield from _devices(machine, wiring)
            if wiring.shoe:
                yield from _check("shoe", partial(_shoe, machine, wiring.shoe))
            if wiring.shoe and wiring.shoe.reader and machine.is_real:
                yield from _check("tags", partial(_tags, data))
        else:
            yield Finding(Verdict.SKIP, "buttons and displays", "in use")
        yield _supply(machine.under_voltage())
    else:
        for subject in ("lgpio", "groups", "GPIO chip", "I2C", "displays", "under-voltage"):
            yield Finding(Verdict.SKIP, subject, "needs a Pi")
    yield from _check("data folder", lambda: _data_folder(data))


def _check(
    subject: str, check: Callable[[], _T], detail: str = ""
) -> Generator[Finding, None, _T | None]:
    try:
        result = check()
    except UpcardError as error:
        yield Finding(Verdict.FAIL, subject, str(error))
        return None
    yield Finding(Verdict.OK, subject, detail or str(result))
    return result


def _devices(machine: Machine, wiring: Wiring) -> Iterator[Finding]:
    with ExitStack() as opened:
        if pins := (yield from _check("GPIO chip", machine.open_pins, "open")):
            opened.callback(pins.close)
            yield from _check("pins", lambda: _pins(wiring, pins))
        if i2c := (yield from _check("I2C", machine.open_i2c, f"bus {wiring.i2c_bus} is open")):
            opened.callback(i2c.close)
        if not (pins and i2c):
            yield Finding(Verdict.SKIP, "displays", "they need the GPIO chip and I2C")
            return
        bus = yield from _check(
            "multiplexer", lambda: _bus(wiring, Platform(pins, i2c), opened), _mux(wiring)
        )
        for display in wiring.displays.values():
            if bus is None:
                yield Finding(Verdict.SKIP, display.name, "it is behind the multiplexer")
            else:
                yield from _check(display.name, partial(_display, display, bus))


def _pins(wiring: Wiring, pins: Factory) -> str:
    with closing(Buttons(wiring, pins, lambda: 0, lambda edge: None)) as buttons:
        down = [
            f"seat {seat} {button.name} (GPIO {wiring.buttons[seat, button]})"
            for seat, button in buttons.held_down()
        ]
    Signals(wiring, pins).close()
    if down:
        raise UpcardError(
            f"Down with nobody pressing: {', '.join(down)}. "
            "Look for a short to ground, or a switch wired by its normally closed contact."
        )
    return "all are free, and no button is down"


def _mux(wiring: Wiring) -> str:
    return f"answers at 0x{wiring.multiplexer:02X}" if wiring.multiplexer else "none in the config"


def _bus(wiring: Wiring, platform: Platform, opened: ExitStack) -> Bus:
    bus = opened.enter_context(closing(Bus(wiring, platform)))
    try:
        bus.select(0)
    except MultiplexerError as error:
        why = trouble_with(wiring.displays[1], error).begins
        raise UpcardError(f"{why} If there is none, set multiplexer = false.") from error
    except OSError:
        pass  # the display on that channel is to blame, and has its own check
    return bus


def _display(display: DisplayWiring, bus: Bus) -> str:
    try:
        Driver(display, bus).probe()
    except OSError as error:
        why = str(trouble_with(display, error).begins)
        other = replace(display, address=display.address ^ 1)
        with suppress(OSError):
            Driver(other, bus).probe()
            why += f" A display does answer at {other.place}: is that this one?"
        raise UpcardError(why) from error
    return f"answers at {display.place}"


def _shoe(machine: Machine, wiring: ShoeWiring) -> str:
    with closing(machine.open_shoe(wiring)) as shoe:
        return greet(shoe, wiring.reader)


def _tags(data: Path) -> str:
    if not (count := len(Tags(data).cards)) or count % 52:
        raise UpcardError(
            f"{count} cards are enrolled, which is not whole packs. Run: upcard shoe enrol"
        )
    return f"{count} cards are enrolled"


def _supply(under_voltage: bool | None) -> Finding:
    if under_voltage is None:
        return Finding(Verdict.SKIP, "under-voltage", "neither vcgencmd nor the kernel can tell")
    if under_voltage:
        fix = "The 5 V supply has sagged. Use the Pi's own power supply, and a short cable."
        return Finding(Verdict.FAIL, "under-voltage", fix)
    return Finding(Verdict.OK, "under-voltage", "none seen")


def _data_folder(data: Path) -> str:
    nearest = next(folder for folder in (data, *data.resolve().parents) if os.path.exists(folder))  # noqa: PTH110
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise UpcardError(
            f"{nearest} is not a folder that the table's user can write to. For the service's, "
            "use sudo; or check its owner, and that the disk is not read-only."
        )
    if (free := shutil.disk_usage(nearest).free) < LEAST_FREE:
        raise UpcardError(f"Only {free // 1_000_000} MB are free under {nearest}. Free some space.")
    for path in (*data.glob(f"{files.DATABASE}*"), *data.glob(f"{files.BACKUP}*")):
        if not os.access(path, os.W_OK):
            raise UpcardError(
                f"The table's user may not write to {path}. Check its owner and mode."
            )
    Tags(data)  # raises if it is damaged
    with reading(data, traceless=not is_locked(data)) as reader:
        reader.check(in_full=True)
        if report := damage_report(reader):
            raise UpcardError(report)
    try:
        read_phones(data)
    except DamageError as damage:
        raise UpcardError(
            f"{damage} The next start sets it aside: pair each phone again."
        ) from None
    if reader.newest.state is None:
        return f"{data} is ready for a first game"
    rounds = reader.newest.ends["rounds"]
    return f"{data} is sound, with {rounds:,} {'round' if rounds == 1 else 'rounds'}"
