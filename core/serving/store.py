"""The leagues that are saved on this computer: a league file each, in a folder that only its user can read."""

import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import Self
from uuid import uuid4

from ..basics import TouchlineError
from ..league.file import SUFFIX, from_file, to_bytes, write_whole
from ..league.value import League
from ..reading import opened

_KEY = re.compile(r"[0-9a-f]{16}")
_LAST = "last-opened"
_writing = Lock()

Stamp = tuple[int, int, int]
"""Changes whenever a file is written."""


class ChangedElsewhere(TouchlineError):
    """The saved league is no longer the one that the change was made to."""


def new_key() -> str:
    """What a league is known by, in the folder and in a link. No user's text goes into it."""
    return uuid4().hex[:16]


def is_key(text: str) -> bool:
    return bool(_KEY.fullmatch(text))


@dataclass(frozen=True)
class Store:
    """Nothing is written, and no folder made, until a league is saved."""

    folder: Path

    @classmethod
    def usual(cls) -> Self:
        from platformdirs import user_data_path

        return cls(Path(os.environ.get("TOUCHLINE_DATA") or user_data_path("touchline", appauthor=False)) / "leagues")

    def names(self) -> dict[str, str]:
        """The name of each saved league, by its key."""
        keys = [path.name.removesuffix(SUFFIX) for path in self.folder.glob(f"*{SUFFIX}")]
        names = {key: _name_in(self.path(key), self.stamp(key)) for key in keys if is_key(key)}
        return dict(sorted(names.items(), key=lambda item: (item[1].casefold(), item[0])))

    def path(self, key: str) -> Path:
        if not is_key(key):
            raise TouchlineError("There is no such saved league.")
        return self.folder / f"{key}{SUFFIX}"

    def stamp(self, key: str) -> Stamp | None:
        """None where no league is saved under this key."""
        try:
            status = self.path(key).stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    def load(self, key: str) -> tuple[League, Stamp | None]:
        with _writing:
            file, stamp = opened(self.path(key)), self.stamp(key)
        return from_file(file), stamp

    def save(self, key: str, league: League, over: Stamp | None) -> Stamp | None:
        """Save a league `over` the copy that it was made from, or over nothing if it is new."""
        content = to_bytes(league)
        with _writing:
            if self.stamp(key) != over:
                raise ChangedElsewhere(f"{league.name} has been changed in another tab.")
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            self.folder.chmod(0o700)
            write_whole(self.path(key), content)
            now = time.time_ns()  # the file system's own clock may not move between two quick saves
            os.utime(self.path(key), ns=(now, now))
            return self.stamp(key)

    def delete(self, key: str) -> None:
        with _writing:
            self.path(key).unlink(missing_ok=True)

    def last_opened(self) -> str | None:
        with suppress(OSError, ValueError, TouchlineError):
            key = (self.folder / _LAST).read_text("ascii")
            return key if self.stamp(key) else None
        return None

    def note_opened(self, key: str) -> None:
        """It is only a convenience, so a disk that refuses it is no fault."""
        with suppress(OSError):
            write_whole(self.folder / _LAST, key.encode())


@lru_cache(maxsize=256)
def _name_in(path: Path, _stamp: Stamp | None) -> str:
    try:
        return from_file(opened(path)).name
    except TouchlineError:
        return f"Unreadable league {path.name[:6]}"
