"""The checks for scripts find what they are there to find. Each test spoils a copy."""

import shutil
from typing import Literal

import msgspec
import pytest

from support import check_scripts, page_types
from support.helpers import ROOT, need
from upcard.contract.records import TypedRecord


@pytest.fixture
def copy(tmp_path):
    need(str(check_scripts.TOOLS / "tsc"))  # `make lint-scripts` installs it
    for name in ["biome.json", "package.json", "tsconfig.json", *check_scripts.all_scripts(ROOT)]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    return tmp_path


def with_renamed_key(record, old, new):
    fields = [
        (new if field.name == old else field.name, field.type)
        for field in msgspec.structs.fields(record)
    ]
    return msgspec.defstruct(record.__name__, fields)


@pytest.mark.parametrize(
    ("page", "record", "key"),
    [
        ("sim", "RequestCount", "count"),
        ("sim", "SimState", "waits_for"),
        ("board", "BoardState", "says"),
        ("floor", "FloorState", "leaders"),
        ("play", "PhoneState", "at_the_door"),
        ("panel", "PanelState", "can_hurry"),
        ("pair", "PairingStatus", "status"),
    ],
)
def test_a_renamed_key_in_a_state_fails(copy, monkeypatch, page, record, key):
    assert check_scripts.type_errors(copy) == []
    states = [
        with_renamed_key(one, key, "renamed") if one.__name__ == record else one
        for one in page_types.PAGES[page].states
    ]
    monkeypatch.setitem(page_types.PAGES, page, page_types.PAGES[page]._replace(states=states))
    errors = "\n".join(check_scripts.type_errors(copy))
    assert f"Property '{key}' does not exist" in errors


def test_a_renamed_key_in_a_request_fails(copy, monkeypatch):
    page = page_types.PAGES["play"]
    requests = [with_renamed_key(one, "language", "tongue") for one in page.requests]
    monkeypatch.setitem(page_types.PAGES, "play", page._replace(requests=requests))
    assert "'language' does not exist" in "\n".join(check_scripts.type_errors(copy))


def test_a_new_script_is_checked_without_being_listed(copy):
    script = copy / "controller/upcard/web/new/assets/new.js"
    script.parent.mkdir(parents=True)
    script.write_text("export const half = (amount)=>amount/2\n")
    assert "new.js" in "".join(check_scripts.style_errors(copy))
    assert "implicitly has an 'any' type" in "".join(check_scripts.type_errors(copy))


def test_only_a_request_may_leave_out_a_field():
    class Shown(TypedRecord, frozen=True):
        tones: list[Literal["lost", "won"]]
        seat: int | None = None

    class Asked(TypedRecord, frozen=True):
        name: str
        seat: int = 0

    written = page_types.declarations(page_types.Page([Shown], [Asked]))
    assert '"tones": Array<"lost" | "won">;\n  "seat": number | null;' in written
    assert '"name": string;\n  "seat"?: number;' in written
