from collections.abc import Iterator
from contextlib import contextmanager

from upcard.errors import UpcardError


@contextmanager
def claiming(pin: int) -> Iterator[None]:
    """Explains a failure to take a pin."""
    try:
        yield
    except Exception as error:  # lgpio's errors have no narrower base
        spi = " GPIO 7 to 11 need SPI turned off." if 7 <= pin <= 11 else ""
        raise UpcardError(
            f"Cannot use GPIO {pin} ({error}). If the service is running, stop it with: "
            f"sudo systemctl stop upcard.{spi}"
        ) from error
