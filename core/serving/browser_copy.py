"""A league as a visitor's own browser keeps it, on a server that saves nothing."""

from dataclasses import replace
from typing import Any, NamedTuple, Self
from weakref import WeakKeyDictionary

from ..basics import TouchlineError
from ..league import League
from ..league.edits import Edit
from ..league.file import from_file, to_bytes
from ..league.history import History, line_of
from ..reading import File
from .opened import OpenedLeague

MAX_IN_BROWSER = 4_000_000  # characters of a league and its history; browsers hold about five million for a site

_lines: WeakKeyDictionary[Edit, str] = WeakKeyDictionary()  # a history is sent again after every edit


class BrowserCopy(NamedTuple):
    league: League
    history: History

    @classmethod
    def read(cls, sent: Any) -> Self:
        """What a browser sends is checked as an uploaded league file is."""
        texts = [sent.get(part) if isinstance(sent, dict) else None for part in ("league", "history")]
        league, history = (text.encode(errors="replace") if isinstance(text, str) else b"" for text in texts)
        if max(len(league), len(history)) > 4 * MAX_IN_BROWSER:
            raise TouchlineError("The league in this browser is too large to be one of ours.")
        return cls(from_file(File("The league in this browser", league)), History.from_lines(history))

    def follows(self, opened: OpenedLeague) -> bool:
        """Whether it has every edit that the tab has."""
        return not opened.history.head or opened.history.head in self.history

    def precedes(self, opened: OpenedLeague) -> bool:
        """Whether the tab has every edit that it has."""
        return not self.history.head or self.history.head in opened.history


def for_browser(opened: OpenedLeague) -> dict[str, str] | None:
    """The texts to keep, or None if the league is too large. Old steps that do not fit lose their Undo."""
    if sum(len(file.content) for file in opened.league.own_files) > MAX_IN_BROWSER:
        return None
    league = to_bytes(opened.league.without_download()).decode()
    lines, room = [], MAX_IN_BROWSER - len(league)
    if room < 0:
        return None
    for edit in reversed(opened.history.edits):
        line = _lines.get(edit) or _lines.setdefault(edit, line_of(edit).decode())
        if len(line) > room:  # its id is still needed, to tell which of two tabs is ahead
            line = line_of(replace(edit, changes={})).decode()
        lines.append(line)
        room -= len(line)
    return {"league": league, "history": "".join(reversed(lines)), "head": opened.history.head}
