"""A file that is not Unicode is refused with its line, by everything that reads one."""

import os
import subprocess
import tomllib

import pytest

from support.helpers import UPCARD, upcard
from upcard.diagnostics.setup.proposal import OldFile
from upcard.errors import InputError
from upcard.mqtt.credentials import read_password
from upcard.runtime.config_file import ConfigFile
from upcard.textfile import read_text

CONFIG = 'table.language = "uk"\r\nseat.1.name = "Ярина"\r\n'
RECORD = '{"cards": "T T 9 7", "seats": [{"seat": 1, "bet": 10, "moves": "S"}], "note": "NOTE"}'
REFUSAL = "line 2 is not UTF-8 text. Save the file as UTF-8"


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("check --config", CONFIG),
        ("run --data data --config", CONFIG),
        ("sim --data data --config", CONFIG),
        ("setup --sim --config", CONFIG),
        ("odds --config", CONFIG),
        ("sim --script", "wait 1\n# Ярина\n"),
        ("replay", "\n" + RECORD.replace("NOTE", "Ярина")),
    ],
    ids=lambda value: value[:20],
)
def test_a_command_refuses_a_code_page(tmp_path, monkeypatch, command, text):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "saved").write_bytes(text.encode("cp1251"))
    result = upcard(*command.split(), "saved")
    assert result.exit_code == 2
    assert f"saved: {REFUSAL}" in result.stderr


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("good_lines", [0, 1, 500])
def test_replay_names_the_line_however_far_down_it_is(good_lines, ending):
    lines = [RECORD] * good_lines + [RECORD.replace("NOTE", "Zoë")] * 2
    result = upcard("replay", "-", stdin=ending.join(lines).encode("cp1252"))
    (message,) = result.stderr.splitlines()
    assert result.exit_code == 2
    assert message.startswith(f"Standard input: line {good_lines + 1} is not UTF-8")


@pytest.mark.parametrize(
    "raw",
    [
        "é\ré".encode("utf-8-sig") + b"\xe9\n",
        "é\né".encode()[:-1],
        "é\r\né".encode("utf-16")[:-1],
        "a\n".encode("utf-16-be") + b"\xdc\x00",
    ],
    ids=["mixed", "cut short", "utf-16 cut short", "half a pair"],
)
def test_damaged_unicode_is_refused_at_its_line(tmp_path, raw):
    (tmp_path / "saved").write_bytes(raw)
    with pytest.raises(InputError, match=REFUSAL):
        read_text(tmp_path / "saved", 100)


def test_neither_the_panel_nor_setup_rewrites_a_config_in_a_code_page(tmp_path):
    path = tmp_path / "table.toml"
    path.write_bytes(CONFIG.encode("cp1251"))
    with pytest.raises(InputError, match=REFUSAL):
        ConfigFile(path).change({("chips", "start"): 500})
    with pytest.raises(InputError, match=REFUSAL):
        OldFile(path)
    assert path.read_bytes() == CONFIG.encode("cp1251")


def test_a_password_file_in_a_code_page_is_refused_without_showing_it(tmp_path):
    (tmp_path / "secret").write_bytes("sésame".encode("cp1252"))
    with pytest.raises(InputError, match=r"^mqtt\.password_file: line 1 is not UTF-8") as refusal:
        read_password(tmp_path / "secret")
    assert "same" not in str(refusal.value)


def test_check_prints_a_utf8_config_in_any_locale(tmp_path):
    (tmp_path / "table.toml").write_bytes(CONFIG.encode())
    command = [*UPCARD, "check", "--config", tmp_path / "table.toml"]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1251"})
    assert tomllib.loads(printed.decode())["seat"]["1"]["name"] == "Ярина"
