"""Why a table is not connected, as the log, `doctor` and the panel each tell it."""

import logging
import socket
import subprocess
import threading
from contextlib import suppress

import pytest

from support.broker import Mosquitto, until
from support.helpers import free_port, need, scratch, upcard
from support.house import House
from support.joined import ROUND, WIN, history, joined
from upcard.mqtt import connection

PASSWORD = "sésame ouvre-toi"
LOGIN = 'username = "upcard"\npassword_file = "secret"'


def told(section, files=None):
    """What the panel, and then `doctor`, say of a table with this section."""
    data = scratch()
    for name, content in (files or {}).items():
        (data / name).write_bytes(content)
    with House("[table]\nseats = 1\n" + section, data=data) as house:
        until(lambda: not house.app.broker.status.text.startswith("Connecting"))
        panel = house.pair().api("state")["health"][1]  # after the displays
        doctor = upcard("doctor", "--sim", "--config", house.file.path, "--data", data)
        pages = [house.request("GET", f"/panel/api/{page}").text for page in ("state", "settings")]
        checked = upcard("check", "--config", house.file.path).output
    assert doctor.exit_code == panel["bad"]
    assert "ouvre" not in "".join([*pages, doctor.output, checked])
    return panel["text"], next(line for line in doctor.stdout.splitlines() if " broker: " in line)


def assert_both_say(words, section, files=None):
    panel, doctor = told(section, files)
    assert words in panel
    assert doctor == f"FAIL  broker: {panel}"


@pytest.fixture(scope="module")
def locked():
    passwords = scratch() / "passwords"
    subprocess.run(
        [need("mosquitto_passwd"), "-b", "-c", passwords, "upcard", PASSWORD], check=True
    )
    with Mosquitto(f"password_file {passwords}") as broker:
        yield broker


@pytest.mark.parametrize(
    "saved",
    [
        PASSWORD.encode(),
        f"{PASSWORD}\r\n".encode("utf-8-sig"),
        f"{PASSWORD}\r\n\r\n".encode("utf-16"),
    ],
    ids=["bare", "notepad", "powershell"],
)
def test_a_password_file_is_read_however_it_was_saved(locked, saved, caplog):
    caplog.set_level(logging.DEBUG)
    panel, doctor = told(locked.section(more=LOGIN), {"secret": saved})
    assert panel == f'Connected to 127.0.0.1:{locked.port} as "kitchen"'
    assert doctor == f'ok    broker: the table is connected to 127.0.0.1:{locked.port} as "kitchen"'
    assert panel in caplog.text
    assert "ouvre" not in caplog.text


@pytest.mark.parametrize(
    ("login", "files", "words"),
    [
        ("", {}, "it refuses the login. Check username and password_file."),
        (LOGIN, {"secret": b"ouvre-moi"}, "it refuses the login."),
        (LOGIN, {}, "Cannot read mqtt.password_file: No such file or directory."),
        (LOGIN, {"secret": b"upcard\nouvre-toi"}, "must hold the password alone, on one line."),
        (LOGIN, {"secret": b"ouvre" * 999}, "mqtt.password_file is too large"),
        (LOGIN, {"secret": PASSWORD.encode("cp1252")}, "line 1 is not UTF-8 text."),
    ],
    ids=["none", "wrong", "missing", "two lines", "huge", "ansi"],
)
def test_a_login_that_fails_is_explained(locked, login, files, words, caplog):
    assert_both_say(words, locked.section(more=login), files)
    assert caplog.text.count(words) == 1
    assert "ouvre" not in caplog.text


def test_a_password_that_is_put_right_needs_no_restart(locked, caplog):
    (secret := scratch() / "secret").write_text("wrong")
    more = f"username = 'upcard'\npassword_file = '{secret}'"
    with House(locked.section(more=more)) as house:
        until(lambda: "refuses the login" in house.app.broker.status.text)
        secret.write_text(PASSWORD, "utf-8")
        until(lambda: house.app.broker.status.is_connected)
    assert (caplog.records[-1].levelname, caplog.messages[-1][:12]) == ("WARNING", "Connected to")


def test_a_broker_that_is_not_running():
    section = f'[mqtt]\nhost = "127.0.0.1"\nport = {free_port()}\nname = "den"'
    assert_both_say("nothing listens there. Start the broker", section)


def test_a_name_that_is_not_found(monkeypatch):
    def look_up(host, *more):
        if host == "pi-hub.local":
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return real(host, *more)

    real = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    words = "Not connected to pi-hub.local:1883: that name is not found."
    assert_both_say(words, '[mqtt]\nhost = "pi-hub.local"\nname = "den"')


def test_a_broker_that_says_nothing(broker, monkeypatch):
    monkeypatch.setattr(connection, "TIMEOUT", 0.2)
    broker.freeze()
    assert_both_say("it does not answer.", broker.section())


@pytest.mark.parametrize("reply", [b"HTTP/1.1 400 Bad Request\r\n\r\n", b"\x20\x01\x00", b""])
def test_something_else_on_that_port(reply, monkeypatch):
    def answer():
        with suppress(OSError):
            while True:
                with server.accept()[0] as client:
                    client.recv(999)
                    client.sendall(reply)

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=answer, daemon=True).start()
        port = server.getsockname()[1]
        assert_both_say("Check port and tls", f'[mqtt]\nhost="127.0.0.1"\nport={port}\nname="den"')
        server.shutdown(socket.SHUT_RDWR)


@pytest.fixture(scope="module")
def secure():
    folder = scratch()
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out crt"
    about = "-subj /CN=hub -addext subjectAltName=IP:127.0.0.1"
    command = [need("openssl"), *make.split(), *about.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    with Mosquitto(f"certfile {folder}/crt\nkeyfile {folder}/key\nallow_anonymous true") as broker:
        yield broker, {"ca.crt": (folder / "crt").read_bytes(), "empty": b""}


def test_tls_with_an_authority_of_ones_own(secure):
    broker, files = secure
    assert told(broker.section(more='tls = "ca.crt"'), files)[0].startswith("Connected")


@pytest.mark.parametrize(
    ("tls", "words"),
    [
        ("true", "its certificate is refused (self"),
        ("false", "it hung up. Check port and tls"),
        ('"empty"', "it holds no certificate. Check mqtt.tls."),
        ('"absent"', "No such file or directory. Check mqtt.tls."),
    ],
)
def test_tls_that_fails_is_explained(secure, tls, words):
    broker, files = secure
    assert_both_say(words, broker.section(more=f"tls = {tls}"), files)


def test_a_certificate_for_another_host_is_refused(secure):
    broker, files = secure
    section = broker.section(more='tls = "ca.crt"').replace("127.0.0.1", "localhost")
    assert_both_say("its certificate is refused (Hostname mismatch", section, files)


def test_tls_to_a_broker_that_has_none(broker):
    assert_both_say("it hung up. Check port and tls", broker.section(more="tls = true"))


def with_acl(*lines):
    (acl := scratch() / "acl").write_text("\n".join(lines) + "\n")
    return f"allow_anonymous true\nacl_file {acl}"


def test_a_table_needs_to_write_only_under_its_own_name():
    with Mosquitto(with_acl("topic read upcard/#", "topic write upcard/kitchen/#")) as broker:
        assert told(broker.section())[0].startswith("Connected")
        assert_both_say("may not publish upcard/den/ask (Not authorized)", broker.section("den"))


def test_a_round_that_the_broker_refuses_is_kept_for_later(caplog):
    with Mosquitto(with_acl("topic upcard/#", "topic deny upcard/kitchen/round")) as broker:
        evening = joined(broker, cards=WIN).do(ROUND)
        until(lambda: "may not publish upcard/kitchen/round" in caplog.text)
        ears = broker.listener()
        (config := evening.data / "table.toml").write_text(broker.section())
        doctor = upcard("doctor", "--sim", "--config", config, "--data", evening.data)
        assert "FAIL  broker: " in doctor.stdout
        assert "may not publish upcard/kitchen/round" in doctor.stdout
        until(lambda: len(ears.on("upcard/kitchen/ask")) > 3)
        assert "online" not in ears.on("upcard/kitchen/status")[1:]
        evening.close()
    with Mosquitto() as broker:
        ears = broker.listener()
        joined(broker, data=evening.data)
        assert until(lambda: ears.json("upcard/kitchen/round")) == history(evening.data)
