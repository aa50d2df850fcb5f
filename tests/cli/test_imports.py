"""What each way of running may not load."""

import json
import subprocess
import sys
import urllib.request

import pytest

from support.helpers import ROOT, free_port, simulator

WEB = ["starlette", "uvicorn", "wsproto", "segno", "tomlkit"]
RUN_ON_A_FAKE_PI = """
import pathlib, sys, pytest
from support import fake_pi
from upcard.cli import main
from upcard.config.load import parse_config
from upcard.runtime.threads import ThreadRunner
fake_pi.FakePi(pytest.MonkeyPatch(), pathlib.Path.cwd(), parse_config("").wiring)
ThreadRunner.wait = lambda runner: print(*sys.modules)
main(["run", "--config", "table.toml", "--data", "data"])
"""


@pytest.mark.parametrize("panel", [False, True])
def test_the_web_libraries_load_only_for_a_panel(tmp_path, monkeypatch, panel):
    (tmp_path / "table.toml").write_text(
        f'[panel]\nhost = "127.0.0.1"\nport = {free_port()}' * panel
    )
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    loaded = subprocess.check_output(
        [sys.executable, "-c", RUN_ON_A_FAKE_PI], cwd=tmp_path, text=True
    )
    assert bool({*WEB, "numpy", "serial"} & {*loaded.split()}) == panel


WITHOUT_UNIX = """
import signal, sys
for name in ("fcntl", "termios", "tty", "pty", "grp", "pwd", "resource", "smbus2", "lgpio"):
    sys.modules[name] = None
for name in ("SIGHUP", "SIGALRM", "SIGUSR1", "SIGKILL", "pause", "sigwait", "pthread_sigmask"):
    delattr(signal, name)
from upcard.cli import main
main()
"""


def test_the_simulator_starts_with_the_unix_only_modules_blocked():
    with simulator(command=[sys.executable, "-c", WITHOUT_UNIX]) as (process, address):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert json.load(direct.open(f"{address}panel/api/state"))["view"]["phase"] == "betting"
    assert process.returncode == 0
