"""A league in one tab: its changes, the way back from them, and its copy in the store."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import wraps
from threading import RLock
from typing import Any, Concatenate, ParamSpec, Self

from ..basics import TouchlineError
from ..league.value import League
from ..reading import File
from ..reading.limits import MAX_BYTES
from ..sources.downloads import Download
from .quota import size_of
from .store import ChangedElsewhere, Stamp, Store, new_key

Given = ParamSpec("Given")

MAX_UNDO = 100
_ABOUT_MATCHES = ("entries", "what_ifs", "prices")


def _in_turn(method: Callable[Concatenate["Kept", Given], None]) -> Callable[Concatenate["Kept", Given], None]:
    """A tab's next run starts while its last may still be saving, which would pass for another tab's change."""

    @wraps(method)
    def in_turn(kept: "Kept", /, *arguments: Given.args, **options: Given.kwargs) -> None:
        with kept.lock:
            method(kept, *arguments, **options)

    return in_turn


@dataclass(eq=False)
class Kept:
    league: League
    store: Store | None  # None where nothing may be saved
    key: str = field(default_factory=new_key)
    saved: League | None = None  # the store's copy, as this tab last saw it
    stamp: Stamp | None = None
    earlier: list[League] = field(default_factory=list)
    is_touched: bool = False  # typed, named or edited, and so worth saving
    in_conflict: bool = False  # another tab has changed the same thing, or deleted the league
    failure: str = ""  # why the last save did not happen
    news: str = ""  # what another tab did, for the user to be told
    lock: RLock = field(default_factory=RLock)

    @classmethod
    def load(cls, store: Store, key: str) -> Self:
        league, stamp = store.load(key)
        return cls(league, store, key, league, stamp, is_touched=True)

    @property
    def is_saved(self) -> bool:
        return self.saved == self.league.without_download()

    @property
    def files(self) -> list[File]:
        """All of the user's that it holds on to, for undo too."""
        return [file for league in (*self.earlier, self.league) for file in league.own_files]

    @_in_turn
    def change(self, league: League, touches: bool = True) -> None:
        """Take the user's change, and save it if the league is worth saving."""
        if league != self.league:
            self.earlier = [*self.earlier, self.league][-MAX_UNDO:]
            while _only_for_undo(self.earlier, league) > MAX_BYTES:
                del self.earlier[0]
        self.league, self.is_touched = league, self.is_touched or touches
        self.save()

    @_in_turn
    def take_download(self, download: Download) -> None:
        """It is no change of the user's, so there is nothing to undo or to save."""
        self.league = self.league.with_download(download)

    @_in_turn
    def undo(self) -> None:
        if self.earlier:
            self.league = self.earlier.pop()
            self.save()

    @_in_turn
    def save(self) -> None:
        if not (self.store and self.is_touched) or self.is_saved:
            return
        league = self.league.without_download()
        try:
            self.stamp = self.store.save(self.key, league, over=self.stamp)
            self.saved, self.failure = league, ""
        except ChangedElsewhere:
            self.catch_up()
        except (TouchlineError, OSError) as error:
            self.failure = getattr(error, "strerror", None) or str(error)

    @_in_turn
    def catch_up(self) -> None:
        """Take in what another tab has saved. Where both changed one thing, neither is overwritten."""
        self.in_conflict = False
        if not (self.store and self.saved) or self.store.stamp(self.key) == self.stamp:
            return
        try:
            theirs, stamp = self.store.load(self.key)
        except TouchlineError:  # deleted, damaged, or written by a newer version
            self.in_conflict = True
            return
        both = combined(self.saved, self.league.without_download(), theirs)
        self.in_conflict = both is None
        if both:
            self.league = both.with_download(self.league) if both.is_open else both
            self.saved, self.stamp = theirs, stamp
            self.earlier = []  # to go back from here would undo the other tab's work too
            self.news = f"{both.name} was changed in another tab. This one now shows those changes too."
            self.save()


def _only_for_undo(earlier: list[League], now: League) -> int:
    """The bytes of the files that the league had, and has no longer."""
    return size_of(file for league in (*earlier, now) for file in league.own_files) - size_of(now.own_files)


def is_edit(before: League, after: League, counts_settings: bool) -> bool:
    """Whether a change makes a league worth saving. To upload a file, or say how it is read, does not.

    Rules, adjustments and odds count only with `counts_settings`, since a link can hold those of a public league.
    """
    parts = ["name", "entries", "renames"]
    parts += ["rules", "adjustments", "prices"] if counts_settings else []
    parts += [] if after.code else ["what_ifs"]
    is_merged = before.answers.merge != after.answers.merge
    return is_merged or any(getattr(before, part) != getattr(after, part) for part in parts)


def combined(before: League, ours: League, theirs: League) -> League | None:
    """Both sets of changes to one league, or None if they change the same match or the same other part."""
    if before in (ours, theirs):
        return theirs if ours == before else ours
    if (ours.renames, ours.answers) != (theirs.renames, theirs.answers):  # one side's changes may use the old names
        return None
    parts: dict[str, Any] = {}
    for name in (each.name for each in fields(League)):
        versions = [getattr(league, name) for league in (before, ours, theirs)]
        if name in _ABOUT_MATCHES:
            by_match = _three_way(*({one.match: one for one in version} for version in versions))
            part = None if by_match is None else {name: tuple(by_match.values())}
        else:
            part = _three_way(*({name: version} if version is not None else {} for version in versions))
        if part is None:
            return None
        parts[name] = part.get(name)
    return League(**parts)


def _three_way(before: dict[Any, Any], ours: dict[Any, Any], theirs: dict[Any, Any]) -> dict[Any, Any] | None:
    result = {}
    for key in theirs | ours | before:
        was, our, their = before.get(key), ours.get(key), theirs.get(key)
        if was not in (our, their) and our != their:
            return None
        if (value := their if our == was else our) is not None:
            result[key] = value
    return result
