"""A modelled display module: a controller behind 128x64 of glass."""

from PIL import Image, ImageChops

from upcard.sim.hardware.controllers import CONTROLLERS, PAGES

SIZE = (128, 64)


class DisplayModule:
    """Owns one controller, and turns its memory into what the glass shows."""

    def __init__(self, chip: str, address: int = 0x3C, upside_down: bool = False) -> None:
        self.address = address
        self.plugged_in, self.hanging = True, False
        self.controller = CONTROLLERS[chip]()
        self.changes = 0  # counts up, so that a watcher need not compare pictures
        self._upside_down = upside_down

    def receive(self, data: bytes) -> None:
        self.controller.receive(data)
        self.changes += 1

    def lose_power(self) -> None:
        self.controller = type(self.controller)()
        self.changes += 1

    @property
    def brightness(self) -> float:
        """0 when dark. Even the lowest contrast gives some light."""
        chip = self.controller
        return 0.3 + 0.7 * chip.contrast / 255 if chip.on and chip.supplied else 0

    def picture(self) -> Image.Image:
        """What someone in front of the display sees."""
        chip = self.controller
        if not self.brightness:
            return Image.new("1", SIZE)
        if chip.all_lit:
            return Image.new("1", SIZE, 255)
        columns = b"".join(chip.memory[x :: chip.COLUMNS] for x in range(chip.COLUMNS))
        image = Image.frombytes("1", (PAGES * 8, chip.COLUMNS), columns, "raw", "1;R")
        margin = (chip.COLUMNS - 128) // 2
        image = image.transpose(Image.Transpose.TRANSPOSE).crop((margin, 0, margin + 128, 64))
        image = ImageChops.offset(image, 0, -(chip.start_line + chip.offset))
        if chip.inverse:
            image = ImageChops.invert(image)
        image.paste(0, (0, chip.rows, *SIZE))
        # Modules bond the glass with segment 0 on the right and row 0 at the bottom.
        image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if not chip.rows_reversed:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return image.transpose(Image.Transpose.ROTATE_180) if self._upside_down else image
