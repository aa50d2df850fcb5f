"""A paho client that outlasts a message whose MQTT 5 properties it cannot read."""

from paho.mqtt.client import Client
from paho.mqtt.enums import MQTTErrorCode
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties, VariableByteIntegers

MOST_PROPERTY_BYTES = 1024  # paho is slow to read thousands of properties
_QOS_BITS = 0b0110
_NO_PROPERTIES = b"\x00"


class TolerantClient(Client):
    """Delivers such a message without its properties.

    paho would end the connection, and a retained message comes again on the next one. It has no
    public hook before it parses a packet, so this overrides a private method.
    """

    def _handle_publish(self) -> MQTTErrorCode:
        packet = self._in_packet["packet"]
        start = 2 + int.from_bytes(packet[:2])  # past the topic
        if self._in_packet["command"] & _QOS_BITS:
            start += 2  # past the packet's id
        length, length_bytes = VariableByteIntegers.decode(packet[start : start + 4])
        end = start + length_bytes + length
        if length > MOST_PROPERTY_BYTES or not _can_be_read(packet[start:end]):
            packet[start:end] = _NO_PROPERTIES
        return super()._handle_publish()


def _can_be_read(properties: bytearray) -> bool:
    try:
        Properties(PacketTypes.PUBLISH).unpack(bytes(properties))
    except Exception:  # paho raises its own errors, and those of struct, dict and str too
        return False
    return True
