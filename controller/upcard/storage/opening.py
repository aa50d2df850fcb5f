"""Opens a data folder for reading, in today's format, and changes nothing in it."""

from contextlib import ExitStack, closing
from pathlib import Path

from upcard.storage import files
from upcard.storage.copy import Copy, StandIn
from upcard.storage.migrations import older_folder
from upcard.storage.reader import Reader


def open_reader(folder: Path, traceless: bool = False) -> Reader:
    """A file that is yet to be converted is read through a temporary conversion of it."""
    reader = _reader(folder, traceless, stand_ins={})
    if not (reader.main.is_older or reader.backup.is_older):
        return reader
    # A running table reads often, and a backup that it cannot write stays older for good.
    if not traceless and _is_sound(reader.main):
        return reader
    reader.close()
    return _reader(folder, traceless, older_folder.stand_ins(folder, traceless))


def _is_sound(copy: Copy) -> bool:
    if copy.state is None:
        return False
    copy.check()
    return not copy.damage


def _reader(folder: Path, traceless: bool, stand_ins: dict[Path, StandIn]) -> Reader:
    with ExitStack() as opened:

        def open_copy(path: Path, optional: bool) -> Copy:
            copy = Copy(path, traceless, optional, stand_ins.get(path))
            return opened.enter_context(closing(copy))

        # The backup first: it follows the database, and so can never seem to be ahead of it.
        backup = open_copy(folder / files.BACKUP, optional=True)
        main = open_copy(folder / files.DATABASE, optional=False)
        reader = Reader(main, backup)
        opened.pop_all()
        return reader
