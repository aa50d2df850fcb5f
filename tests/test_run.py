import subprocess
from pathlib import Path

import pytest

from helpers import UPCARD


@pytest.mark.skipif(Path("/proc/device-tree/system/linux,revision").exists(), reason="this is a Pi")
def test_off_a_pi_run_fails_at_once_and_points_to_sim(tmp_path):
    result = subprocess.run(
        [*UPCARD, "run"], capture_output=True, text=True, cwd=tmp_path, timeout=30
    )
    assert result.returncode == 1
    assert "not a Raspberry Pi" in result.stderr
    assert "upcard sim" in result.stderr
    assert list(tmp_path.iterdir()) == []
