"""The grid in which scores are typed beside the fixtures. It is our own, since Streamlit's needs a mouse."""

import datetime
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from core import TouchlineError
from core.league.entries import AWARDED, BOTH_LOSE, FIXTURE, PLAYED, POSTPONED, REMOVED, Entry
from core.league.scorebook import Line, Scorebook
from core.report.style import static

from .session import current_analysis, keep, on_show, tell
from .teams import current_kits

_FILES = Path(__file__).parents[1] / "static/grid"
_WALKOVERS = {"home walkover": (3, 0), "away walkover": (0, 3)}
_SHOOT_OUTS = ("home shoot-out", "away shoot-out")
_EXTRA_TIME = "extra time"
_USUAL = ""  # played or to be played, as the score says


def score_grid(book: Scorebook, lines: Sequence[Line], has_shoot_outs: bool) -> None:
    key = f"scores-{on_show().key}"
    if _new_edits(key):  # the run that they came with was cut short
        _take_edits(key)
        st.rerun()
    grid = st.components.v2.component(
        "score_grid", html='<div class="grid"></div>', css=static("*.css", _FILES), js=static("*.js", _FILES)
    )
    awards = current_analysis().keeping.whole_season.tables.awarded_by_rules
    data = {
        "lines": [_row(line, has_shoot_outs, awards.get(line.match)) for line in lines],
        "shortNames": {team: kit.name for team, kit in current_kits().items()},
        "dated": book.listing.dated,
        "keepsScore": [AWARDED, _EXTRA_TIME, *_SHOOT_OUTS],
        "taken": [edit["id"] for edit in _edits(key)],
    }
    grid(key=key, data=data, on_edits_change=lambda: _take_edits(key))


def _row(line: Line, has_shoot_outs: bool, award: tuple[int, int] | None) -> dict[str, Any]:
    now, (home, away) = line.now, (line.match.home, line.match.away)
    options = {_USUAL: "Played" if now.goals else "To play", POSTPONED: "Postponed"}
    if now.goals:
        options[AWARDED] = "Awarded"
    needs_winner = has_shoot_outs or now.tie is not None or now.shoot_out is not None or now.extra_time
    if needs_winner and now.goals:
        options[_EXTRA_TIME] = "After extra time"
    if needs_winner and now.goals and now.goals[0] == now.goals[1]:
        options |= {value: f"{team} won on penalties" for value, team in zip(_SHOOT_OUTS, (home, away), strict=True)}
    options |= {value: f"Walkover for {team}" for value, team in zip(_WALKOVERS, (home, away), strict=True)}
    options |= {BOTH_LOSE: "Both lose", REMOVED: "Removed" if now.status == REMOVED else "Remove the match"}
    status = _EXTRA_TIME if now.extra_time else now.status
    if now.shoot_out is not None:
        status = _SHOOT_OUTS[now.shoot_out]
    overruled = line.listed_goals if line.listed_goals != now.goals else None
    note = "The source has {}–{}".format(*overruled) if overruled else ""
    return {
        "match": json.dumps(line.match),
        "home": home,
        "away": away,
        "goals": now.goals,
        "date": str(now.date or ""),
        "status": status if status in options else _USUAL,
        "options": list(options.items()),
        "note": "Awarded {}–{} on League rules".format(*award) if award else note,
        "state": "disputed" if line.is_disputed else now.status,
    }


def _edits(key: str) -> list[dict[str, Any]]:
    return (st.session_state.get(key) or {}).get("edits") or []


def _new_edits(key: str) -> list[dict[str, Any]]:
    return [edit for edit in _edits(key) if edit["id"] not in st.session_state.get("edits_taken", ())]


def _take_edits(key: str) -> None:
    new, taken = _new_edits(key), st.session_state.setdefault("edits_taken", set())
    analysis = current_analysis()
    book, changes = analysis.keeping.scorebook, {}
    lines = {json.dumps(match): line for match, line in book.lines.items()}
    for match, edit in {edit["match"]: edit for edit in new}.items():
        try:
            changes[lines[match].match] = book.to_keep(lines[match], _entry(lines[match], edit))
        except KeyError:
            tell("A score was typed for a match that is no longer on show, and was not kept.")
        except TouchlineError as problem:
            tell(str(problem))
    keep(analysis.data.resolved.with_records("entries", changes))
    taken.update(edit["id"] for edit in new)


def _entry(line: Line, edit: dict[str, Any]) -> Entry:
    status, (home, away) = edit["status"], edit["goals"]
    goals = None if None in (home, away) else (int(home), int(away))
    date = datetime.date.fromisoformat(edit["date"]) if edit["date"] else None
    if status in _WALKOVERS:
        return line.entry(_WALKOVERS[status], AWARDED, date)
    if status in (POSTPONED, BOTH_LOSE, REMOVED):
        return line.entry(None, status, date)
    if not goals:
        return line.entry(None, FIXTURE, date)
    shoot_out = _SHOOT_OUTS.index(status) if status in _SHOOT_OUTS and home == away else None
    extra_time = status == _EXTRA_TIME or (shoot_out is not None and line.now.extra_time)
    return line.entry(goals, AWARDED if status == AWARDED else PLAYED, date, shoot_out, extra_time)
