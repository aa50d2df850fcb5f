"""A poor environment gives a plain error, never a traceback."""

import pwd
import subprocess
from pathlib import Path

import pytest

from support.helpers import UPCARD, upcard


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize(
    ("line", "status", "says"),
    [
        ("--help >/dev/full", 1, "No space left"),
        ("check >/dev/full", 1, "No space left"),
        ("history --data . --format csv >/dev/full", 1, "where the output goes"),
        ("history --data . --format csv >&-", 0, ""),
        ("replay - <&-", 2, "no standard input"),
        ("sim --terminal --data . <&-", 2, "needs a keyboard"),
    ],
)
def test_a_stream_that_is_closed_or_full(tmp_path, line, status, says):
    command = ["sh", "-c", f'exec "$@" {line}', "sh", *UPCARD]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, says in result.stderr) == (status, True)
    assert len(result.stderr.splitlines()) <= 1


@pytest.mark.parametrize("command", [["history"], ["doctor", "--sim"], ["sim"]])
def test_no_home_folder(monkeypatch, command):
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(pwd, "getpwuid", {}.__getitem__)
    result = upcard(*command)
    assert (result.exit_code, "give --data" in result.stderr) == (2, True)
