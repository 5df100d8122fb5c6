"""The cache computes once, stays within its bytes, and protects slow work."""

import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from types import SimpleNamespace

import numpy as np
import pytest

from core.serving.cache import IDLE_SECONDS, REMEASURE_SECONDS, Cache

MB = 1_000_000


def megabytes(count):
    return np.zeros(count * MB, np.uint8)


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)

    def monotonic():
        clock.now += 0.001
        return clock.now

    monkeypatch.setattr("core.serving.cache.time", SimpleNamespace(monotonic=monotonic))
    return clock


def test_visitors_who_ask_together_share_one_computation():
    cache, calls, all_asked = Cache(), [], threading.Barrier(8)

    def compute():
        calls.append(1)
        threading.Event().wait(0.05)
        return object()

    def ask(_):
        all_asked.wait()
        return cache.get("key", compute)

    with ThreadPoolExecutor(8) as pool:
        answers = set(pool.map(ask, range(8)))
    assert len(calls) == len(answers) == 1


def test_a_failure_is_not_kept():
    cache = Cache()
    with pytest.raises(ZeroDivisionError):
        cache.get("key", lambda: 1 / 0)
    assert "key" not in cache and cache.get("key", lambda: 2) == 2


def test_the_least_recently_used_goes_when_the_bytes_run_out():
    cache = Cache(max_bytes=3.5 * MB)
    for key in "abcad":
        cache.get(key, lambda: {"nested": [megabytes(1)[:5]]})
    assert [key in cache for key in "abcd"] == [True, False, True, True]
    assert 3 * MB < cache.bytes < 3.5 * MB


def test_what_results_share_counts_once_and_keys_count_too():
    cache, shared = Cache(), megabytes(2)
    for key in range(5):
        cache.get(key, lambda: [shared])
    cache.get(bytes(MB), lambda: None)
    assert cache.bytes == pytest.approx(3 * MB, rel=0.01)


def test_a_result_that_grows_in_use_is_measured_again(clock):
    @dataclass
    class Model:
        @cached_property
        def covariance(self):
            clock.now += REMEASURE_SECONDS
            return megabytes(2)

    cache = Cache()
    cache.get("projection", lambda: cache.get("model", Model).covariance.sum())
    assert cache.bytes > 2 * MB


def test_quick_results_do_not_push_out_a_slow_one(clock):
    def train():
        clock.now += 30
        return megabytes(1)

    cache = Cache(max_bytes=5 * MB)
    cache.get("network", train)
    for key in range(50):
        cache.get(key, lambda: megabytes(1))
    assert "network" in cache and 49 in cache and cache.bytes <= 5 * MB
    for key in range(50, 60):
        cache.get(key, train)
    assert "network" not in cache and cache.bytes <= 5 * MB


def test_idle_results_are_let_go(clock):
    cache = Cache()
    cache.get("upload", lambda: megabytes(1))
    clock.now += IDLE_SECONDS + 1
    cache.get("next", lambda: None)
    assert "upload" not in cache and cache.bytes < MB
