"""The leagues saved on this computer: a league file and a history each, in a folder that only its user can read."""

import json
import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Self

lazy from filelock import FileLock
lazy from platformdirs import user_data_path

from ..basics import TouchlineError
from ..basics.disk import write_whole
from ..league.file import SUFFIX, from_file, to_bytes
from ..league.history import History
from ..league.value import League
from ..reading import opened

_KEY = re.compile(r"[0-9a-f]{16}")
_NAME = re.compile(rb'\{\s*"format": "touchline-league",\s*"version": \d+,\s*"name": ("(?:[^"\\]|\\.)*")')
_HEAD = 8_000  # bytes of a file that hold its name
_PATIENCE = 60  # seconds to wait for another process
_LAST = "last-opened"

Stamp = tuple[int, int, int]
"""Changes whenever a file is written."""


def data_folder() -> Path:
    return Path(os.environ.get("TOUCHLINE_DATA") or user_data_path("touchline", appauthor=False))


def public_key(name: str) -> str:
    """The key of the user's copy of the sample or an open league. Every tab makes the same, so there is one copy."""
    return sha256(name.encode()).hexdigest()[:16]


def is_key(text: str) -> bool:
    """A key is what a league is known by, in the folder and in a link. No user's text goes into it."""
    return bool(_KEY.fullmatch(text))


@dataclass(frozen=True)
class Store:
    """Nothing is written, and no folder made, until a league is saved."""

    folder: Path

    @classmethod
    def usual(cls) -> Self:
        return cls(data_folder() / "leagues")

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
        except FileNotFoundError, NotADirectoryError:
            return None
        return status.st_ino, status.st_mtime_ns, status.st_size

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep every other thread and process out. Whatever writes here does so within this."""
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        self.folder.chmod(0o700)
        with FileLock(self.folder / ".lock", _PATIENCE, mode=0o600):
            for draft in self.folder.glob(".*.draft"):  # of a save that was killed
                draft.unlink()
            yield

    def load(self, key: str) -> tuple[League, History, Stamp | None]:
        """It needs no lock: the stamp is taken first, so a save that comes between is noticed the next time."""
        stamp, lines = self.stamp(key), self._history_path(key)
        league = from_file(opened(self.path(key)))
        return league, History.from_lines(lines.read_bytes() if lines.exists() else b""), stamp

    def save(self, key: str, league: League, history: History, stored: History) -> Stamp | None:
        """Write a league, and then its history, of which the disk has what is `stored`.

        In that order, a crash may cost the history its last step, and never makes a lost edit pass for a saved one.
        """
        write_whole(self.path(key), to_bytes(league))
        if stored.edits and history.edits[: len(stored.edits)] == stored.edits:
            with self._history_path(key).open("ab") as lines:
                lines.write(History(history.edits[len(stored.edits) :]).lines())
        else:
            write_whole(self._history_path(key), history.lines())
        now = time.time_ns()  # the file system's own clock may not move between two quick saves
        os.utime(self.path(key), ns=(now, now))
        return self.stamp(key)

    def delete(self, key: str) -> None:
        with self.locked():
            self._history_path(key).unlink(missing_ok=True)
            self.path(key).unlink(missing_ok=True)

    def _history_path(self, key: str) -> Path:
        return self.path(key).with_name(f"{key}.history")

    def note_opened(self, key: str) -> None:
        """It is only a convenience, so a disk that refuses it is no fault."""
        with suppress(OSError), self.locked():
            write_whole(self.folder / _LAST, key.encode())

    def last_opened(self) -> str | None:
        with suppress(OSError, ValueError, TouchlineError):
            key = (self.folder / _LAST).read_text("ascii")
            return key if self.stamp(key) else None
        return None


@lru_cache(maxsize=10_000)
def _name_in(path: Path, _stamp: Stamp | None) -> str:
    """We write the name first, so the rest of a file need not be read for it."""
    try:
        with path.open("rb") as stream:
            found = _NAME.match(stream.read(_HEAD))
        return str(json.loads(found[1])) if found else from_file(opened(path)).name
    except TouchlineError, OSError, ValueError:
        return f"Unreadable league {path.name[:6]}"
