"""Edits and rulings in a user's words. They are plain text, and may hold the user's."""

from dataclasses import fields
from typing import Any

from ..basics.text import counted, first_few, long_date
from ..keys import MatchKey
from ..reading.times import kick_off_in_words
from ..season import Award, Deduction, Rules, Withdrawal
from .edits import ABOUT_MATCHES, Edit, SlotName
from .entries import FIXTURE, PLAYED, Entry
from .resolved import RULINGS

_MOST_TOLD = 3  # changes in one sentence
_ABOUT = {
    "entries": "{}",
    "what_ifs": "What if {}",
    "prices": "Odds on {}",
    "adjustments": "Adjustment of {}",
    "renames": "Name of {}",
    "added_teams": "The team {}",
    "name": "The league's name",
    "files": "Files",
    "history": "Files to learn from",
    "on_top": "Your files",
    "answers": "How the files are read",
    "lineups": "Line-ups",
    "up_to": "Season to fetch",
}
_RULES = {"win": "points for a win", "draw": "points for a draw", "loss": "points for a loss"}


def edit_in_words(edit: Edit) -> str:
    """Such as "Adjustment of Town: +0.3 goals a match". What follows from a new name or file is left out."""
    causes = {
        slot: change for slot, change in edit.changes.items() if slot[0] in ("renames", "files", "on_top", "answers")
    }
    told = []
    for slot, (was, wanted) in (causes or edit.changes).items():
        now, before = value_in_words(slot, wanted, was), value_in_words(slot, was, wanted)
        is_plain = was is None or slot[0] == "rules" or now == before
        told.append(f"{subject(slot)}: {now}" if is_plain else f"{subject(slot)}: {now}, was {before}")
    more = [f"and {counted(len(told) - _MOST_TOLD, 'more change')}"] if len(told) > _MOST_TOLD else []
    return "; ".join(told[:_MOST_TOLD] + more)


def subject(slot: SlotName) -> str:
    name, which = slot
    if isinstance(which, MatchKey):
        which = f"{which.home} v {which.away}"
    return _ABOUT.get(name, name.capitalize()).format(which)


def value_in_words(slot: SlotName, value: Any, other: Any = None) -> str:
    """What a slot holds. Rules are told by how they differ from the `other` ones."""
    name = slot[0]
    if value is None:
        return {"entries": "as listed", "rules": "the usual ones", "renames": "as in the files"}.get(name, "none")
    if name in ABOUT_MATCHES:
        value = value[-1]
    match name:
        case "entries":
            return _entry_in_words(value)
        case "what_ifs":
            return "{}–{}".format(*value.goals)
        case "prices":
            return " ".join(f"{price:.4g}" for price in value.odds)
        case "rules":
            return rules_changed(other, value) if other else "your own"
        case "adjustments":
            return f"{value.goals:+g} goals a match"
        case "renames":
            return str(value[1])
        case "files" | "history" | "on_top":
            return first_few([file.name for file in value], _MOST_TOLD)
        case "events" | "lineups" | "ratings":
            return str(value.name)
    return {"answers": "as you answered", "added_teams": "added"}.get(name, str(value))


def _entry_in_words(entry: Entry) -> str:
    said = ["{}–{}".format(*entry.goals)] if entry.goals else []
    if entry.status != PLAYED:
        said.append("to play" if entry.status == FIXTURE else entry.status)
    if entry.shoot_out is not None:
        said.append(f"({(entry.match.home, entry.match.away)[entry.shoot_out]} on penalties)")
    elif entry.extra_time:
        said.append("after extra time")
    if entry.date:
        said.append(f"on {long_date(entry.date)}")
    if entry.kick_off is not None:
        said.append(f"at {kick_off_in_words(entry.kick_off) or 'no set time'}")
    if entry.ground is not None:
        said.append(f"at {entry.ground or 'no set ground'}")
    return " ".join(said)


def rules_changed(before: Rules, after: Rules) -> str:
    told = []
    for name in (field.name for field in fields(Rules)):
        old, new = getattr(before, name), getattr(after, name)
        if name in RULINGS:
            told += [ruling_in_words(one) for one in new if one not in old]
            told += [f"without “{ruling_in_words(one)}”" for one in old if one not in new]
        elif old != new:
            label = _RULES.get(name, name.replace("_", " "))
            told.append(f"{label} {new}" if type(new) is int else f"other {label}")
    return first_few(told, _MOST_TOLD)


def ruling_in_words(ruling: Deduction | Award | Withdrawal) -> str:
    match ruling:
        case Deduction(team=team, points=points):
            line = f"{team}: {counted(abs(points), 'point')} {'off' if points >= 0 else 'added'}"
            line += " after the split" if ruling.after_split else ""
        case Award(double_forfeit=True):
            line = f"{ruling.home} v {ruling.away}: both lose"
        case Award():
            line = f"{ruling.home} {ruling.home_goals}–{ruling.away_goals} {ruling.away}"
        case Withdrawal(results_stand=False):
            line = f"{ruling.team}: results struck out"
        case _:
            rest = f"lost {ruling.goals}–0" if ruling.goals else "not played"
            line = f"{ruling.team}: results stand, and the rest are {rest}"
    day = f", {long_date(ruling.date)}" if ruling.date else ""
    return f"{line}{day} ({ruling.season})" if ruling.season else line + day
