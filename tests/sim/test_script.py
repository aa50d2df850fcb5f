import json

import pytest
from PIL import Image

from support.helpers import upcard


@pytest.fixture
def sim(tmp_path):
    def run(script, *arguments, encoding="utf-8"):
        (tmp_path / "script.txt").write_bytes(script.encode(encoding))
        return upcard("sim", "--script", tmp_path / "script.txt", *arguments)

    return run


def test_a_script_prints_the_view_and_saves_the_frames(sim, tmp_path):
    frames = tmp_path / "new" / "frames"
    result = sim("tap 1 stand\nwait 14", "--cards", "AS TD 7H 5C", "--seats", 2, "--frames", frames)
    view = json.loads(result.stdout)
    assert (view["phase"], view["dealer"]) == ("playing", {"cards": ["TD", "??"], "total": 10})
    seat = view["seats"][0]
    assert seat["chips"] == 990
    assert seat["hands"][0].items() >= {"cards": ["AS", "7H"], "total": 18, "bet": 10}.items()
    assert sorted(path.name for path in frames.iterdir()) == [
        "dealer.png",
        "seat-1.png",
        "seat-2.png",
    ]
    for path in frames.iterdir():
        assert (Image.open(path).size, bool(Image.open(path).getbbox())) == ((128, 64), True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_whole_round_from_a_file_as_people_save_it(sim, encoding):
    script = (
        "# split\r\nTAP 1 Stand\r\n\twait 3 \r\nhold 1 stand\r\nwait 1\r\nhold 1 hit # double\r\n"
    )
    script += "wait 2\r\ndown 1 stand\r\nwait .1\r\nup 1 stand\r\nwait 9"
    view = json.loads(
        sim(script, "--seats", 1, "--cards", "8 T 8 7 3 9 T", encoding=encoding).stdout
    )
    assert (view["phase"], view["seats"][0]["chips"]) == ("betting", 1030)


def test_a_seed_fixes_the_shuffle(sim):
    one, same, other = (sim("tap 1 stand\nwait 13", "--seed", seed).stdout for seed in (1, 1, 2))
    assert one == same != other


def test_every_mistake_in_a_script_is_named_before_any_of_it_runs(sim):
    lines = {
        "tpa 1 hit": 'Did you mean "tap"?',
        "tap 5 hit": "Use 1, 2, 3 or 4.",
        "tap 1 stnd": 'Did you mean "stand"?',
        "tap 1": 'like "tap 1 hit"',
        "wait 2,5": "with a point",
        "wait -1": "not a time",
        "wait 1e99": "not a time",
        "fault display 6": "not a part of this table",
        "key TD": "virtual cards",
        "#" * 1001: "too long",
    }
    result = sim("\n".join(lines))
    assert (result.exit_code, result.stdout) == (2, "")
    for number, (found, says) in enumerate(
        zip(result.stderr.splitlines(), lines.values(), strict=True), 1
    ):
        assert f"script.txt:{number}: " in found
        assert says in found


def test_a_script_may_be_10_megabytes_and_no_more(sim):
    line = "#" * 999 + "\n"
    assert sim(line * 10_000).exit_code == 0
    assert "too large" in sim(line * 11_000).stderr


@pytest.mark.parametrize(
    ("arguments", "says"), [(["--cards", "AS ZZ"], "is not a card"), (["--seats", 8], "--seats")]
)
def test_bad_arguments_exit_2(sim, arguments, says):
    result = sim("", *arguments)
    assert (result.exit_code, says in result.stderr) == (2, True)
