import shlex

from support.helpers import upcard


def test_it_leaves_the_simulator_alone_and_says_how_to_try_the_result(tmp_path):
    answers = ["", "", "", "n", "u", "2", "n", "y", "", "", "", "", ""]
    printed = upcard("setup", "--sim", stdin="\n".join(answers)).stdout
    assert "Type yes, upside down or no." in printed  # for the Enter that had no default
    selftest = next(line for line in printed.splitlines() if line.startswith("Done."))
    tried = upcard(*shlex.split(selftest.partition(": upcard ")[2]))
    assert (
        tried.exit_code,
        "seat 2" in tried.stdout.lower(),
        "seat 3" in tried.stdout.lower(),
    ) == (0, True, False)
    (script := tmp_path / "script").touch()
    data = shlex.split(selftest)[-1].removesuffix("setup.toml")
    assert upcard("sim", "--seats", 7, "--data", data, "--script", script).exit_code == 0
    assert '"seat": 4' in upcard("sim", "--data", data, "--script", script).stdout
