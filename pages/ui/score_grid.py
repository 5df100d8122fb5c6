"""The grid in which scores are typed beside the fixtures. It is our own, since Streamlit's needs a mouse."""

import datetime
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from core import TouchlineError
from core.keys import MatchKey
from core.league.edits import Edit
from core.league.entries import AWARDED, BOTH_LOSE, FIXTURE, PLAYED, POSTPONED, REMOVED, Entry
from core.league.scorebook import Line, Scorebook
from core.matches import MAX_GOALS
from core.reading.problems import quoted
from core.reading.times import kick_off_in_words, kick_off_of
from core.report.style import static

from .session import current_analysis, on_show, send, tell
from .teams import current_kits

_FILES = Path(__file__).parents[1] / "static/grid"
_WALKOVERS = {"home walkover": (3, 0), "away walkover": (0, 3)}
_SHOOT_OUTS = ("home shoot-out", "away shoot-out")
_EXTRA_TIME = "extra time"
_MOST_CONFIRMED = 100  # ids: more than a grid has rows
_USUAL = ""  # played or to be played, as the score says


def score_grid(book: Scorebook, lines: Sequence[Line], view: Sequence[str], has_shoot_outs: bool) -> None:
    """While the `view` stays the same, so does the order of the rows, and a new one goes at the end."""
    key = f"scores-{on_show().key}"
    grid = st.components.v2.component(
        "score_grid", html='<div class="grid"></div>', css=static("*.css", _FILES), js=static("*.js", _FILES)
    )
    whole = current_analysis().keeping.whole_season
    awards = {
        match: "Awarded {}–{} on League rules".format(*score)
        for match, score in whole.tables.awarded_by_rules.items()
        if score
    }
    notes, shoot_outs = whole.ties.notes() | awards, whole.ties.shoot_outs()
    data = {
        "league": on_show().key,
        "view": json.dumps(view),
        "lines": [_row(line, has_shoot_outs, shoot_outs.get(line.match), notes.get(line.match, "")) for line in lines],
        "shortNames": {team: kit.name for team, kit in current_kits().items()},
        "dated": book.listing.dated,
        "detailed": st.session_state["times_and_grounds"],
        "mostGoals": MAX_GOALS,
        "keepsScore": [AWARDED, _EXTRA_TIME, *_SHOOT_OUTS],
        "taken": st.session_state.get("edits_taken", [])[-_MOST_CONFIRMED:],
    }

    def take() -> None:
        _take_edits(st.session_state[key].get("edits"))

    sent = grid(key=key, data=data, on_edits_change=take)
    if _take_edits(sent.get("edits")):  # the first run of a visit has no callbacks
        st.rerun()


def _row(line: Line, has_shoot_outs: bool, ends_level_tie: bool | None, note: str) -> dict[str, Any]:
    """`ends_level_tie` is None for a match that is in no tie of the format, whose own score then says."""
    now, (home, away) = line.now, (line.match.home, line.match.away)
    options = {_USUAL: "Played", FIXTURE: "To play", AWARDED: "Awarded"} if now.goals else {_USUAL: "To play"}
    options[POSTPONED] = "Postponed"
    needs_winner = has_shoot_outs or now.tie is not None or now.shoot_out is not None or now.extra_time
    if needs_winner and now.goals:
        options[_EXTRA_TIME] = "After extra time"
    is_drawn = bool(now.goals and now.goals[0] == now.goals[1])
    if needs_winner and (is_drawn if ends_level_tie is None else ends_level_tie):
        options |= {value: f"{team} won on penalties" for value, team in zip(_SHOOT_OUTS, (home, away), strict=True)}
    options |= {value: f"Walkover for {team}" for value, team in zip(_WALKOVERS, (home, away), strict=True)}
    options |= {BOTH_LOSE: "Both lose", REMOVED: "Removed" if now.status == REMOVED else "Remove the match"}
    status = _EXTRA_TIME if now.extra_time else now.status
    if now.shoot_out is not None:
        status = _SHOOT_OUTS[now.shoot_out]
    overruled = line.listed_goals if line.listed_goals != now.goals else None
    notes = [note, "The source has {}–{}".format(*overruled) if overruled else ""]
    return {
        "match": json.dumps(line.match),
        "seen": _as_seen(line),
        "isAsked": any(("entries", line.match) in edit.changes for edit in on_show().questions),
        "home": home,
        "away": away,
        "goals": now.goals,
        "date": str(now.date or ""),
        "kickOff": kick_off_in_words(now.kick_off or ""),
        "ground": now.ground or "",
        "status": status if status in options else _USUAL,
        "options": list(options.items()),
        "note": ". ".join(filter(None, notes)),
        "state": "disputed" if line.is_disputed else now.status,
    }


def _as_seen(line: Line) -> str:
    """What the grid gives back with an edit, to say what was there."""
    return repr((line.now.ending, line.now.date, line.now.kick_off, line.now.ground))


def _take_edits(sent: list[dict[str, Any]] | None) -> bool:
    """Apply those of the grid's edits that this visit has not had yet, and say whether there were any."""
    taken = st.session_state.setdefault("edits_taken", [])
    new = [edit for edit in sent or () if edit["id"] not in taken]
    for edit in new:
        on_show().refresh()
        try:
            if edit["id"] not in on_show().history:
                _take(edit)
        except TouchlineError as problem:
            tell(str(problem))
        taken.append(edit["id"])
    return bool(new)


def _take(sent: dict[str, Any]) -> None:
    analysis, opened = current_analysis(), on_show()
    book, resolved = analysis.keeping.scorebook, analysis.data.resolved
    match = resolved.key_now(MatchKey(*json.loads(sent["match"])))
    if not (line := book.lines.get(match)):
        raise TouchlineError(f"{match.home} v {match.away} is no longer in this season, so its score was not kept.")
    wanted = resolved.with_records(
        "entries", {match: book.to_keep(line, _with_time_and_ground(line, _entry(line, sent), sent))}
    )
    edit = Edit.between(opened.league, wanted, id=sent["id"], burst=sent["burst"])
    earlier = [other.burst for other in opened.history.edits if ("entries", match) in other.changes]
    if sent["seen"] == _as_seen(line) or earlier[-1:] == [edit.burst]:
        send(edit)
    elif edit.changes:
        opened.ask(edit)


def _entry(line: Line, edit: dict[str, Any]) -> Entry:
    status, (home, away) = edit["status"], edit["goals"]
    goals = None if None in (home, away) else (int(home), int(away))
    date = datetime.date.fromisoformat(edit["date"]) if edit["date"] else None
    if status in _WALKOVERS:
        return line.entry(_WALKOVERS[status], AWARDED, date)
    if status in (FIXTURE, POSTPONED, BOTH_LOSE, REMOVED):
        return line.entry(None, status, date)
    if not goals:
        return line.entry(None, FIXTURE, date)
    may_be_level = home == away or goals == line.now.goals  # a second leg's own score need not be
    shoot_out = _SHOOT_OUTS.index(status) if status in _SHOOT_OUTS and may_be_level else None
    extra_time = status == _EXTRA_TIME or (shoot_out is not None and line.now.extra_time)
    return line.entry(goals, AWARDED if status == AWARDED else PLAYED, date, shoot_out, extra_time)


def _with_time_and_ground(line: Line, entry: Entry, edit: dict[str, Any]) -> Entry:
    typed = edit["kickOff"].strip()
    if typed and not kick_off_of(typed):
        raise TouchlineError(f"{quoted(typed)} is not a time. Write it like 15:00 or 3pm.")
    return line.held_at(entry, kick_off_of(typed), " ".join(edit["ground"].split()))
