"""Mistakes between keys, each of which is fine alone."""

from collections.abc import Container, Iterator

from upcard.blackjack.rules import at_odds, with_preset
from upcard.config.broker import missing_keys
from upcard.config.checks import boots_high, late_elimination
from upcard.config.kits import KITS
from upcard.config.mistakes import KeyPath, Mistake
from upcard.config.schema import File
from upcard.config.wiring import CHIP_ENABLES, SPI_BUS, DisplayWiring, Wiring
from upcard.contract.prompt import Button

STRAP_HINT = "Strap one display to 0x3D: move the resistor on its back from 0x78 to 0x7A."
OPTIONAL_OUTPUTS = ("lamp_pin", "pin", "reset_pin")  # which setup does not find or move
_INPUTS = [f"{button}_pin" for button in Button]


def conflicts(
    file: File, wiring: Wiring, written: Container[KeyPath], wrong: Container[KeyPath]
) -> Iterator[Mistake]:
    """A key that is already `wrong` holds only a default, which proves nothing."""
    start, least = file.chips.start, min(file.chips.bets)
    if start < least and ("chips", "start") not in wrong and ("chips", "bets") not in wrong:
        why = f"{start} chips cannot pay the smallest bet. Use at least {least}, or a smaller bet."
        yield Mistake(("chips", "start"), why)
    yield from _tournament(file, wrong)
    yield from missing_keys(file, wrong)
    if ("rules", "hole_card") not in wrong and ("rules", "preset") not in wrong:
        yield from (Mistake(("rules", key), why) for key, why in at_odds(with_preset(file.rules)))
    buzzer = wiring.buzzer
    if not buzzer.active_low and (high := boots_high(buzzer.pin)):
        yield Mistake(("buzzer", "pin"), high)
    if ("table", "kit") in wrong or ("displays", "bus") in wrong:
        return
    if not wiring.displays:
        why = "this table has no display. Give one to a seat, or to the dealer."
        yield Mistake(("seat", "1", "display"), why)
    yield from _pins(file, wiring, written, wrong)
    if wiring.spi:
        yield from _selects(wiring, wrong)
    elif ("displays", "multiplexer") not in wrong:
        yield from _addresses(wiring, written, wrong)


def _tournament(file: File, wrong: Container[KeyPath]) -> Iterator[Mistake]:
    plan, least = file.tournament, min(file.chips.bets)
    if plan.rounds is None:
        return
    if file.chips.mode == "felt":
        why = "a tournament has to count every stack, so it cannot use real chips."
        yield Mistake(("tournament",), f'{why} Take out this section, or mode = "felt".')
    if plan.chips and plan.chips < least and ("chips", "bets") not in wrong:
        why = f"{plan.chips} chips cannot pay the smallest bet. Use at least {least}."
        yield Mistake(("tournament", "chips"), why)
    late = late_elimination(plan.eliminate_after or (), plan.rounds)
    if late and ("tournament", "rounds") not in wrong:
        yield Mistake(("tournament", "eliminate_after"), late)


def _pins(
    file: File, wiring: Wiring, written: Container[KeyPath], wrong: Container[KeyPath]
) -> Iterator[Mistake]:
    used = [(path, pin) for path, pin in wiring.pins() if path not in wrong]
    of_spi = SPI_BUS | {pin: f"CE{n}" for n, pin in enumerate(CHIP_ENABLES)} if wiring.spi else {}
    keys = KITS[file.table.kit].keys if file.table.kit else {}
    unused = set(range(4, 28)) - {pin for _, pin in used} - of_spi.keys() - keys.keys()
    free = f"Free pins: {', '.join(map(str, sorted(unused))) or 'none'}."
    users: dict[int, KeyPath] = {}
    # Defaults claim their pins first, so that the blame falls on a line of the file.
    for path, pin in sorted(used, key=lambda use: use[0] in written):
        if (first := users.setdefault(pin, path)) != path:
            default = "" if first in written else " (by default)"
            why = f"is already used by {'.'.join(first)}{default}"
        elif pin in of_spi and not (path[-1] == "cs_pin" and pin in CHIP_ENABLES):
            why = f"is SPI's {of_spi[pin]}"
        elif pin in keys and path[-1] not in _INPUTS:
            why = "has one of the kit's keys, which would short it"
        else:
            continue
        stays = first != path and {first[-1], path[-1]} <= {*OPTIONAL_OUTPUTS}
        yield Mistake(path, f"GPIO {pin} {why}. {free}", is_clash=not stays)


def _selects(wiring: Wiring, wrong: Container[KeyPath]) -> Iterator[Mistake]:
    selects = {(*one.section, "cs_pin"): one.select for one in wiring.displays.values()}
    for path, pin in selects.items():
        if pin is None and path not in wrong:
            why = "on SPI only seats 1 to 4 have a default. Give it a pin, or set display = false."
            yield Mistake(path, why)
        elif pin == CHIP_ENABLES[1] and {*CHIP_ENABLES} < {*selects.values()}:
            why = "every transfer lowers GPIO 7 or 8, so with three displays one must stay unwired."
            yield Mistake(path, f"{why} Use another pin.")


def _addresses(
    wiring: Wiring, written: Container[KeyPath], wrong: Container[KeyPath]
) -> Iterator[Mistake]:
    def keys(display: DisplayWiring, among: Container[KeyPath]) -> list[KeyPath]:
        paths = ((*display.section, key) for key in ("channel", "address"))
        return [path for path in paths if path in among]

    if wiring.multiplexer is None:
        for display in wiring.displays.values():
            if (path := (*display.section, "channel")) in written and path not in wrong:
                yield Mistake(path, "there is no multiplexer. Take this out, or turn it on.")
        if len(wiring.displays) > 2 and ("table", "seats") in wrong:
            return
        if len(wiring.displays) > 2:
            yield Mistake(
                ("displays", "multiplexer"),
                f"without it only two displays fit, at 0x3C and 0x3D, and this table has "
                f"{len(wiring.displays)}. Add a multiplexer, use fewer seats, or give some "
                "display = false.",
            )
            return
    users: dict[str, DisplayWiring] = {}
    for display in sorted(wiring.displays.values(), key=lambda d: bool(keys(d, written))):
        if (
            not keys(display, wrong)
            and (first := users.setdefault(display.place, display)) != display
        ):
            path = next(iter(keys(display, written)), display.section)
            other = "address" if wiring.multiplexer is None else "channel or address"
            hint = (
                f" {STRAP_HINT}" if wiring.multiplexer is None and display.address == 0x3C else ""
            )
            why = f"{first.name} is already at {display.place}. Use another {other}.{hint}"
            yield Mistake(path, why, is_clash=True)


def needs_panel(file: File) -> Iterator[Mistake]:
    why = "these cards are keyed in on the operator panel, which is off. Add a [panel] section."
    if file.table.cards == "keyed":
        yield Mistake(("table", "cards"), why)
    elif file.table.cards == "shoe" and not file.shoe.reader:
        yield Mistake(("shoe", "reader"), why)
