"""Upcard as users get it: installed into a new environment, and run from somewhere else."""

import json
import os
import subprocess
import sys
import urllib.request

import pytest

from support.helpers import ROOT, need, simulator

pytestmark = pytest.mark.install


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_upcard_plays_a_round_and_serves_its_page(tmp_path, source):
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, upcard = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/upcard"
    if source == "wheel":
        run(pip, "wheel", "--quiet", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        run(pip, "install", "--quiet", next(tmp_path.glob("upcard-*.whl")))
    else:
        need("git")
        run(pip, "install", "--quiet", f"git+{ROOT.as_uri()}")

    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": ""}}
    (tmp_path / "round.txt").write_text("tap 1 stand\nwait 14\ntap 1 stand\nwait 9\n")
    view = json.loads(run(upcard, "sim", "--script", "round.txt", "--cards", "T T T 7", **away))
    assert view["seats"][0]["chips"] == 1010
    with simulator(command=[upcard], **away) as (_, address):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        assert b"/static/live.js" in direct.open(f"{address}main.js").read()
        assert b"WebSocket" in direct.open(f"{address}static/live.js").read()
