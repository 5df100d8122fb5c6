"""Downloaded files, saved on the disk for all visitors. These are the only requests that Touchline makes."""

import math
import os
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache
from pathlib import Path
from uuid import uuid4
lazy from http.client import HTTPException
lazy from urllib.error import HTTPError
lazy from urllib.request import urlopen

lazy from platformdirs import user_cache_path

from ..basics import TouchlineError
from ..reading.files import File
from ..reading.reader import examine
from .menu import FOOTBALL_JSON

ADDRESS = "https://raw.githubusercontent.com"
TIME_OUT = 15  # seconds for one file
FRESH_FOR = 6 * 3600  # seconds before a running season is fetched again
_PATIENCE = 10  # a failed request is not repeated for this many times as long as it took, so that clicks stay quick
_LARGEST = 20_000_000  # bytes; a season is about 150,000, and all international results 4 million


@dataclass(frozen=True)
class Copy:
    content: bytes
    saved: float  # seconds since 1970


@dataclass(frozen=True)
class Miss:
    """Why a request brought no file."""

    cause: str
    absent: bool = False  # the site answered that there is none
    offline: bool = False  # the site did not answer, so other files would fail too


_NOT_PUBLISHED = Miss("openfootball does not have it", absent=True)
_misses: dict[tuple[str, Path], tuple[Miss, float]] = {}  # each with the time until which it is not asked for again
_unsaved: dict[Path, Copy] = {}  # what a read-only disk would not take


@dataclass
class DownloadCache:
    """One visit to the saved files, topping them up from the network. `refresh` asks for each of them again."""

    refresh: bool = False
    _offline: Miss | None = field(default=None, init=False)

    def get(self, path: str, final_from: date) -> tuple[Copy | None, Miss | None]:
        """The best copy of a file, and why it could not be updated if that was due. A copy is final from that day."""
        place = _place(path)
        saved = _saved(place)
        if saved and not self.refresh and _is_fresh(saved, final_from):
            return saved, None
        reply = self._offline or self._ask(_address(path), place, saved)
        if isinstance(reply, Miss):
            self._offline = reply if reply.offline else None
            return saved, reply
        _save(place, reply)
        return reply, None

    def _ask(self, address: str, place: Path, saved: Copy | None) -> Copy | Miss:
        miss, until = _misses.get((address, place), (_NOT_PUBLISHED, -math.inf))
        started = time.time()
        if started < until and not self.refresh:
            return miss
        fetched = _fetch(address)
        reply = _checked(fetched, saved) if isinstance(fetched, bytes) else fetched
        if isinstance(reply, Miss):
            pause = FRESH_FOR if reply.absent and not saved else _PATIENCE * (time.time() - started)
            _misses[address, place] = reply, started + pause
        else:
            _misses.pop((address, place), None)
        return reply


def is_saved(path: str) -> bool:
    return _saved(_place(path)) is not None


def _address(path: str) -> str:
    """A mirror of football.json stands for the other repositories too, if it is laid out as GitHub is."""
    leagues = os.environ.get("TOUCHLINE_OPENFOOTBALL", "").rstrip("/")
    if leagues and path.startswith(FOOTBALL_JSON):
        return leagues + path.removeprefix(FOOTBALL_JSON)
    usual = leagues.removesuffix(FOOTBALL_JSON) if leagues.endswith(FOOTBALL_JSON) else ADDRESS
    return f"{os.environ.get('TOUCHLINE_MIRROR', usual).rstrip('/')}/{path}"


def _fetch(address: str) -> bytes | Miss:
    content, deadline = bytearray(), time.monotonic() + TIME_OUT
    try:
        with urlopen(address, timeout=TIME_OUT) as response:
            while part := response.read1():
                content += part
                if len(content) > _LARGEST:
                    return Miss("what came back is far too large")
                if time.monotonic() > deadline:
                    raise TimeoutError
            return Miss("the download broke off") if response.length else bytes(content)
    except HTTPError as error:
        return _NOT_PUBLISHED if error.code == 404 else Miss(f"openfootball answered with error {error.code}")
    except OSError, HTTPException:
        return Miss("openfootball cannot be reached, or took too long to answer", offline=True)


def _checked(content: bytes, saved: Copy | None) -> Copy | Miss:
    results = _results_in(content)
    if results is None:
        return Miss("what came back is not a list of matches")
    if saved and results < (_results_in(saved.content) or 0) / 2:
        return Miss("what came back has lost most of its results")
    return Copy(content, time.time())


@lru_cache(maxsize=64)
def _results_in(content: bytes) -> int | None:
    """How many results the reader finds, or None if it finds no dated match."""
    try:
        matches = examine(File("The download", content), skip_bad_lines=True).matches
    except TouchlineError:
        return None
    return int(matches.played.sum()) if matches.dated else None


def _is_fresh(copy: Copy, final_from: date) -> bool:
    return time.time() - copy.saved < FRESH_FOR or date.fromtimestamp(copy.saved) >= final_from


def _place(path: str) -> Path:
    folder = Path(os.environ.get("TOUCHLINE_CACHE") or user_cache_path("touchline"))
    return folder / path.removeprefix(f"{FOOTBALL_JSON}/")


def _saved(place: Path) -> Copy | None:
    """The saved copy, unless it is damaged."""
    if place in _unsaved:
        return _unsaved[place]
    with suppress(OSError):
        copy = Copy(place.read_bytes(), place.stat().st_mtime)
        if _results_in(copy.content) is not None:
            return copy
    return None


def _save(place: Path, copy: Copy) -> None:
    """Written whole or not at all, since another visitor may be reading it."""
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        draft = place.with_suffix(f".{uuid4().hex}")
        draft.write_bytes(copy.content)
        draft.replace(place)
        _unsaved.pop(place, None)
    except OSError:
        _unsaved[place] = copy
