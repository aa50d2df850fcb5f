"""Where the config and the data are when no option says."""

import os
from pathlib import Path

import platformdirs

# Where the installer puts the service's files.
SERVICE_CONFIG = Path("/etc/upcard/table.toml")
SERVICE_DATA = Path("/var/lib/upcard")


def table_config() -> Path | None:
    return SERVICE_CONFIG if SERVICE_CONFIG.parent.is_dir() else None


def table_data() -> Path:
    return SERVICE_DATA if SERVICE_DATA.is_dir() else _home() / "table"


def become_owner_of(data: Path) -> None:
    """Under sudo, files made in the service's folder would be root's, and lock the service out."""
    if data == SERVICE_DATA and os.geteuid() == 0 and (owner := data.stat()).st_uid != 0:
        os.initgroups(data.owner(), owner.st_gid)
        os.setgid(owner.st_gid)
        os.setuid(owner.st_uid)


def simulator_data() -> Path:
    return _home() / "sim"


def _home() -> Path:
    return platformdirs.user_data_path("upcard", appauthor=False)
