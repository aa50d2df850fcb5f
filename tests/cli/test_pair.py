"""`upcard pair`, and the host code as `setup` shows it."""

import errno
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from support.helpers import need, upcard
from upcard.cli import boot_file, main, options
from upcard.storage.host_code import read_code


@pytest.fixture
def installed(monkeypatch):
    """A Pi's folders, with a panel. Any user can reach them."""
    with tempfile.TemporaryDirectory() as name:
        (root := Path(name)).chmod(0o755)
        for folder in ("etc", "data", "boot/firmware"):
            (root / folder).mkdir(parents=True)
        (root / "etc/table.toml").write_text('[panel]\nhost = "192.168.1.9"\nport = 8080')
        monkeypatch.setattr(options, "SERVICE_CONFIG", root / "etc/table.toml")
        monkeypatch.setattr(options, "SERVICE_DATA", root / "data")
        monkeypatch.setattr(boot_file, "BOOT_FOLDERS", (root / "boot/firmware", root / "boot"))
        yield root


def code_in(done):
    assert done.exit_code == 0, done.output
    return re.search(r"Host code: (\w{4}-\w{4}-\w{4}-\w{4})\n", done.stdout)[1]


def test_it_prints_the_same_code_until_a_new_one_and_the_boot_partition_follows(installed):
    copy = installed / "boot/firmware/upcard-host-code.txt"
    first = code_in(upcard("pair"))
    assert code_in(upcard("pair")) == first
    assert first in copy.read_text()
    second = code_in(upcard("pair", "--new"))
    assert (second in copy.read_text(), first in copy.read_text()) == (True, False)


def test_an_older_system_has_its_copy_in_boot(installed):
    (installed / "boot/firmware").rmdir()
    assert code_in(upcard("pair")) in (installed / "boot/upcard-host-code.txt").read_text()


def test_a_boot_partition_that_is_read_only_or_missing_is_said(installed, monkeypatch):
    def read_only(*arguments):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(boot_file, "write_whole", read_only)
    assert code_in(done := upcard("pair", "--new"))
    assert "upcard-host-code.txt: Read-only file system" in done.stdout
    monkeypatch.setattr(boot_file, "BOOT_FOLDERS", (installed / "absent",))
    assert code_in(done := upcard("pair"))
    assert "no boot partition" in done.stdout


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="needs root")
def test_under_sudo_the_data_stays_the_services_and_the_copy_is_roots(installed):
    os.chown(installed / "data", 4321, 4321)
    code_in(upcard("pair", "--new"))
    assert {path.stat().st_uid for path in (installed / "data").iterdir()} == {4321}
    assert (installed / "boot/firmware/upcard-host-code.txt").stat().st_uid == 0


def test_the_quiet_copy_reads_no_config_and_writes_no_data(installed):
    (installed / "etc/table.toml").write_text("[root-only]")
    done = upcard("pair", "--quiet")
    assert (done.exit_code, done.output) == (0, "")
    assert list((installed / "data").iterdir()) == []


def test_nothing_but_a_code_reaches_the_boot_partition(installed):
    padded = {"format": 1, "code": "0125-8VAC-EHKM-PTXY" + "!" * 1000, "renewal": ""}
    (installed / "data/host-code.json").write_text(json.dumps(padded))
    assert "is damaged" in upcard("pair", "--quiet").stderr
    assert list((installed / "boot/firmware").iterdir()) == []


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="needs root")
def test_the_quiet_copy_follows_no_link_to_a_file_of_roots(installed):
    code_in(upcard("pair", "--data", installed / "etc"))
    (installed / "data/host-code.json").symlink_to(installed / "etc/host-code.json")
    os.chown(installed / "data", 4321, 4321)
    assert "Permission denied" in upcard("pair", "--quiet").stderr
    assert list((installed / "boot/firmware").iterdir()) == []


def test_a_new_code_is_never_made_unseen(installed):
    code = code_in(upcard("pair"))
    assert "Leave out --quiet" in upcard("pair", "--new", "--quiet").stderr
    assert read_code(installed / "data").code == code


def test_a_table_with_no_panel_has_no_code_and_a_broken_config_hides_none(installed):
    (installed / "etc/table.toml").write_text("")
    assert "Add [panel]" in upcard("pair").stderr
    assert upcard("pair", "--quiet").exit_code == 0
    assert read_code(installed / "data") is None
    (installed / "etc/table.toml").write_text("[panel")
    assert code_in(upcard("pair"))


def test_with_no_real_table_it_is_the_simulators_and_no_boot_partition_gets_it(
    monkeypatch, tmp_path
):
    monkeypatch.setattr(boot_file, "BOOT_FOLDERS", (tmp_path,))
    assert code_in(upcard("pair")) == read_code(options.table_data(sim=True)).code
    assert list(tmp_path.iterdir()) == []


def test_the_qr_code_sets_its_own_colours_and_scans(installed, tmp_path):
    done = CliRunner().invoke(main, ["pair"], color=True)
    black_on_white = re.findall(r"\x1b\[38;5;16m\x1b\[48;5;231m(.*)\x1b\[0m", done.stdout)
    picture = Image.new("L", (len(black_on_white[0]), 2 * len(black_on_white)))
    for y, line in enumerate(black_on_white):
        for x, letter in enumerate(line):
            picture.putpixel((x, 2 * y), 0 if letter in "▀█" else 255)
            picture.putpixel((x, 2 * y + 1), 0 if letter in "▄█" else 255)
    larger = picture.resize((8 * picture.width, 8 * picture.height), Image.Resampling.NEAREST)
    larger.save(path := tmp_path / "code.png")
    scanned = subprocess.check_output([need("zbarimg"), "-q", "--raw", path], text=True)
    assert scanned.strip() == f"http://192.168.1.9:8080/pair#{code_in(done)}"


@pytest.mark.parametrize(("toml", "shown"), [("[panel]\n", True), ("", False)])
def test_setup_prints_the_code_of_a_table_with_a_panel(tmp_path, toml, shown):
    (config := tmp_path / "table.toml").write_text(toml)
    answers = ["", "", "n", "u", "2", "n", "y", "", "", "", "", ""]
    done = upcard("setup", "--sim", "--config", config, stdin="\n".join(answers))
    assert done.exit_code == 0, done.output
    assert ("Keep the code" in done.stdout) == shown
