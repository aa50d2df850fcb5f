"""What a room can answer to: the events of a hand, and Home Assistant's discovery of them."""

import json
import re
from typing import Any, NamedTuple

from upcard.blackjack.payouts import Outcome
from upcard.contract.view import Phase, View
from upcard.mqtt.topics import Subtopic
from upcard.wording.hands import has_blackjack

DEALER_BLACKJACK, DEALER_BUST = "dealer_blackjack", "dealer_bust"
_PLAYER = "(value_json.seats[value_json.turn - 1].name or 'Seat ' ~ value_json.turn)"


def _sensor(value: str, **more: object) -> dict[str, Any]:
    """Clearing the broker sends an empty view, which then reads as unknown."""
    return {"value_template": "{{ (" + value + ") if value_json is defined else None }}", **more}


_SENSORS = {
    "phase": _sensor("value_json.phase", device_class="enum", options=list(Phase)),
    "turn": _sensor("value_json.turn or 0", icon="mdi:seat"),
    "player": _sensor(f"{_PLAYER} if value_json.turn else 'Nobody'", icon="mdi:account"),
}


class HandEvent(NamedTuple):
    """The payload of an event. Home Assistant makes attributes of all but `event_type`."""

    event_type: str
    round: int
    seat: int | None = None  # None is the dealer
    name: str = ""
    hand: int | None = None

    @property
    def key(self) -> "HandEvent":
        """A player may be renamed while their hand is still on show."""
        return self._replace(name="")


def hand_events(view: View) -> list[HandEvent]:
    """All that are on show. A blackjack or a bust is there before the round is paid."""
    found = []
    if has_blackjack(view.felt.dealer) or view.felt.dealer.total > 21:
        found.append(
            HandEvent(DEALER_BUST if view.felt.dealer.total > 21 else DEALER_BLACKJACK, view.round)
        )
    return found + [
        HandEvent(hand.outcome, view.round, seat.seat, str(seat.player.name), number)
        for seat in view.seats
        for number, hand in enumerate(seat.hands, 1)
        if hand.outcome
    ]


def discovery(table: str) -> dict[str, bytes]:
    """Each entity's config, by its topic."""
    # Its topics take only these letters. An underscore is spelt out too, so no two names meet.
    device = "upcard_" + re.sub("[^A-Za-z0-9-]", lambda found: f"_{ord(found[0]):x}_", table)
    events = {"event_types": [*Outcome, DEALER_BLACKJACK, DEALER_BUST], "icon": "mdi:cards-playing"}
    entities = [("sensor", key, Subtopic.VIEW, own) for key, own in _SENSORS.items()]
    return {
        f"homeassistant/{kind}/{device}/{key}/config": json.dumps(
            {
                "name": key.capitalize(),
                "unique_id": f"{device}_{key}",
                "device": {"identifiers": [device], "name": f"Upcard {table}", "model": "Upcard"},
                "origin": {"name": "Upcard"},
                "availability_topic": Subtopic.STATUS.of(table),
                "state_topic": topic.of(table),
                **own,
            }
        ).encode()
        for kind, key, topic, own in [*entities, ("event", "hand", Subtopic.EVENT, events)]
    }
