import pytest

from support.transcripts import FOLDER, PARTIES, transcript

pytestmark = pytest.mark.no_pixels


@pytest.mark.parametrize("name", PARTIES)
def test_a_whole_party_reads_as_it_was_approved(name):
    """After a change that is meant, run `make goldens`, and read the difference."""
    approved = (FOLDER / f"{name}.txt").read_text("utf-8")
    assert transcript(name).splitlines() == approved.splitlines()
