"""All that the rest of the program has to do with the broker."""

from collections.abc import Callable
from pathlib import Path

from upcard.config.broker import Broker
from upcard.contract.view import View
from upcard.mqtt.publisher import Publisher
from upcard.mqtt.retrying import LinkStatus
from upcard.mqtt.subscriber import FloorSubscriber
from upcard.mqtt.updates import Updates


class BrokerLink:
    """Starts and stops the two connections. They call `on_change`, on their own threads."""

    def __init__(
        self, broker: Broker, folder: Path, run: str, view: View, on_change: Callable[[], None]
    ) -> None:
        self.updates = Updates(view)
        self._publisher = Publisher(broker, on_change, folder, run, self.updates)
        self._subscriber = FloorSubscriber(broker, on_change)
        self._is_watching = False
        self._publisher.start()

    @property
    def status(self) -> LinkStatus:
        own = self._publisher.status
        floor = self._subscriber.status
        if own.is_healthy and floor.has_failed:
            return own._replace(
                text=f"{own.text}, but the floor is not. {floor.text}", is_healthy=False
            )
        return own

    def watch(self) -> FloorSubscriber:
        """It starts at the first call, so a table whose floor nobody opens reads none of it."""
        if not self._is_watching:
            self._is_watching = True
            self._subscriber.start()
        return self._subscriber

    def close(self) -> None:
        """What has not gone out in a few seconds goes after the next start."""
        self._subscriber.stop()
        self._publisher.stop()
        self.updates.wake()
        self._publisher.join()
