"""I2C bytes over 200 seven-seat rounds, against luma's display() of the same changed frames."""

import random
from collections import Counter

import luma.oled.device
from PIL import Image

from measuring import Row, report
from support.tables import Evening, screens_of
from upcard.contract.prompt import TAP_HIT
from upcard.screens.model import Scene
from upcard.screens.render.paint import paint

ROUNDS = 200


class Tally:
    """What luma's own interface puts on the bus: an address and a control byte, then the rest."""

    sent = 0

    def command(self, *codes: int) -> None:
        self.sent += 2 + len(codes)

    def data(self, data: list[int]) -> None:
        self.sent += 2 + len(data)


def whole_frame() -> int:
    driver = luma.oled.device.ssd1306(tally := Tally())
    tally.sent = 0
    driver.display(Image.new("1", driver.size))
    return tally.sent


def rows() -> list[Row]:
    """Guests take 1 to 3 s to decide. They only tap, and bet together: no bars or countdowns."""
    evening = Evening(seats=7)
    rng = random.Random(1)
    displays = evening.app.displays
    frames = dict[int, bytes]()
    changes = Counter[int]()
    show = displays.show

    def counting(scene: Scene) -> None:
        for number, screen in screens_of(scene).items():
            frame = paint(screen).tobytes()
            changes[number] += frames.get(number, frame) != frame
            frames[number] = frame
        show(scene)

    displays.show = counting  # type: ignore[method-assign]
    counting(evening.app.displays.scene)
    before = evening.hardware.bus.bytes_sent
    while evening.view.round < ROUNDS or evening.view.phase != "betting":
        view = evening.view
        if not (asked := [seat for seat in view.seats if seat.prompt.offer(TAP_HIT)]):
            evening.do("wait 0.2")
            continue
        platform = []
        for seat in asked:
            low = seat.prompt.topic == "move" and seat.hands[0].total < 17
            platform.append(f"{seat.seat} {'hit' if low else 'stand'}")
        downs, ups = ("".join(f"{edge} {wire};" for wire in platform) for edge in ("down", "up"))
        evening.do(f"wait {rng.uniform(1, 3):.2f}; {downs} wait 0.1; {ups} wait 0.1")
    ours = evening.hardware.bus.bytes_sent - before
    lumas = changes.total() * whole_frame()
    evening.close()
    figure = f"{lumas / ours:.2f} times fewer ({ours:,} against {lumas:,})"
    return [Row("I2C bytes, refreshes and probes included", figure, lumas >= 5 * ours)]


if __name__ == "__main__":
    report(rows())
