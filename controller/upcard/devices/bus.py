"""The I2C bus as the displays see it, with or without a TCA9548A in the way."""

from upcard.devices.wires import I2c


class MultiplexerError(Exception):
    """The multiplexer does not answer."""


class Bus:
    def __init__(self, i2c: I2c, multiplexer: int | None) -> None:
        self._i2c, self._multiplexer = i2c, multiplexer
        self._channel: int | None = None

    def write(self, channel: int | None, address: int, data: bytes) -> None:
        if channel is not None and channel != self._channel:
            self.select(channel)
        try:
            self._i2c.write(address, data)
        except OSError:
            self._channel = None  # the multiplexer may have lost power, and its channel with it
            raise

    def select(self, channel: int) -> None:
        if self._multiplexer is None:
            return
        self._channel = None
        try:
            # A transfer of its own: the channel opens only at the STOP.
            self._i2c.write(self._multiplexer, bytes([1 << channel]))
        except OSError as error:
            raise MultiplexerError(
                f"The multiplexer (address 0x{self._multiplexer:02X}) does not answer. "
                "Check its power, SDA and SCL."
            ) from error
        self._channel = channel
