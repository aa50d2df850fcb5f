"""OLEDs burn in, so an idle table dims and then goes dark."""

from upcard.contract.settings import Settings
from upcard.contract.timing import NEVER, Millis
from upcard.contract.view import Light


class Idle:
    """Sets the light by how long it is since anything happened."""

    def __init__(self, settings: Settings, now: Millis) -> None:
        self.cold = True  # no round since start-up or dimming, so anyone may be at the table
        self._dim_after = settings.dim_after
        self._dark_after = settings.dark_after
        self._since = now

    def wake(self, now: Millis) -> None:
        if self.light(now) is not Light.ON:
            self.cold = True
        self._since = now

    def light(self, now: Millis) -> Light:
        if 0 < self._dark_after <= now - self._since:
            return Light.DARK
        return Light.DIM if 0 < self._dim_after <= now - self._since else Light.ON

    def deadline(self, now: Millis) -> Millis:
        changes = (self._since + after for after in (self._dim_after, self._dark_after))
        return min((at for at in changes if at > now), default=NEVER)
