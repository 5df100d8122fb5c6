"""The one cache. Its results are shared between visitors, so nothing may change them."""

import gc
import sys
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from threading import Lock
from types import FunctionType, ModuleType
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd

Turn = Callable[[], AbstractContextManager[object]]

MAX_BYTES = 600_000_000
SLOW_SECONDS = 2.0  # of work, above which a result is worth protecting from quick ones
REMEASURE_SECONDS = 1.0  # of work, after which the results in use are measured again
IDLE_SECONDS = 6 * 3600  # after which a result, and the upload behind it, is let go


@dataclass
class _Entry:
    key: Hashable
    value: Any
    slow: bool
    used_at: float
    may_have_grown: bool = True  # since it was measured, as a model in use does by its covariance
    objects: set[int] = field(default_factory=set)  # the id of all that it and its key hold on to


class Cache:
    """Computes each key once, however many threads ask together, and holds at most `max_bytes` beside the newest.

    The least recently used result goes first. Slow ones are passed over while they fill less than half of the room.
    """

    def __init__(self, max_bytes: int = MAX_BYTES, slow_seconds: float = SLOW_SECONDS) -> None:
        self.max_bytes, self.slow_seconds = max_bytes, slow_seconds
        self.bytes = 0
        self._entries: dict[Hashable, _Entry] = {}
        # Results share large arrays, such as the matches, so each object is counted once for all that hold it.
        self._sizes: dict[int, int] = {}
        self._holders: Counter[int] = Counter()
        self._unmeasured_seconds = 0.0
        self._lock = Lock()
        self._key_locks: WeakValueDictionary[Hashable, Lock] = WeakValueDictionary()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def get[T](self, key: Hashable, compute: Callable[[], T], turn: Turn = nullcontext) -> T:
        """The result for `key`. If `compute` fails, nothing is kept and the next thread in line tries.

        A result that is not ready waits for its `turn`, before it locks its key: whoever has the turn may need that.
        """
        if entry := self._use(key):
            return entry.value
        with self._lock:
            key_lock = self._key_locks.setdefault(key, Lock())
        with turn(), key_lock:
            if entry := self._use(key):
                return entry.value
            started = time.monotonic()
            value = compute()
            finished = time.monotonic()
            with self._lock:
                self._unmeasured_seconds += finished - started
                self._add(_Entry(key, value, finished - started >= self.slow_seconds, finished))
            return value

    def _use(self, key: Hashable) -> _Entry | None:
        with self._lock:
            if entry := self._entries.get(key):
                entry.used_at, entry.may_have_grown = time.monotonic(), True
            return entry

    def _add(self, newest: _Entry) -> None:
        self._entries[newest.key] = newest
        self._measure(newest)
        if self._unmeasured_seconds >= REMEASURE_SECONDS:
            self._unmeasured_seconds = 0
            for entry in self._entries.values():
                if entry.may_have_grown:
                    self._measure(entry)
                    entry.may_have_grown = entry is newest
        for entry in list(self._entries.values()):
            if entry.used_at < newest.used_at - IDLE_SECONDS:
                self._remove(entry)
        while self.bytes > self.max_bytes and len(self._entries) > 1:
            self._remove(self._least_needed([entry for entry in self._entries.values() if entry is not newest]))

    def _least_needed(self, entries: list[_Entry]) -> _Entry:
        held_by_slow = set().union(*(entry.objects for entry in entries if entry.slow))
        protect_slow = sum(self._sizes[held] for held in held_by_slow) < self.max_bytes / 2
        return min(entries, key=lambda entry: (protect_slow and entry.slow, entry.used_at))

    def _measure(self, entry: _Entry) -> None:
        objects = _reachable([entry.key, entry.value])
        for held in objects.keys() - entry.objects:
            if not self._holders[held]:
                self._sizes[held] = _size(objects[held])
                self.bytes += self._sizes[held]
            self._holders[held] += 1
        self._release(entry.objects - objects.keys())
        entry.objects = set(objects)

    def _remove(self, entry: _Entry) -> None:
        del self._entries[entry.key]
        self._release(entry.objects)

    def _release(self, objects: Iterable[int]) -> None:
        for held in objects:
            self._holders[held] -= 1
            if not self._holders[held]:
                del self._holders[held]
                self.bytes -= self._sizes.pop(held)


_NOT_DATA = (type, ModuleType, Cache)
_SIZED_WHOLE = (str, int, float, pd.DataFrame, pd.Series)  # they report all that they hold


def _reachable(pending: list[Any]) -> dict[int, Any]:
    """These objects and all the data that they refer to, by id. Code, and what is global to it, is left out."""
    found = {}
    while pending:
        item = pending.pop()
        if id(item) in found or isinstance(item, _NOT_DATA):
            continue
        found[id(item)] = item
        if isinstance(item, np.ndarray):
            pending.append(item.base)
        elif isinstance(item, FunctionType):
            pending.append(item.__closure__)
        elif not isinstance(item, _SIZED_WHOLE):
            pending += gc.get_referents(item)
    return found


def _size(item: Any) -> int:
    """A NumPy array reports its data if it owns it. Other arrays, such as JAX's, report theirs apart."""
    return sys.getsizeof(item) if isinstance(item, np.ndarray) else max(sys.getsizeof(item), getattr(item, "nbytes", 0))
