"""Where the config and the data are when no option says."""

from pathlib import Path

import platformdirs


def table_data() -> Path:
    return _home() / "table"


def simulator_data() -> Path:
    return _home() / "sim"


def _home() -> Path:
    return platformdirs.user_data_path("upcard", appauthor=False)
