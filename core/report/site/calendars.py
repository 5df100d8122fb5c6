"""Matches as iCalendar files. A match keeps its event's id wherever it is moved to, so the event is updated."""

import datetime
from collections.abc import Iterable
from hashlib import sha256

lazy from icalendar import Calendar, Event

from ..text import percent
from .competition import Competition
from .listing import ListedMatch

_END = b"END:VCALENDAR\r\n"
_LENGTH = datetime.timedelta(hours=2)
_REFRESH = datetime.timedelta(hours=12)
_FIRST_REVISION = datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC)


def events_of(competition: Competition, url: str) -> dict[ListedMatch, bytes]:
    """An event for each match that has a date. `url` is that of the competition's page, if it is known."""
    now = datetime.datetime.now(datetime.UTC)
    matches = (*competition.results, *competition.fixtures)
    return {match: _event(match, match.date, competition, url, now) for match in matches if match.date}


def calendar(name: str, events: Iterable[bytes]) -> bytes:
    """An event is in three calendars, so it comes already written."""
    whole = Calendar()
    for field, value in {"version": "2.0", "prodid": "-//Touchline//EN", "name": name, "x-wr-calname": name}.items():
        whole.add(field, value)
    whole.refresh_interval = _REFRESH
    return whole.to_ical().removesuffix(_END) + b"".join(events) + _END


def _event(match: ListedMatch, day: datetime.date, competition: Competition, url: str, now: datetime.datetime) -> bytes:
    home, away = competition.short(match.home), competition.short(match.away)
    identity = repr((competition.slug, *map(str, match.key[1:])))
    chances = [f"{name} {percent(chance)}" for name, chance in zip((home, "draw", away), match.chances, strict=False)]
    about = [competition.analysis.title, match.stage, match.ending, ", ".join(chances)]
    start = _start(day, match.kick_off)
    fields = {
        "uid": f"{sha256(identity.encode()).hexdigest()[:32]}@touchline",
        "dtstamp": now,
        "sequence": int((now - _FIRST_REVISION).total_seconds()),  # an import takes only a later revision of an event
        "dtstart": start,
        "dtend": start + (_LENGTH if match.kick_off else datetime.timedelta(days=1)),
        "summary": f"{home} {match.score or 'v'} {away}",
        "description": "\n".join(filter(None, about)),
        "location": match.ground,
        "url": url,
    }
    event = Event()
    for field, value in fields.items():
        if value:
            event.add(field, value)
    return event.to_ical()


def _start(day: datetime.date, kick_off: str) -> datetime.date:
    """The whole day where the time is not known. A time with no zone is local wherever it is read."""
    if not kick_off:
        return day
    start = datetime.datetime.combine(day, datetime.time.fromisoformat(kick_off))
    return start.astimezone(datetime.UTC) if start.tzinfo else start
