"""Private folders in which a file is written, to be moved into place once it is whole.

A folder's maker holds a lock in it. One whose lock is free was left by a killed process, and goes
when the next is made beside it.
"""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_PREFIX = ".cliquedb-draft-"


@contextmanager
def folder(parent: Path) -> Iterator[Path]:
    """Yield a new folder within `parent` that only this user can read, and then remove it."""
    for other in parent.glob(f"{_PREFIX}*"):
        if _is_abandoned(other):
            shutil.rmtree(other, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent) as name:
        made = Path(name)
        with (made / made.name).open("wb", buffering=0) as lock:
            with suppress(OSError):  # Where there are no locks, it is never taken for abandoned.
                _take(lock)
                lock.write(b"locked")
            yield made


def publish(draft: Path, final: Path) -> None:
    """Move a draft into place. It takes the mode and owners of any file that it replaces."""
    with suppress(FileNotFoundError):
        old = final.stat()
        mode = stat.S_IMODE(old.st_mode)
        if sys.platform != "win32":
            with suppress(OSError):  # Only root can give a file away.
                os.chown(draft, old.st_uid, -1)
            try:
                os.chown(draft, -1, old.st_gid)
            except OSError:  # Another group must not get that one's rights.
                mode &= ~stat.S_IRWXG
        with suppress(PermissionError):  # Some file systems have no modes.
            draft.chmod(mode)
    draft.replace(final)


def _is_abandoned(other: Path) -> bool:
    try:
        with (other / other.name).open("r+b") as lock:
            if not lock.read():  # Its maker is about to lock it.
                return False
            _take(lock)
    except OSError:
        return False
    return True


def _take(lock: BinaryIO) -> None:
    """Lock a file until it is closed or the process ends, or raise `OSError`."""
    lock.seek(0)
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
