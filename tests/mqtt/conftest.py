import pytest

from support.broker import Mosquitto
from upcard.mqtt import retrying


@pytest.fixture
def broker():
    with Mosquitto() as broker:
        yield broker


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr(retrying, "FIRST_RETRY", 0.05)
    monkeypatch.setattr(retrying, "LAST_RETRY", 0.2)
