"""Every cache. Keys are digests of content plus settings, so one visitor can never be handed another's data.

Cached objects are shared between visitors and must not be changed.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

T = TypeVar("T")


@st.cache_resource(max_entries=24, ttl="6h", show_spinner=False)
def _datasets(key: str) -> list[Any]:
    return []


@st.cache_resource(max_entries=200, ttl="6h", show_spinner=False)
def _results(key: str) -> list[Any]:
    return []


def cached_dataset(key: object, compute: Callable[[], T]) -> T:
    """Remember something as large as a file. The `repr` of `key` must spell out all that it depends on."""
    return _fill(_datasets(repr(key)), compute)


def cached(key: object, compute: Callable[[], T]) -> T:
    """Remember a result. The `repr` of `key` must spell out all that it depends on."""
    return _fill(_results(repr(key)), compute)


def is_cached(key: object) -> bool:
    return bool(_results(repr(key)))


def _fill(slot: list[T], compute: Callable[[], T]) -> T:
    # Streamlit holds only the slot. Work done inside a cached function could not move a progress bar outside it.
    if not slot:
        slot[:] = [compute()]
    return slot[0]
