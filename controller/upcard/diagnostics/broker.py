"""Checks that the broker lets this table in, and that its name is free."""

from pathlib import Path

from upcard.config.broker import Broker
from upcard.errors import UpcardError, quoted
from upcard.mqtt.names import PROBE, holder_of, name_is_taken
from upcard.mqtt.outbox import read_sent


def examine_broker(broker: Broker, data: Path) -> str:
    """It disturbs no table that is running."""
    holder = holder_of(broker, PROBE)
    sent = read_sent(data)
    if holder is None and sent and sent.refusal:
        raise UpcardError(f"{sent.refusal} That is as the table last found it.")
    if holder is None:
        return f"{broker.address} lets the table in, and the name {quoted(broker.name)} is free"
    if sent is None:
        raise UpcardError(f"{name_is_taken(broker)} Or, if that is this table, give its --data.")
    if holder != sent.run:
        raise name_is_taken(broker)
    return f"the table is connected to {broker.address} as {quoted(broker.name)}"
