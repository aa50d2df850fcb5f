"""What each way of running may not load."""

import subprocess
import sys

import pytest

from helpers import ROOT, free_port

WEB = ["starlette", "uvicorn", "wsproto", "segno", "tomlkit"]
RUN_ON_A_FAKE_PI = """
import pathlib, sys, pytest, fake_pi
from upcard.cli import main
from upcard.config.load import parse_config
from upcard.service.live import Live
fake_pi.FakePi(pytest.MonkeyPatch(), pathlib.Path.cwd(), parse_config("").wiring)
Live.wait = lambda live: print(*sys.modules)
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
