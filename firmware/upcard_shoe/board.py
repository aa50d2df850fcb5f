"""Which pin is which, and the firmware put together from them."""

from upcard_shoe.dispenser import Dispenser
from upcard_shoe.mechanism import Mechanism
from upcard_shoe.mfrc522 import Mfrc522
from upcard_shoe.timer import Timer
from upcard_shoe.verbs import Verbs
from upcard_shoe.wire import Wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from upcard_shoe.mechanism import Output, Sensor

AIN1, AIN2, BIN1, BIN2, NSLEEP = 2, 3, 4, 5, 6  # the DRV8833: A feeds and B ejects
STAGING, EXIT, HOPPER = 10, 11, 12  # low when a card is there
MISO, CS, SCK, MOSI, RST = 16, 17, 18, 19, 20  # the MFRC522, on SPI0


def assemble(
    boot: str,
    output: "Callable[[int], Output]",
    sensor: "Callable[[int], Sensor]",
    transfer: "Callable[[bytes], bytes]",
    wire: Wire,
    feed_watchdog: "Callable[[], None]",
) -> Dispenser:
    timer = Timer()
    motors = (output(AIN1), output(AIN2)), (output(BIN1), output(BIN2))
    sensors = sensor(HOPPER), sensor(STAGING), sensor(EXIT)
    mechanism = Mechanism(timer, motors, output(NSLEEP), sensors)
    verbs = Verbs(timer, mechanism, Mfrc522(timer, transfer))
    return Dispenser(boot, timer, wire, verbs, feed_watchdog)
