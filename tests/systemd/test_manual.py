"""The guest types the manual's `sudo upcard` lines. This finds a new one without a guest."""

import pytest

from support.helpers import ROOT

pytest.importorskip("pwd")

from vm.manual import EXPECTED, command_of, lines_of, pages


def test_the_guest_expects_something_of_every_line():
    lines = [line for page in pages(ROOT) for line in lines_of(page.read_text("utf-8"))]
    assert set(map(command_of, lines)) == EXPECTED.keys()


def test_lines_are_found_in_blocks_and_in_wrapped_prose():
    text = "Try `sudo upcard\nshoe test`, or:\n```sh\n   sudo upcard odds --json  # why\n```\n"
    assert lines_of(text) == ["sudo upcard shoe test", "sudo upcard odds --json  # why"]
