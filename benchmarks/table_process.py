"""Starts a script that runs `upcard run` on mock wires, and waits for its first screen."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple

from measuring import ROOT


class TableProcess(NamedTuple):
    """A table that is running."""

    pid: int
    orders: IO[str]  # its script's standard input
    answers: IO[str]
    start_seconds: float

    def tell(self, line: str) -> None:
        print(line, file=self.orders, flush=True)


@contextmanager
def running_table(
    data: Path, toml: str, script: str = "bare_table.py", source: Path = ROOT
) -> Iterator[TableProcess]:
    """`source` is the checkout from which Upcard is imported."""
    config = data / "table.toml"
    config.write_text(toml)
    command = [sys.executable, ROOT / "benchmarks" / script, "--config", config, "--data", data]
    import_path = os.pathsep.join([str(source / "controller"), str(source / "firmware")])
    log = data / "log.txt"
    began = time.perf_counter()
    with (
        log.open("w") as errors,
        subprocess.Popen(
            [str(word) for word in command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            env=os.environ | {"PYTHONPATH": import_path},
        ) as process,
    ):
        try:
            assert process.stdin
            assert process.stdout
            first_line = process.stdout.readline()
            seconds = time.perf_counter() - began
            assert first_line == f"lit {source / 'controller/upcard'}\n", first_line
            yield TableProcess(process.pid, process.stdin, process.stdout, seconds)
        except Exception as error:
            error.add_note(f"The log of the table from {source}:\n{log.read_text()}")
            raise
        finally:
            process.terminate()
