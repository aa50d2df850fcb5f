"""One connection to the broker, with each failure put as advice.

paho runs no thread here. `publish` and `subscribe` send a packet and note that it awaits an answer.
`serve` does the reading, and paho calls the `_on_` methods from inside it. Those only note a
refusal, which `serve` raises once paho has returned. A connection that has failed is not used
again: the caller makes a new one.
"""

import math
import secrets
import select
import socket
import ssl
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion, MQTTErrorCode, MQTTProtocolVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from upcard.config.broker import Broker
from upcard.errors import UpcardError
from upcard.mqtt.credentials import read_password, tls_context
from upcard.mqtt.read_limit import ReadLimit
from upcard.mqtt.tolerant_client import TolerantClient

MOST_BYTES = 65_536  # of a message that comes in
MOST_IN_FLIGHT = 5  # paho does not keep to the broker's own limit
# Seconds. The broker gives a silent table up after one and a half keep-alives.
KEEP_ALIVE = 10
TIMEOUT = 5
_REFUSED_LOGIN = 0x86, 0x87  # MQTT 5's "bad user name or password" and "not authorized"


class MqttMessage(NamedTuple):
    """One that goes out or comes in."""

    topic: str
    payload: bytes
    retain: bool = False
    expiry: int | None = None  # seconds
    qos: int = 1


class AclError(UpcardError):
    """The broker let the table in, but keeps it from a topic."""


class Connection:
    """A paho client that connects once. It works only in `serve`, on the caller's thread."""

    def __init__(
        self,
        broker: Broker,
        receive: Callable[[MqttMessage], None],
        client_id: str = "",
        will: MqttMessage | None = None,
    ) -> None:
        self._broker = broker
        self._receive = receive
        self._limit = ReadLimit()
        self._unanswered: dict[int, str] = {}  # topics, by the id of their packet
        self._answer_by = math.inf
        self._refusal: UpcardError | None = None
        self._was_accepted = False
        self._client = self._new_client(client_id or f"upcard-{secrets.token_hex(6)}", will)
        try:
            self._connect()
        except BaseException:
            self.close()
            raise

    def _new_client(self, client_id: str, will: MqttMessage | None) -> Client:
        broker = self._broker
        client = TolerantClient(
            CallbackAPIVersion.VERSION2, client_id, protocol=MQTTProtocolVersion.MQTTv5
        )
        client.on_connect = self._on_connect
        client.on_message = self._on_message
        client.on_publish = self._on_publish
        client.on_subscribe = self._on_subscribe
        client.connect_timeout = TIMEOUT
        client.max_inflight_messages = MOST_IN_FLIGHT
        client.username_pw_set(broker.username, read_password(broker.password_file))
        if broker.tls:
            client.tls_set_context(tls_context(broker.authority))
        if will:
            client.will_set(will.topic, will.payload, will.qos, will.retain)
        return client

    def _connect(self) -> None:
        limits = Properties(PacketTypes.CONNECT)
        limits.MaximumPacketSize = MOST_BYTES
        with self._explained():
            self._client.connect(
                self._broker.host, self._broker.port, KEEP_ALIVE, properties=limits
            )
        if not self.wait_for(self._client.is_connected, TIMEOUT):
            raise self._failure("it does not answer. Check port, and that the broker has not hung.")

    @property
    def is_idle(self) -> bool:
        """The broker has acknowledged everything."""
        return not self._unanswered

    def subscribe(self, topics: Sequence[str], only_news: bool = False) -> None:
        """With `only_news`, neither what is retained comes, nor what this connection sends."""
        retained = SubscribeOptions.RETAIN_DO_NOT_SEND if only_news else 0
        options = SubscribeOptions(noLocal=only_news, retainHandling=retained)
        _, number = self._client.subscribe([(topic, options) for topic in topics])
        if number:
            self._expect_answer(number, topics[0])

    def publish(self, *messages: MqttMessage) -> None:
        for message in messages:
            properties = Properties(PacketTypes.PUBLISH)
            if message.expiry:
                properties.MessageExpiryInterval = message.expiry
            sent = self._client.publish(
                message.topic, message.payload, message.qos, message.retain, properties
            )
            if message.qos:
                self._expect_answer(sent.mid, message.topic)

    def serve(self, seconds: float, *wakeups: socket.socket) -> None:
        """Waits at most so long for the broker or a wakeup, then reads and writes what it can."""
        self._limit.wait()
        self._wait_for_traffic(seconds, wakeups)
        client = self._client
        with self._explained():
            failed = client.loop_read() or client.loop_write() or client.loop_misc()
        self._raise_any_trouble(failed)

    def _wait_for_traffic(self, seconds: float, wakeups: Sequence[socket.socket]) -> None:
        link = self._client.socket()
        if not link:
            return
        if isinstance(link, ssl.SSLSocket) and link.pending():
            return  # select cannot see what TLS has read already
        to_write = [link] if self._client.want_write() else []
        timeout = min(max(0, seconds), KEEP_ALIVE / 4)  # so that pings go out in time
        select.select([link, *wakeups], to_write, [], timeout)

    def _raise_any_trouble(self, failed: MQTTErrorCode) -> None:
        if self._refusal:
            raise self._refusal
        if failed and not self._was_accepted:
            raise self._failure("it hung up. Check port and tls, and that it speaks MQTT 5.")
        if failed == MQTTErrorCode.MQTT_ERR_PROTOCOL:
            raise self._failure("it sent something that is not MQTT 5. See the broker's log.")
        if failed:
            raise self._failure("the connection was lost. Check the broker and the network.")
        if self._limit.is_overrun:  # a new connection skips what has piled up
            raise self._failure("it sends too much. Find what floods the topics under upcard/.")
        # A broker that is overrun drops acknowledgements, and still answers pings.
        if self._unanswered and time.monotonic() > self._answer_by:
            raise self._failure("it has stopped answering. Check the broker and the network.")

    def wait_for(self, holds: Callable[[], object], seconds: float = math.inf) -> bool:
        end = time.monotonic() + seconds
        while not holds() and time.monotonic() < end:
            self.serve(end - time.monotonic())
        return bool(holds())

    def flush(self) -> None:
        self.wait_for(lambda: self.is_idle)

    def close(self) -> None:
        """With no goodbye, so that the broker publishes the will."""
        if link := self._client.socket():
            link.close()

    def _on_connect(
        self, _: Client, __: object, ___: object, code: ReasonCode, *more: object
    ) -> None:
        self._was_accepted = not code.is_failure
        if code.value in _REFUSED_LOGIN:
            self._refusal = self._failure("it refuses the login. Check username and password_file.")
        elif code.is_failure:
            self._refusal = self._failure(f"it refuses this table ({code}). See the broker's log.")

    def _on_publish(
        self, _: Client, __: object, number: int, code: ReasonCode, *more: object
    ) -> None:
        self._answered(number, [code], "publish")

    def _on_subscribe(
        self, _: Client, __: object, number: int, codes: list[ReasonCode], *more: object
    ) -> None:
        self._answered(number, codes, "read")

    def _expect_answer(self, number: int, topic: str) -> None:
        if self.is_idle:
            self._answer_by = time.monotonic() + TIMEOUT
        self._unanswered[number] = topic

    def _answered(self, number: int, codes: list[ReasonCode], verb: str) -> None:
        refusals = [code for code in codes if code.is_failure]
        if refusals:
            why = f"this table may not {verb} {self._unanswered[number]} ({refusals[0]})."
            self._refusal = self._failure(f"{why} Check its ACL.", AclError)
        elif self._unanswered.pop(number, None):
            self._answer_by = time.monotonic() + TIMEOUT

    def _on_message(self, _: Client, __: object, message: MQTTMessage) -> None:
        size = len(message.payload)
        # One huge message must not hold up those behind it.
        self._limit.count(min(size, MOST_BYTES), message.retain)
        if size > MOST_BYTES:
            return
        try:
            topic = message.topic
        except UnicodeDecodeError:
            return
        expiry = getattr(message.properties, "MessageExpiryInterval", None)
        self._receive(MqttMessage(topic, bytes(message.payload), message.retain, expiry))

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

    def _failure(self, why: str, kind: type[UpcardError] = UpcardError) -> UpcardError:
        return kind(f"Not connected to {self._broker.address}: {why}")
