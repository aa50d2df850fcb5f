"""An ordinary user, who types a line at a terminal in a private home folder."""

import os
import pwd
import select
import subprocess
import time
from pathlib import Path

from vm.system import sh

USER, HOME = "ada", Path("/home/ada")


def add_user():
    """Like Pi OS's first user, but in none of the devices' groups, so that only sudo can help."""
    sh(f"useradd --create-home {USER} && chmod 700 {HOME}")
    sh(f"echo '{USER} ALL=(ALL) NOPASSWD: ALL' >/etc/sudoers.d/{USER}")


class Terminal:
    def __init__(self, line):
        self._line, self._said = line, b""
        self._keyboard, terminal = os.openpty()
        user = pwd.getpwnam(USER)
        self._shell = subprocess.Popen(
            ["setsid", "--ctty", "bash", "-c", line],
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            cwd=HOME,
            env={"HOME": HOME, "PATH": "/usr/local/bin:/usr/bin", "TERM": "dumb"},
            user=user.pw_uid,
            group=user.pw_gid,
            extra_groups=[],
        )
        os.close(terminal)

    @property
    def said(self):
        return self._said.decode(errors="replace").replace("\r", "")

    def type(self, keys):
        os.write(self._keyboard, keys)

    def wait_for(self, text):
        end = time.monotonic() + 180
        while text not in self.said:
            assert self._listen(end), f"`{self._line}` ended without {text!r}:\n{self.said}"

    def ends(self, status):
        """Returns all that it said."""
        end = time.monotonic() + 180
        while self._listen(end):
            pass
        os.close(self._keyboard)
        gave = self._shell.wait(60)
        assert gave == status, f"`{self._line}` gave {gave}:\n{self.said}"
        assert "Traceback" not in self.said, self.said
        return self.said

    def _listen(self, end):
        ready, _, _ = select.select([self._keyboard], [], [], max(0, end - time.monotonic()))
        assert ready, f"`{self._line}` hangs after:\n{self.said}"
        try:
            self._said += os.read(self._keyboard, 4096)
        except OSError:  # the other end has closed
            return False
        return True
