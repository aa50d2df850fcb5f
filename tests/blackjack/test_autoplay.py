import json
import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from support.helpers import upcard

# Says when the first block is in, which is when the jobs are under way.
TELLS_OF_BLOCKS = """
from upcard.blackjack.autoplay import Score
from upcard.cli import main
Score.add = lambda *_: print(flush=True)
main("autoplay --rounds 1000000000 --strategy dealer --jobs 2".split())
"""


def played(*arguments):
    return json.loads(upcard("autoplay", "--json", *arguments).stdout)


@pytest.mark.parametrize("jobs", [(), ("--jobs", 1)])
def test_one_job_plays_a_seed_as_the_released_command_did(jobs):
    assert played("--rounds", 4500, "--seed", 1, *jobs)["edge_percent"] == pytest.approx(-0.3777778)


def test_a_seed_gives_one_result_for_any_number_of_jobs_above_one():
    two, five = (
        played("--rounds", 20_500, "--strategy", "dealer", "--seed", 1, "--jobs", n) for n in (2, 5)
    )
    assert two == five
    low, high = two["interval_percent"]
    assert low < 5.7 < high


def test_jobs_play_the_best_strategy_for_just_the_rounds_asked():
    result = played("--rounds", 1, "--seed", 1, "--jobs", 2)
    assert result["interval_percent"] is None
    assert result["exact_edge_percent"] == pytest.approx(0.40, abs=0.01)


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
@pytest.mark.parametrize("ctrl_c", [True, False])
def test_the_jobs_end_quietly_with_the_command(ctrl_c):
    with subprocess.Popen(
        [sys.executable, "-c", TELLS_OF_BLOCKS],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        try:
            command.stdout.readline()
            if ctrl_c:
                os.killpg(command.pid, signal.SIGINT)
            else:
                command.kill()
            _, errors = command.communicate(timeout=60)  # the jobs hold these pipes too
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(command.pid, signal.SIGKILL)
    assert errors.split() == ([b"Aborted!"] if ctrl_c else [])
