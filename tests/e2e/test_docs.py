"""The manual's examples run, and its facts match the program."""

import doctest
import re

import pytest

from support.helpers import ROOT
from support.tables import Evening
from upcard.blackjack.replay import replay_line
from upcard.config.load import parse_config
from upcard.config.wiring import DEFAULT_BUTTONS

DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.glob("*.md"), *ROOT.glob("hardware/*.md")])


def blocks(page, language):
    fenced = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", (DOCS / page).read_text("utf-8"))
    return [text for kind, text in fenced if kind == language]


def test_the_library_example():
    failed, tried = doctest.testfile(str(DOCS / "library.md"), module_relative=False)
    assert (failed, tried > 0) == (0, True)


def test_the_config_example_shows_the_defaults():
    assert (
        parse_config(blocks("configuration.md", "toml")[0]).in_force()
        == parse_config("").in_force()
    )


def test_the_default_wiring_table():
    rows = re.findall(
        r"(?m)^\| (\d) \| (\d+) \| (\d+) \|", (DOCS / "configuration.md").read_text("utf-8")
    )
    assert {int(seat): (int(hit), int(stand)) for seat, hit, stand in rows} == DEFAULT_BUTTONS


def test_the_record_and_script_examples():
    assert replay_line(blocks("rules.md", "json")[0])["seats"][0]["net"] == 30
    evening = Evening(cards="5 9 6 8 T", seats=4).do(blocks("simulator.md", "")[0])
    assert evening.view.seats[0].net == 2000


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_function_that_the_map_names_is_there():
    page = (DOCS / "architecture.md").read_text("utf-8")
    rows = re.findall(r"(?m)^\| \d+ \| `(\S+\.py)` \| (.*?) \|", page)
    assert len(rows) > 10
    for file, names in rows:
        source = (ROOT / "controller/upcard" / file).read_text("utf-8")
        for name in re.findall(r"\w+", names):
            assert re.search(rf"(def|class) {name}\b", source), (file, name)
