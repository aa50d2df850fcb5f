"""What the Pico runs at power-on. It is copied to the top of the board's file system."""

import os

import machine
import micropython

NO_KEY, CTRL_C = -1, 3
FLASH_NOTE = "flash-wanted"  # a file that keeps the next boot, and only that, at the prompt


def flash_wanted() -> bool:
    try:
        os.remove(FLASH_NOTE)  # noqa: PTH107
    except OSError:
        return False
    return True


def main() -> None:
    # Outside the `try`: a half-copied firmware has to end at the prompt, not reset for ever.
    from upcard_shoe import pico

    try:
        pico.serve()
        machine.WDT(timeout=8000)  # it cannot be stopped, and writing a file is slow
        open(FLASH_NOTE, "w").close()  # noqa: PTH123
        pico.sleep(300)  # for the host to read its answer and close the port
    finally:
        machine.reset()


if __name__ == "__main__":
    micropython.kbd_intr(NO_KEY)  # the port is also the prompt, where a stray 0x03 would stop us
    try:
        if not flash_wanted():
            main()
    finally:
        micropython.kbd_intr(CTRL_C)
