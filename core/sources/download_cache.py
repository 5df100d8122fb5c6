"""The last good copy of each download, saved on the disk for all visitors, and when to ask for a newer one."""

import math
import time
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from ..basics.disk import write_whole
from ..basics.text import long_date
from .fetching import Copy, Miss, Request, fetch
from .replies import Expected

TIME_OUT = 15  # seconds for one file
FRESH_FOR = 6 * 3600  # seconds before a running season is fetched again
_PATIENCE = 10  # a failed request is not repeated for this many times as long as it took, so that clicks stay quick
_KEYS_PAUSE = 60  # seconds in which a request with a key is not repeated, whoever presses Refresh


@dataclass(frozen=True)
class Remote:
    """A file on the web."""

    request: Request
    expected: Expected
    place: Path | None  # of its saved copy. None keeps it off the disk
    final_from: date = date.max  # a copy that is saved from this day on needs no updating
    is_new: bool = False  # it owes nothing to a saved copy


_misses: dict[tuple[Request, Path], tuple[Miss, float]] = {}  # each with the time until which it is not asked again
_unsaved: dict[Path, Copy] = {}  # what a read-only disk would not take


@dataclass
class DownloadCache:
    """One visit to a source's saved files, topping them up from the network."""

    _offline: Miss | None = field(default=None, init=False)

    def get(self, remote: Remote, refresh: bool, held: Copy | None = None) -> tuple[Copy | None, Miss | None]:
        """The best copy of a file, and why it could not be updated if that was due. A `refresh` makes it due.

        `held` is a copy that the caller has. It prevails over the saved one if it has more results.
        """
        saved = None if remote.is_new else saved_copy(remote)
        if saved and _is_fresh(saved, remote, refresh):
            return saved, None
        if held and (not saved or _results_in(held, remote) > _results_in(saved, remote)):
            saved = held
        reply = self._offline or _ask(remote, saved, refresh and not remote.request.key)
        if isinstance(reply, Miss):
            self._offline = reply if reply.offline else None
            return saved, reply
        if remote.place:
            _save(remote.place, reply)
        return reply, None


def saved_copy(remote: Remote) -> Copy | None:
    """The saved copy, unless it is damaged or is not that file."""
    if not (place := remote.place):
        return None
    if place in _unsaved:
        return _unsaved[place]
    with suppress(OSError):
        name = _name_file(place).read_text("utf-8") if _name_file(place).exists() else ""
        copy = Copy(place.read_bytes(), place.stat().st_mtime, name)
        if not remote.expected.objection(remote.expected.read(copy.content)):
            return copy
    return None


def stands_in(name: str, copy: Copy, miss: Miss) -> str:
    """The warning to give with an old copy. One that came in a league file has no date."""
    which = f"a saved copy from {long_date(date.fromtimestamp(copy.saved))}" if copy.saved else "its last good copy"
    return f"{name} could not be updated ({miss.cause}), so this is {which}."


def _ask(remote: Remote, saved: Copy | None, insists: bool) -> Copy | Miss:
    if not remote.place:
        return _fetch_and_check(remote, saved)
    asked, started = (remote.request, remote.place), time.time()
    miss, until = _misses.get(asked, (None, -math.inf))
    if miss and started < until and not insists:
        return miss
    reply = _fetch_and_check(remote, saved)
    if isinstance(reply, Miss):
        pause = FRESH_FOR if reply.absent and not saved else _PATIENCE * (time.time() - started)
        _misses[asked] = reply, started + max(pause, _KEYS_PAUSE if remote.request.key else 0)
    else:
        _misses.pop(asked, None)
    return reply


def _fetch_and_check(remote: Remote, saved: Copy | None) -> Copy | Miss:
    reply, expected = fetch(remote.request, TIME_OUT), remote.expected
    if isinstance(reply, Miss) or (saved and reply.content == saved.content):
        return reply
    cause = expected.objection(expected.read(reply.content), expected.read(saved.content) if saved else None)
    return Miss(cause) if cause else reply


def _results_in(copy: Copy, remote: Remote) -> int:
    contents = remote.expected.read(copy.content)
    return contents.results if contents else 0


def _is_fresh(copy: Copy, remote: Remote, refresh: bool) -> bool:
    age = time.time() - copy.saved
    if refresh:
        return bool(remote.request.key) and age < _KEYS_PAUSE
    return age < FRESH_FOR or date.fromtimestamp(copy.saved) >= remote.final_from


def _name_file(place: Path) -> Path:
    return place.with_suffix(".name")


def _save(place: Path, copy: Copy) -> None:
    """Written whole or not at all, since another visitor may be reading it."""
    try:
        place.parent.mkdir(parents=True, exist_ok=True)
        write_whole(place, copy.content)
        if copy.name:
            write_whole(_name_file(place), copy.name.encode(errors="replace"))
        _unsaved.pop(place, None)
    except OSError:
        _unsaved[place] = copy
