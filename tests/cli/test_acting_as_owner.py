"""Under sudo, a command acts with the rights of the data's owner, and then is root again."""

import os
import sys

import pytest

from upcard.cli.options import acting_as_owner_of

pytestmark = pytest.mark.skipif(sys.platform == "win32" or os.geteuid() != 0, reason="needs root")
OWNER = 4321
ROOTS_GROUP = 8765


@pytest.fixture
def data(tmp_path, monkeypatch):
    """The service's folder, while root is in one more group."""
    os.chown(tmp_path, OWNER, OWNER)
    monkeypatch.chdir(tmp_path)  # the owner may not pass through the folders above it
    groups = os.getgroups()
    os.setgroups([ROOTS_GROUP])
    yield tmp_path
    os.setgroups(groups)


def test_a_file_of_one_of_roots_groups_cannot_be_read(data):
    secret = data / "secret"
    secret.write_text("")
    os.chown(secret, 0, ROOTS_GROUP)
    secret.chmod(0o640)
    (data / "public").write_text("")
    with acting_as_owner_of(data):
        assert os.access("public", os.R_OK, effective_ids=True)
        assert not os.access("secret", os.R_OK, effective_ids=True)


def test_root_has_its_groups_back_even_after_a_failure(data):
    group = os.getegid()
    with pytest.raises(LookupError), acting_as_owner_of(data):
        raise LookupError
    assert (os.geteuid(), os.getegid(), os.getgroups()) == (0, group, [ROOTS_GROUP])
