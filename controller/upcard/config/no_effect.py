"""Keys that are allowed, but do nothing at this table."""

from collections.abc import Iterator, Set

from upcard.blackjack.box import MAX_SEATS
from upcard.config.mistakes import KeyPath, Mistake
from upcard.config.schema import WIDE_DRIVERS, File
from upcard.config.wiring import Wiring
from upcard.contract.fittings import DEALER
from upcard.contract.prompt import Button
from upcard.contract.tournament import FEWEST_ENTRANTS

_OF_A_DISPLAY = ("driver", "rotate", "first_column", "cs_pin", "channel", "address")
_ON_I2C = 'the displays are on I2C. For SPI, set bus = "spi" under [displays]'
_ON_SPI = "the displays are on SPI"
_NARROW = f"only an {' or an '.join(WIDE_DRIVERS)} has columns to spare"


def idle_keys(file: File, wiring: Wiring) -> Iterator[tuple[KeyPath, str]]:
    """Every key that would do nothing, written or not, with the reason."""
    yield from ((("displays", key), why) for key, why in _of_the_bus(file, wiring))
    for number in (DEALER, *range(1, wiring.seats + 1)):
        section = ("dealer",) if number == DEALER else ("seat", str(number))
        yield from (((*section, key), why) for key, why in _of_a_place(number, wiring))
    for written in file.seat:
        if int(written) > wiring.seats:
            yield ("seat", written), f"the table's seats end at {wiring.seats}"


def dormant_keys(file: File, wiring: Wiring) -> Iterator[tuple[KeyPath, str]]:
    """Keys that are set, and stay in force for when another setting changes."""
    # The defaults.
    buzzer, panel, displays = type(file.buzzer)(), type(file.panel)(), type(file.displays)()
    if not wiring.buzzer.is_on:
        for key in ("passive",) if wiring.buzzer.is_driven else ("pin", "passive"):
            if getattr(file.buzzer, key) != getattr(buzzer, key):
                yield ("buzzer", key), 'sound is "off"'
    for key in () if file.panel.enabled else ("host", "port"):
        if getattr(file.panel, key) != getattr(panel, key):
            yield ("panel", key), "the panel is off"
    if file.tournament.rounds and wiring.seats < FEWEST_ENTRANTS:
        yield ("tournament", "rounds"), "a tournament needs two seats"
    shared = file.displays
    if not shared.multiplexer and shared.multiplexer_address != displays.multiplexer_address:
        yield ("displays", "multiplexer_address"), "there is no multiplexer"
    if 0 < shared.dark_after <= shared.dim_after != displays.dim_after:
        yield ("displays", "dim_after"), "the displays are dark by then"


def empty_seats(file: File, wiring: Wiring, for_phones: Set[int]) -> Iterator[Mistake]:
    """Computers take the seats that have no buttons first, and phones those with no display too."""
    playable = wiring.seats_with_buttons | for_phones
    bare = [seat for seat in range(1, wiring.seats + 1) if seat not in playable]
    named = [seat for seat in bare if (own := file.seat.get(str(seat))) and own.name]
    for seat in named:
        yield Mistake(("seat", str(seat), "name"), "this player has no buttons, and cannot play.")
    if (wanted := len(bare) - len(named)) > file.table.bots:
        why = f"seats with no buttons stay empty. For computer players, set bots = {wanted}."
        why += " For phones, give them display = false, and add a [panel] section."
        yield Mistake(("table", "seats"), why)
    if file.table.bots >= wiring.seats + (not file.table.kit):
        seats = min(MAX_SEATS, file.table.bots + 1)
        why = f"computers take every seat. To play beside them, set seats = {seats}."
        yield Mistake(("table", "bots"), why)


def _of_the_bus(file: File, wiring: Wiring) -> Iterator[tuple[str, str]]:
    if wiring.multiplexer is None:
        yield "reset_pin", "there is no multiplexer. The displays' RES goes by display_reset_pin"
    if wiring.spi:
        yield from dict.fromkeys(("i2c_bus", "multiplexer", "multiplexer_address"), _ON_SPI).items()
    else:
        yield from dict.fromkeys(("dc_pin", "spi_mhz"), _ON_I2C).items()
    if not any(display.driver in WIDE_DRIVERS for display in wiring.displays.values()):
        yield "first_column", _NARROW


def _of_a_place(number: int, wiring: Wiring) -> Iterator[tuple[str, str]]:
    if number != DEALER and number not in wiring.seats_with_buttons:
        yield from ((f"{button}_pin", "this seat has no buttons") for button in Button)
    if (display := wiring.displays.get(number)) is None:
        yield from ((key, "there is no display here. Set display = true") for key in _OF_A_DISPLAY)
        return
    if wiring.spi:
        yield from dict.fromkeys(("channel", "address"), _ON_SPI).items()
    else:
        yield "cs_pin", _ON_I2C
    if display.driver not in WIDE_DRIVERS:
        yield "first_column", _NARROW
