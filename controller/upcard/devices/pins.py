from collections.abc import Callable, Iterator
from contextlib import contextmanager

from upcard.errors import UpcardError


@contextmanager
def claiming(pin: int, give_back: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Explains a failure to take a pin, after giving back those that were taken before it.

    A device left to the garbage collector can deadlock gpiozero, whose lock is not re-entrant.
    """
    try:
        yield
    except Exception as error:  # lgpio's errors have no narrower base
        give_back()
        spi = " GPIO 7 to 11 need SPI turned off." if 7 <= pin <= 11 else ""
        raise UpcardError(
            f"Cannot use GPIO {pin} ({error}). If the service is running, stop it with: "
            f"sudo systemctl stop upcard.{spi}"
        ) from error
