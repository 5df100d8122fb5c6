"""The one cache. Its results are shared between visitors, so nothing may change them."""

import gc
import math
import sys
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from threading import Lock
from types import FunctionType, ModuleType
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import numpy as np
import pandas as pd

T = TypeVar("T")

MAX_BYTES = 1_000_000_000
SLOW_SECONDS = 2.0  # of work, above which a result is worth protecting from quick ones
IDLE_SECONDS = 6 * 3600  # after which a result, and the upload behind it, is let go


@dataclass
class _Entry:
    key: Hashable
    value: Any
    slow: bool
    used_at: float
    measured_at: float = -math.inf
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
        self._lock = Lock()
        self._key_locks: WeakValueDictionary[Hashable, Lock] = WeakValueDictionary()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._entries

    def get(self, key: Hashable, compute: Callable[[], T]) -> T:
        """The result for `key`. If `compute` fails, nothing is kept and the next thread in line tries."""
        with self._lock:
            key_lock = self._key_locks.setdefault(key, Lock())
        with key_lock:
            with self._lock:
                if entry := self._entries.get(key):
                    entry.used_at = time.monotonic()
                    return entry.value
            started = time.monotonic()
            value = compute()
            finished = time.monotonic()
            with self._lock:
                self._add(_Entry(key, value, finished - started >= self.slow_seconds, finished))
            return value

    def _add(self, newest: _Entry) -> None:
        self._entries[newest.key] = newest
        for entry in list(self._entries.values()):
            if entry.used_at < newest.used_at - IDLE_SECONDS:
                self._remove(entry)
            elif entry.used_at >= entry.measured_at:  # it may have grown, as a model does by its covariance
                self._measure(entry)
                entry.measured_at = newest.used_at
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


def _reachable(pending: list[Any]) -> dict[int, Any]:
    """These objects and all the data that they refer to, by id. Code, and what is global to it, is left out."""
    found = {}
    while pending:
        item = pending.pop()
        if id(item) in found or isinstance(item, type | ModuleType | Cache):
            continue
        found[id(item)] = item
        if isinstance(item, np.ndarray):
            pending.append(item.base)
        elif isinstance(item, FunctionType):
            pending.append(item.__closure__)
        elif not isinstance(item, pd.DataFrame | pd.Series):  # they report all that they hold
            pending += gc.get_referents(item)
    return found


def _size(item: Any) -> int:
    """A NumPy array reports its data if it owns it. Other arrays, such as JAX's, report theirs apart."""
    return sys.getsizeof(item) if isinstance(item, np.ndarray) else max(sys.getsizeof(item), getattr(item, "nbytes", 0))
