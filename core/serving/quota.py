"""The memory that visitors' own files may take, all together."""

from collections.abc import Iterable
from threading import Lock
from weakref import WeakKeyDictionary

from ..basics import TouchlineError
from ..reading import File

MAX_HELD = 500_000_000  # bytes


class Tab:
    """One visit. Its share of the room is free again once nothing refers to it."""


class UploadQuota:
    def __init__(self, max_bytes: int = MAX_HELD) -> None:
        self.max_bytes = max_bytes
        self._shares: WeakKeyDictionary[Tab, int] = WeakKeyDictionary()
        self._lock = Lock()

    def note(self, tab: Tab, files: Iterable[File]) -> None:
        """These are all that the tab holds now."""
        with self._lock:
            self._shares[tab] = size_of(files)

    def claim(self, tab: Tab, files: Iterable[File]) -> None:
        """Add these to what the tab holds, or refuse."""
        size = size_of(files)
        with self._lock:
            if sum(self._shares.values()) + size > self.max_bytes:
                raise TouchlineError(
                    f"There is no room for this, since all open tabs together may hold {self.max_bytes // 10**6:,} MB "
                    "of files. Delete a league that you no longer need under Manage leagues, or try again later."
                )
            self._shares[tab] = self._shares.get(tab, 0) + size


def size_of(files: Iterable[File]) -> int:
    """In bytes. Content that several files share counts once."""
    return sum({id(file.content): len(file.content) for file in files}.values())
