import pytest
from click.testing import CliRunner

from upcard.cli import main


@pytest.fixture
def odds(tmp_path):
    def run(*arguments, rules="", **options):
        (config := tmp_path / "table.toml").write_text(f"[rules]\n{rules}")
        command = ["odds", "--config", str(config), *arguments]
        return CliRunner().invoke(main, command, catch_exceptions=False, **options)

    return run
