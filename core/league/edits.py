"""An edit is a value: what it is about, what was there, and what is wanted. One function applies it.

So a double click, a reconnect, a second tab and Undo are one mechanism. An edit is about *slots*, the parts of a league
that can change by themselves: its name, its files, one match's score, one season's rules, one team's adjustment.
"""

import datetime
from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self
from uuid import uuid4

from ..reading.answers import Pairs
from .teams import carried
from .value import League

SlotName = tuple[str, Hashable]
"""A slot: the field of `League`, and which match, season or team of it. None stands for the whole field."""

ABOUT_MATCHES = ("entries", "what_ifs", "prices")
_WHOLE = ("name", "files", "history", "on_top", "answers", "events", "lineups", "ratings", "up_to", "results_first")
_BLANK = League("-", ())  # has nothing in any slot


class Change(NamedTuple):
    """None is an empty slot."""

    was: Any
    wanted: Any


def new_id() -> str:
    return uuid4().hex[:16]


@dataclass(frozen=True, eq=False)
class Edit:
    changes: Mapping[SlotName, Change]
    what: str = ""  # in a user's words
    id: str = field(default_factory=new_id)
    renames: Pairs = ()  # the league's at the time, which say what its teams' names meant
    burst: str = ""  # shared by the keystrokes of one score, which are undone together
    undoes: str = ""  # the id of an earlier edit
    made: datetime.datetime = field(default_factory=lambda: datetime.datetime.now(datetime.UTC))

    @classmethod
    def between(cls, seen: League, wanted: League, **about: Any) -> Self:
        """The edit that makes the league that the user saw into the one that they want."""
        before, after = slots_of(seen), slots_of(wanted)
        changes = {slot: Change(before.get(slot), after.get(slot)) for slot in before | after}
        return cls({slot: one for slot, one in changes.items() if one.was != one.wanted}, renames=seen.renames, **about)

    def inverse(self) -> Edit:
        changes = {slot: Change(wanted, was) for slot, (was, wanted) in self.changes.items()}
        return Edit(changes, f"Undone: {self.what}", renames=self.renames, undoes=self.id)

    def followed_by(self, later: Self) -> Self:
        """One edit that does what both do."""
        changes = dict(self.changes)
        for slot, (was, wanted) in later.changes.items():
            changes[slot] = Change(changes[slot].was if slot in changes else was, wanted)
        return replace(later, changes={slot: one for slot, one in changes.items() if one.was != one.wanted})

    def as_leagues(self, code: str = "") -> tuple[League, League]:
        """Two leagues that hold nothing but what was there, and what is wanted."""
        blank = replace(_BLANK, code=code)
        was = with_slots(blank, {slot: change.was for slot, change in self.changes.items()})
        return was, with_slots(blank, {slot: change.wanted for slot, change in self.changes.items()})

    def under_names_of(self, league: League) -> Self:
        """The edit with any team that has been renamed since under its new name."""
        renamed_since = [pair for pair in league.renames if pair not in self.renames]
        if not renamed_since or any(part == "renames" for part, _ in self.changes):
            return self
        was, wanted = self.as_leagues()
        for old, new in renamed_since:
            was, wanted = carried(was, old, new), carried(wanted, old, new)
        return replace(self, changes=self.between(was, wanted).changes, renames=league.renames)

    def over(self, league: League) -> Self:
        """The edit from what this league holds now, for a user who has seen that and still wants their own."""
        now, edit = slots_of(league), self.under_names_of(league)
        changes = {slot: Change(now.get(slot), change.wanted) for slot, change in edit.changes.items()}
        return replace(edit, changes={slot: one for slot, one in changes.items() if one.was != one.wanted})


def is_stale(edit: Edit, league: League) -> bool:
    """Whether a slot holds something else than what the edit says was there, or wants there."""
    now = slots_of(league)
    return any(now.get(slot) not in change for slot, change in edit.under_names_of(league).changes.items())


def slots_of(league: League) -> dict[SlotName, Any]:
    """What the user has put in a league. Downloaded and bundled results are no part of that."""
    own = replace(league, files=(), history=()) if league.code else league
    slots: dict[SlotName, Any] = {(name, None): getattr(own, name) for name in _WHOLE}
    slots = {slot: value for slot, value in slots.items() if value != getattr(_BLANK, slot[0])}
    for name in ABOUT_MATCHES:
        for record in getattr(league, name):  # two share a key where a newer file has reordered a pairing's meetings
            slots[name, record.match] = (*slots.get((name, record.match), ()), record)
    slots |= {("rules", scope): rules for scope, rules in league.rules.items()}
    slots |= {("adjustments", one.team): one for one in league.adjustments}
    slots |= {("renames", old): (old, new) for old, new in league.renames}
    return slots | {("added_teams", team): team for team in league.added_teams}


def with_slots(league: League, values: Mapping[SlotName, Any]) -> League:
    """The league with these values in their slots. None empties one."""
    held: dict[str, dict[Any, Any]] = defaultdict(dict)
    for (name, which), value in (slots_of(league) | dict(values)).items():
        if value is not None:
            held[name][which] = value
    fields: dict[str, Any] = {}
    for name in {name for name, _ in values}:
        own = held[name]
        if name in _WHOLE:
            fields[name] = own.get(None, getattr(_BLANK, name))
        elif name in ABOUT_MATCHES:
            fields[name] = tuple(record for records in own.values() for record in records)
        elif name == "rules":
            fields[name] = own
        else:
            fields[name] = tuple(sorted(own.values()) if name == "adjustments" else own.values())
    return replace(league, **fields)
