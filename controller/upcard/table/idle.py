"""OLEDs burn in, so an idle table dims and then goes dark."""

from dataclasses import dataclass

from upcard.contract.timing import NEVER, Millis
from upcard.contract.view import Light


@dataclass
class Idle:
    dim_after: Millis  # 0 is never
    dark_after: Millis
    since: Millis

    def light(self, now: Millis) -> Light:
        if 0 < self.dark_after <= now - self.since:
            return Light.DARK
        return Light.DIM if 0 < self.dim_after <= now - self.since else Light.ON

    def deadline(self, now: Millis) -> Millis:
        changes = (self.since + after for after in (self.dim_after, self.dark_after))
        return min((at for at in changes if at > now), default=NEVER)
