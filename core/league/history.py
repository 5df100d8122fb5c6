"""A league's history: every edit that was applied to it, oldest first, and the lines in which that is stored."""

import datetime
import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from ..basics import TouchlineError
from ..reading import File
from ..reading.limits import MAX_BYTES
from .edits import Edit
from .file import from_file, to_bytes
from .wording import edit_in_words

KEPT_STEPS = 500  # at least. More are let go only now and then, since the stored lines must be written anew


@dataclass(frozen=True, eq=False)
class History:
    edits: tuple[Edit, ...] = ()

    def __contains__(self, edit_id: str) -> bool:
        return any(edit.id == edit_id for edit in self.edits)

    @property
    def head(self) -> str:
        """What tells this state of a league from any other."""
        return self.edits[-1].id if self.edits else ""

    @cached_property
    def steps(self) -> list[Edit]:
        """The edits as a user made them, with the keystrokes of one score as one."""
        steps: list[Edit] = []
        for edit in self.edits:
            if edit.burst and steps and steps[-1].burst == edit.burst:
                whole = steps.pop().followed_by(edit)
                edit = replace(whole, what=edit_in_words(whole))
            steps.append(edit)
        return [step for step in steps if step.changes]

    @cached_property
    def undone(self) -> set[str]:
        """The ids of the steps that have been undone, and not done again."""
        undone: set[str] = set()
        for step in reversed(self.steps):
            if step.undoes and step.id not in undone:
                undone.add(step.undoes)
        return undone

    @property
    def to_undo(self) -> Edit | None:
        """The latest step that stands, and is not itself an undoing."""
        return next((step for step in reversed(self.steps) if not step.undoes and step.id not in self.undone), None)

    @property
    def files(self) -> list[File]:
        return [file for edit in self.edits for file in _files_in(edit)]

    def with_edit(self, edit: Edit) -> Self:
        """The oldest edits go once there are too many, or the files that they took away are too large."""
        edits = (*self.edits, edit)
        if len(edits) % KEPT_STEPS == 0 and len(self.steps) > KEPT_STEPS:
            last_to_go = [one.id for one in edits].index(self.steps[-KEPT_STEPS - 1].id)
            edits = edits[last_to_go + 1 :]
        while _files_in(edit) and len(edits) > 1 and _size_taken_away(edits) > MAX_BYTES:
            edits = edits[1:]
        return replace(self, edits=edits)

    def lines(self) -> bytes:
        return b"".join(map(line_of, self.edits))

    @classmethod
    def from_lines(cls, content: bytes) -> Self:
        """A line that a crash cut short is passed over."""
        edits = []
        for line in content.splitlines():
            with suppress(TouchlineError, ValueError, TypeError, KeyError, RecursionError):
                edits.append(_edit_of(line))
        return cls(tuple(edits))


def line_of(edit: Edit) -> bytes:
    """One line of JSON. What was there and what is wanted are league files, which every later release can open."""
    is_of_a_download = bool({("up_to", None), ("on_top", None)} & edit.changes.keys())  # only an open league has these
    was, wanted = (json.loads(to_bytes(league)) for league in edit.as_leagues("en.1" if is_of_a_download else ""))
    about = {name: getattr(edit, name) for name in ("id", "what", "renames", "burst", "undoes")}
    return b"\n" + json.dumps(about | {"made": edit.made.isoformat(), "was": was, "wanted": wanted}).encode()


def _edit_of(line: bytes) -> Edit:
    written = json.loads(line)
    was, wanted = (from_file(File("history", json.dumps(written[side]).encode())) for side in ("was", "wanted"))
    edit = Edit.between(was, wanted, **{name: str(written[name]) for name in ("id", "what", "burst", "undoes")})
    renames = tuple((str(old), str(new)) for old, new in written["renames"])
    return replace(edit, renames=renames, made=datetime.datetime.fromisoformat(written["made"]))


def _files_in(edit: Edit) -> list[File]:
    return [file for change in edit.changes.values() for value in change for file in _as_files(value)]


def _as_files(value: object) -> Iterator[File]:
    return (item for item in (value if isinstance(value, tuple) else [value]) if isinstance(item, File))


def _size_taken_away(edits: tuple[Edit, ...]) -> int:
    taken: set[bytes] = set()
    for edit in edits:
        was, wanted = ({bytes(file.content) for file in league.own_files} for league in edit.as_leagues())
        taken |= was - wanted
    return sum(map(len, taken))
