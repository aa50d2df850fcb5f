"""The unit, the installed config and the shell scripts, read but not run. tests/vm runs them."""

import re
import subprocess
import sys

import pytest

from support.helpers import ROOT, need, upcard
from upcard.config.load import parse_config
from upcard.storage.host_code import read_code

UNIT = ROOT / "systemd" / "upcard.service"
CONFIG = ROOT / "systemd" / "table.toml"


def run(app, *arguments):
    line = [need(app), *arguments]
    return subprocess.run(
        line, cwd=ROOT, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def verify(text, folder):
    # systemd wants the program to exist, and here it is not installed.
    copy = folder / UNIT.name
    copy.write_text(text.replace("/opt/upcard/current/bin/upcard", sys.executable), "utf-8")
    return run("systemd-analyze", "verify", "--recursive-errors=no", copy)


def test_systemd_accepts_the_unit(tmp_path):
    result = verify(UNIT.read_text("utf-8"), tmp_path)
    assert result.returncode == 0, result.stdout


def test_systemd_refuses_a_misspelt_key(tmp_path):
    result = verify(UNIT.read_text("utf-8").replace("WatchdogSec", "WatchdgoSec"), tmp_path)
    assert result.returncode != 0
    assert "WatchdgoSec" in result.stdout


def test_the_unit_is_confined():
    report = run("systemd-analyze", "security", "--offline=true", UNIT).stdout
    assert float(re.search(r"Overall exposure level.*: ([\d.]+)", report)[1]) <= 2.5, report


def test_the_units_second_command_keeps_the_host_code_out_of_the_journal(tmp_path):
    line = re.search(r"ExecStartPost=-\+\S+ (.*)", UNIT.read_text("utf-8"))[1]
    (config := tmp_path / "table.toml").write_text("[panel]")
    line = line.replace("/etc/upcard/table.toml", str(config))
    done = upcard(*line.replace("/var/lib/upcard", str(tmp_path)).split())
    assert done.exit_code == 0
    assert read_code(tmp_path).code not in done.output


def test_the_installer_can_tell_from_check_that_there_is_a_panel(tmp_path):
    assert r"[panel]\nenabled = true" in (ROOT / "systemd" / "install.sh").read_text("utf-8")
    (config := tmp_path / "table.toml").write_text("[panel]\nport = 8080")
    assert "[panel]\nenabled = true" in upcard("check", "--config", config).stdout


def is_shell_script(path):
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return path.suffix == ".sh" or bool(re.match(rb"#!.*\b(ba|da)?sh\b", file.readline(100)))


def test_shellcheck_passes_every_script():
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").stdout
    scripts = {name for name in names.split("\0") if is_shell_script(ROOT / name)}
    assert scripts >= {".ci/run", "systemd/install.sh", "tests/vm/run.sh"}
    result = run("shellcheck", *sorted(scripts))
    assert result.returncode == 0, result.stdout


def test_the_installed_config_is_the_defaults_with_its_settings_on_or_off():
    text = CONFIG.read_text("utf-8")
    switched_on, settings = re.subn(r"(?m)^# (?=\w+ = )", "", text)
    assert settings > 0
    defaults = parse_config("").in_force()
    assert parse_config(text).in_force() == defaults
    assert parse_config(switched_on).in_force() == defaults
