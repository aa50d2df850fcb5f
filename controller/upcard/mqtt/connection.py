"""One connection to the broker, with each failure put as advice."""

import secrets
import select
import socket
import ssl
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTProtocolVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode

from upcard.config.broker import Broker
from upcard.errors import InputError, UpcardError
from upcard.textfile import read_text

MOST_BYTES = 65_536  # of a message that comes in
# Seconds. The broker gives a silent table up after one and a half keep-alives.
KEEP_ALIVE, PATIENCE = 10, 5
_REFUSED_LOGIN = 0x86, 0x87  # MQTT 5's "bad user name or password" and "not authorized"


class Letter(NamedTuple):
    """An MQTT message. In this program a `Message` is words for a person."""

    topic: str
    payload: bytes
    retain: bool = False
    expiry: int | None = None  # seconds
    acknowledged: bool = True  # QoS 1, or else 0


class Connection:
    """Owns a paho client that connects once. It works only in `serve`, on the caller's thread."""

    def __init__(
        self, broker: Broker, receive: Callable[[Letter], None], will: Letter | None = None
    ) -> None:
        """One with a will goes by the table's name, and so ends any that a power cut left open."""
        self._broker, self._receive = broker, receive
        self._unanswered: dict[int, str] = {}  # topics, by the id of their packet
        self._refusal = ""
        client_id = f"upcard/{broker.name}" if will else f"upcard-{secrets.token_hex(6)}"
        self._client = client = Client(
            CallbackAPIVersion.VERSION2, client_id, protocol=MQTTProtocolVersion.MQTTv5
        )
        client.on_connect, client.on_message = self._on_connect, self._on_message
        client.on_publish, client.on_subscribe = self._on_publish, self._on_subscribe
        client.connect_timeout = PATIENCE
        client.username_pw_set(broker.username, _password(broker.password_file))
        if broker.tls:
            client.tls_set_context(_trusting(broker.authority))
        if will:
            client.will_set(will.topic, will.payload, qos=1, retain=will.retain)
        limits = _properties(PacketTypes.CONNECT, MaximumPacketSize=MOST_BYTES)
        try:
            with self._explained():
                client.connect(broker.host, broker.port, KEEP_ALIVE, properties=limits)
            if not self.wait_for(client.is_connected, PATIENCE):
                raise self._failure("it does not answer. Is it an MQTT broker?")
        except BaseException:
            self.close()
            raise

    @property
    def is_idle(self) -> bool:
        """The broker has taken everything that it was sent."""
        return not self._unanswered

    def subscribe(self, *topics: str) -> None:
        if number := self._client.subscribe([(topic, 0) for topic in topics])[1]:
            self._unanswered[number] = topics[0]

    def publish(self, letter: Letter) -> None:
        topic, payload, retain, expiry, acknowledged = letter
        more = _properties(PacketTypes.PUBLISH, MessageExpiryInterval=expiry) if expiry else None
        sent = self._client.publish(topic, payload, int(acknowledged), retain, more)
        if acknowledged:
            self._unanswered[sent.mid] = topic

    def serve(self, seconds: float, *wakeups: socket.socket) -> None:
        """Waits so long for the broker or a wakeup, and then reads and writes what it can."""
        client = self._client
        if link := client.socket():
            if isinstance(link, ssl.SSLSocket) and link.pending():
                seconds = 0
            select.select([link, *wakeups], [link] * client.want_write(), [], max(0, seconds))
        was_connected = client.is_connected()
        with self._explained():
            failed = client.loop_read() or client.loop_write() or client.loop_misc()
        if self._refusal:
            raise self._failure(self._refusal)
        if failed and was_connected:
            raise self._failure("the connection was lost. Check the broker and the network.")
        if failed:
            raise self._failure("it hung up. Check port and tls, and that it speaks MQTT 5.")

    def wait_for(self, holds: Callable[[], object], seconds: float) -> bool:
        end = time.monotonic() + seconds
        while not holds() and (left := end - time.monotonic()) > 0:
            self.serve(left)
        return bool(holds())

    def finish(self) -> None:
        """Returns once the broker has taken everything."""
        if not self.wait_for(lambda: self.is_idle, PATIENCE):
            raise self._failure("it has stopped answering. Check the broker and the network.")

    def close(self) -> None:
        """With no goodbye, so that the broker publishes the will."""
        if link := self._client.socket():
            link.close()

    def _on_connect(
        self, _: Client, __: object, ___: object, code: ReasonCode, *more: object
    ) -> None:
        if code.value in _REFUSED_LOGIN:
            self._refusal = "it refuses the login. Check username and password_file."
        elif code.is_failure:
            self._refusal = f"it refuses this table ({code}). See the broker's log."

    def _on_publish(
        self, _: Client, __: object, number: int, code: ReasonCode, *more: object
    ) -> None:
        self._answered(number, [code], "publish")

    def _on_subscribe(
        self, _: Client, __: object, number: int, codes: list[ReasonCode], *more: object
    ) -> None:
        self._answered(number, codes, "read")

    def _answered(self, number: int, codes: list[ReasonCode], verb: str) -> None:
        if refused := next((code for code in codes if code.is_failure), None):
            topic = self._unanswered[number]
            self._refusal = f"this table may not {verb} {topic} ({refused}). Check its ACL."
        else:
            self._unanswered.pop(number, None)

    def _on_message(self, _: Client, __: object, message: MQTTMessage) -> None:
        if len(message.payload) <= MOST_BYTES:
            expiry = getattr(message.properties, "MessageExpiryInterval", None)
            self._receive(Letter(message.topic, bytes(message.payload), message.retain, expiry))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (socket.gaierror, UnicodeError) as error:
            raise self._failure("that name is not found. Check host, and the network.") from error
        except ConnectionRefusedError as error:
            why = "nothing listens there. Start the broker, and give it a listener on that port."
            raise self._failure(why) from error
        except ssl.SSLCertVerificationError as error:
            why = f"its certificate is refused ({error.verify_message.rstrip('.')})."
            raise self._failure(f"{why} Check tls, host and the clock.") from error
        except (ssl.SSLError, ConnectionResetError) as error:
            raise self._failure("it hung up. Check port and tls.") from error
        except OSError as error:
            why = f"it cannot be reached ({error.strerror or 'no answer'})."
            raise self._failure(f"{why} Check host, and the network.") from error

    def _failure(self, why: str) -> UpcardError:
        return UpcardError(f"Not connected to {self._broker.address}: {why}")


def _properties(packet: int, **values: int) -> Properties:
    properties = Properties(packet)
    for name, value in values.items():
        setattr(properties, name, value)
    return properties


def _password(path: Path | None) -> str | None:
    """No error names the file, since a password may have been typed in its place."""
    if path is None:
        return None
    try:
        password = read_text(path, 1024).strip("\n")
    except InputError as error:
        raise InputError(str(error).replace(str(path), "mqtt.password_file")) from None
    if not password or "\n" in password:
        raise InputError("mqtt.password_file must hold the password alone, on one line.")
    return password


def _trusting(authority: Path | None) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=authority)
    except OSError as error:
        why = "it holds no certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise InputError(f"Cannot read {authority}: {why}. Check mqtt.tls.") from None
