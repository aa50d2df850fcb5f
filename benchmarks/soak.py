"""The whole program, with one seat, on virtual time, under random presses and faults."""

import logging
import random
import sys

from measuring import Row, report, resident_mebibytes
from support.books import assert_books_balance
from support.tables import Evening
from upcard.contract.prompt import Button
from upcard.sim.hardware.faults import POWER, Fault, possible_faults

TOML = 'table = {card_pace = 0, results_pause = 0, turn_timeout = 5}\nrules.surrender = "late"'


def rows(rounds: int = 100_000) -> list[Row]:
    """Power cuts are left out: a real one ends the process, and kills.py tries those."""
    logging.disable()
    evening, rng = Evening(TOML, seats=1), random.Random(1)
    parts = possible_faults(evening.config.wiring).items()
    faults = [Fault(part, kind) for part, kinds in parts for kind in kinds if part != POWER.part]
    early, pulled = 0.0, 0
    while evening.view.round < rounds:
        if rng.random() < 0.01:
            evening.set_fault(rng.choice(faults), present=True)
            pulled += 1
        elif evening.hardware.faults and rng.random() < 0.2:
            evening.set_fault(min(evening.hardware.faults), present=False)
        buttons = rng.choices([[Button.STAND], [Button.HIT], list(Button)], [70, 28, 2])[0]
        for down, span in [(True, rng.choices([5, 100, 1100], [2, 95, 3])[0]), (False, 350)]:
            for button in buttons:
                evening.hardware.press(1, button, down)
            evening.time.wait(span)
        if not early and evening.view.round >= rounds // 10:
            early = resident_mebibytes()
    late = resident_mebibytes()
    evening.close()
    settled = assert_books_balance(evening.data)
    logging.disable(logging.NOTSET)
    return [
        Row("soak", f"the books balance after {settled:,} settled rounds and {pulled:,} faults"),
        Row(
            "its memory, at the end and a tenth in",
            f"{late:.1f} MiB, {early:.1f} MiB",
            late <= 1.05 * early,
        ),
    ]


if __name__ == "__main__":
    report(rows(*map(int, sys.argv[1:])))
