"""What the shoe's commands say of a port that does not open."""

import errno
import os

import pytest

from support.helpers import upcard

pwd = pytest.importorskip("pwd")


@pytest.mark.parametrize("command", ["flash", "test", "enrol"])
@pytest.mark.parametrize("reason", [errno.EACCES, errno.ENOENT])
def test_only_a_refusal_blames_the_group_and_it_names_the_user(
    command, reason, tmp_path, monkeypatch
):
    port, real_open = str(tmp_path / "ttyACM0"), os.open

    def refusing(path, *arguments, **options):  # no file's mode would refuse root
        if path == port:
            raise OSError(reason, os.strerror(reason), path)
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(os, "open", refusing)
    (config := tmp_path / "table.toml").write_text(f"shoe.port = '{port}'", "utf-8")
    result = upcard("shoe", command, "--config", config)
    fix = f"sudo usermod -aG dialout {pwd.getpwuid(os.geteuid()).pw_name}"
    assert result.exit_code == 1
    assert (fix if reason == errno.EACCES else "USB cable") in result.stderr
    assert ("dialout" in result.stderr) == (reason == errno.EACCES)
