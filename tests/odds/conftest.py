import pytest
from click.testing import CliRunner

from upcard.cli import main
from upcard.odds.dealer import DealerTotals

KNOWN = {}


@pytest.fixture(autouse=True)
def shared_dealer(monkeypatch):
    """Most rules leave the dealer's chances as they are, and those are half of the work."""
    work_out = DealerTotals.chances

    def chances(dealer, shoes):
        if (key := (dealer, shoes.tobytes())) not in KNOWN:
            KNOWN[key] = work_out(dealer, shoes)
        return KNOWN[key].copy()

    monkeypatch.setattr(DealerTotals, "chances", chances)


@pytest.fixture
def odds(tmp_path):
    def run(*arguments, rules="", **options):
        (config := tmp_path / "table.toml").write_text(f"[rules]\n{rules}")
        command = ["odds", "--config", str(config), *arguments]
        return CliRunner().invoke(main, command, catch_exceptions=False, **options)

    return run
