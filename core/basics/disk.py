"""Writing a file whole or not at all."""

import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

_PAUSES = (0.02, 0.05, 0.1, 0.3, 1.0)  # seconds


def write_whole(path: Path, content: bytes) -> None:
    """Write a draft that only this user can read, wait until the disk has it, and then put it in place in one step."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".draft")
    try:
        with os.fdopen(descriptor, "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(descriptor)
        _put_in_place(Path(draft), path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _put_in_place(draft: Path, path: Path) -> None:
    """On Windows a virus scanner may hold either file for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
