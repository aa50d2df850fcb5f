from pathlib import Path

import pytest

from upcard.config.load import parse_config
from upcard.config.mistakes import ConfigError

SECTION = '[mqtt]\nhost = "pi-hub.local"\nname = "kitchen"\n'


def test_the_port_follows_tls_and_files_are_beside_the_config():
    assert parse_config("").broker is None
    assert parse_config(SECTION).in_force()["mqtt"] == {
        "host": "pi-hub.local", "name": "kitchen", "port": 1883, "tls": False,
    }  # fmt: skip
    more = 'tls = "ca.crt"\nusername = "u"\npassword_file = "/run/secret"'
    broker = parse_config(SECTION + more, "/etc/upcard/table.toml").broker
    assert (broker.port, broker.authority) == (8883, Path("/etc/upcard/ca.crt"))
    assert broker.password_file == Path("/run/secret")


@pytest.mark.parametrize("host", ["hub", "192.168.1.20", "fd00::2", "my_pi.home.arpa."])
def test_hosts_as_people_have_them(host):
    assert parse_config(SECTION.replace("pi-hub.local", host)).broker.host == host


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[mqtt]\nname = "den"', "table.toml:1: mqtt.host: this is missing."),
        ('[mqtt]\nhost = "hub"', "table.toml:1: mqtt.name: this is missing."),
        *[(SECTION.replace("kitchen", bad), "with no / + #") for bad in ("a/b", "+", "#1", "")],
        (SECTION.replace("kitchen", "a\\uFFFF"), "mqtt.name: "),
        (SECTION.replace("pi-hub.local", "mqtt://u:hunter2@hub"), "Use only the name or address"),
        (SECTION.replace("pi-hub.local", "hub:1883"), "Use only the name or address"),
        (SECTION + 'password = "hunter2"', "it is kept in a file of its own."),
        (SECTION + "password_file = hunter2", "table.toml:4: Text goes in quotes"),
        (SECTION + "password = hunter2", "table.toml:4: Text goes in quotes"),
        (SECTION + 'password_file = "secret"', "mqtt.username: this is missing."),
        (SECTION + 'tls = "true"', "Write true or false, without quotes."),
        (SECTION + "tls = 1", "Use true, false, or the file"),
        (SECTION + "port = 0", "mqtt.port: "),
    ],
)
def test_each_mistake_is_one_error_that_repeats_no_password(text, words):
    with pytest.raises(ConfigError) as raised:
        parse_config(text)
    assert words in str(raised.value)
    assert len(raised.value.mistakes) == 1
    assert "hunter2" not in str(raised.value)


def test_a_password_in_place_of_its_file_is_not_printed(tmp_path):
    text, path = SECTION + 'username = "u"\npassword_file = "hunter2"', str(tmp_path / "table.toml")
    assert parse_config(text, path).in_force()["mqtt"]["password_file"] == "(not found)"
    (tmp_path / "hunter2").touch()
    assert parse_config(text, path).in_force()["mqtt"]["password_file"] == "hunter2"
