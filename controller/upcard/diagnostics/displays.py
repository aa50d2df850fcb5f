"""The doctor's checks of the displays and their bus."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial

from upcard.config.conflicts import STRAP_HINT
from upcard.config.wiring import DisplayWiring, Wiring
from upcard.contract.timing import Millis
from upcard.devices.displays.driver import Driver
from upcard.devices.displays.i2c import I2cLink, MultiplexerError, hangs
from upcard.devices.displays.link import open_link
from upcard.devices.displays.reset import ResetLine
from upcard.devices.platform import Platform
from upcard.diagnostics import Finding, Verdict, check
from upcard.errors import UpcardError


def examine_displays(
    wiring: Wiring, platform: Platform, wait: Callable[[Millis], None]
) -> Iterator[Finding]:
    bus, detail = ("SPI", "open") if wiring.spi else ("I2C", f"bus {wiring.i2c_bus} is open")
    with ExitStack() as parts:

        def reset(pin: int) -> str:
            parts.enter_context(closing(ResetLine(pin, platform.pins))).run(wait)
            return f"pulsed on GPIO {pin}"

        link = yield from check(bus, partial(open_link, wiring, platform), detail)
        if link is None:
            yield Finding(Verdict.SKIP, "displays", f"they need {bus}")
            return
        parts.callback(link.close)
        if wiring.display_reset_pin:
            yield from check("displays' reset", partial(reset, wiring.display_reset_pin))
        if isinstance(link, I2cLink):
            yield from _on_i2c(wiring, link)
        else:
            for display in wiring.displays.values():
                why = f"{display.place}. Nothing answers on SPI, so look at it in upcard selftest"
                yield Finding(Verdict.SKIP, display.name, why)


def _on_i2c(wiring: Wiring, link: I2cLink) -> Iterator[Finding]:
    reachable = yield from check("multiplexer", partial(_multiplexer, wiring, link))
    for display in wiring.displays.values():
        if reachable:
            yield from check(display.name, partial(_display, display, wiring, link))
        else:
            yield Finding(Verdict.SKIP, display.name, "it is behind the multiplexer")


def _multiplexer(wiring: Wiring, link: I2cLink) -> str:
    if wiring.multiplexer is None:
        return "none in the config"
    try:
        link.select(0)
    except MultiplexerError as error:
        some = next(iter(wiring.displays.values()), DisplayWiring(1, "ssd1306", 0, 0, channel=0))
        why = f"{link.trouble_with(some, error).begins} If there is none, set multiplexer = false."
        if _answers(replace(some, channel=None, address=0x3C), link):
            why += " A display answers without it. To describe your table, run: upcard setup"
        raise UpcardError(why) from error
    except OSError:
        pass  # the display on that channel is to blame, and has its own check
    return f"answers at 0x{wiring.multiplexer:02X}"


def _display(display: DisplayWiring, wiring: Wiring, link: I2cLink) -> str:
    try:
        Driver(display, link).probe()
    except OSError as error:
        why = str(link.trouble_with(display, error).begins)
        other = replace(display, address=display.address ^ 1)
        if not hangs(error) and _answers(other, link):
            taken = any(one.place == other.place for one in wiring.displays.values())
            if not taken:
                why += f" A display does answer at {other.place}: is that this one?"
            elif other.address == 0x3C:
                why += f" Both may be at 0x3C, as they are sold. {STRAP_HINT}"
        raise UpcardError(why) from error
    return f"answers at {display.place}"


def _answers(display: DisplayWiring, link: I2cLink) -> bool:
    with suppress(OSError):
        Driver(display, link).probe()
        return True
    return False
