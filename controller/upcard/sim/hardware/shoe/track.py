"""Cards on their way from the hopper to the felt. The tests also run this under MicroPython."""

# Tenths of a millimetre. A card's place is how far its front edge is past the hopper's gate.
CARD = 880
STAGING_BEAM = 700
EXIT_BEAM = 1100
GONE = EXIT_BEAM + CARD
EDGES = (STAGING_BEAM, EXIT_BEAM, STAGING_BEAM + CARD, GONE)  # where a beam changes
FEED_SPEED = 3  # in a millisecond
EJECT_SPEED = 9

# The Pico's pins.
AIN1 = 2
AIN2 = 3
BIN1 = 4
BIN2 = 5
NSLEEP = 6
STAGING_PIN = 10
EXIT_PIN = 11
HOPPER_PIN = 12


class Track:
    """Moves the cards as the motors' pins say, and tells which beams they cover."""

    def __init__(self) -> None:
        self.faults: set[str] = set()
        self.left: list[str] = []
        self.power_off()
        self.load([])

    def load(self, uids: list[str]) -> None:
        self._stack = list(reversed(uids))
        self._card: str | None = None
        self._place = 0
        self._dragging = False  # the next card came along, and the two are wedged in the gate
        self.left.clear()

    def power_off(self) -> None:
        self.pins = dict.fromkeys((AIN1, AIN2, BIN1, BIN2, NSLEEP), 0)

    def set_fault(self, kind: str, present: bool) -> None:
        if present:
            self.faults.add(kind)
        else:
            self.faults.discard(kind)
        if "double" not in self.faults:
            self._dragging = False

    def put_on_top(self, uid: "str | None") -> None:
        """With None, the card that was dealt last, or else a twin of the top one."""
        self._stack += [uid] if uid else self.left[-1:] or self._stack[-1:]

    def snagged(self) -> bool:
        return "snag" in self.faults and self._covers(EXIT_BEAM)

    def pull_out(self) -> None:
        if self._covers(EXIT_BEAM):
            self._leave()

    def feeding(self) -> int:
        """1 forwards, -1 backwards or 0."""
        return self.pins[NSLEEP] * (self.pins[AIN1] - self.pins[AIN2])

    def ejecting(self) -> int:
        return self.pins[NSLEEP] * (self.pins[BIN1] - self.pins[BIN2])

    def in_hopper(self) -> int:
        stack = 0 if "empty" in self.faults else len(self._stack)
        if self._card is not None and self._place < STAGING_BEAM:
            return stack + 1
        return stack

    def staged(self) -> bool:
        return self._covers(STAGING_BEAM)

    def exit(self) -> bool:
        return self._covers(EXIT_BEAM) or "blocked" in self.faults

    def level(self, pin: int) -> int:
        """A sensor's pin is low while it sees a card."""
        sensors = {HOPPER_PIN: self.in_hopper, STAGING_PIN: self.staged, EXIT_PIN: self.exit}
        sees_a_card = sensors[pin]()
        return 0 if sees_a_card else 1

    def tags(self) -> list[str]:
        """The UIDs that the reader can hear."""
        if not self._card or not self.staged() or "misread" in self.faults:
            return []
        return [self._card, self._stack[-1]] if self._dragging else [self._card]

    def next_edge(self) -> int | None:
        """Milliseconds until a sensor may change."""
        speed = self._speed()
        if speed > 0:
            gaps = [edge - self._place for edge in EDGES if edge > self._place]
        else:
            gaps = [self._place - edge + 1 for edge in EDGES if edge <= self._place]
        if not speed or not gaps:
            return None
        return (min(gaps) + abs(speed) - 1) // abs(speed)  # rounded up

    def advance(self, millis: int) -> None:
        """No further than `next_edge()`."""
        travel = self._speed() * millis
        if not travel:
            return
        if self._card is None:
            self._card = self._stack.pop()
            self._dragging = "double" in self.faults and bool(self._stack)
        self._place += travel
        if self._place >= GONE:
            self._leave()
        elif self._place <= 0:
            self._stack.append(self._card)
            self._card = None
            self._place = 0
            self._dragging = False

    def _speed(self) -> int:
        if not self.pins[NSLEEP] or "jam" in self.faults or self.snagged():
            return 0
        if self._card is None:
            return FEED_SPEED if self.feeding() > 0 and self.in_hopper() else 0
        if self._place < STAGING_BEAM or not self.ejecting():
            return FEED_SPEED * self.feeding() if self._place < CARD else 0
        return 0 if self._dragging or "blocked" in self.faults else EJECT_SPEED * self.ejecting()

    def _covers(self, beam: int) -> bool:
        return beam <= self._place < beam + CARD

    def _leave(self) -> None:
        assert self._card is not None
        self.left.append(self._card)
        self._card = None
        self._place = 0
