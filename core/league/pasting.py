"""Adding a few pasted results to a season, each to the fixture that it is about."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Self

from ..basics import TouchlineError
from ..basics.text import counted, listed
from ..keys import MatchKey, meeting_meant
from ..matches import Matches
from ..reading.summary import evidence
from .entries import FIXTURE, Entry, sides_of
from .resolved import ResolvedLeague
from .scorebook import Line, Scorebook, as_entry
from .value import League

_SAME_MATCH = timedelta(3)  # two sources may date one match a little apart
_LONGEST_SEASON = timedelta(430)


@dataclass(frozen=True)
class Paste:
    """Where each pasted match belongs."""

    new: list[tuple[Line, Entry]]  # it fills a fixture, or is the first of its pairing
    known: list[Entry]  # the league has it already
    clashes: list[tuple[Line, Entry]]  # its pairing has no fixture left, so it corrects a result or is one more match
    left_out: list[str]  # the kinds of figures that came with the scores

    @classmethod
    def of(cls, pasted: Matches, book: Scorebook, names: Mapping[str, str]) -> Self:
        """`names` has the league's name for each pasted team."""
        entries = _entries(pasted, book, names)
        _check_season(entries, book)
        results = [entry for entry in entries if entry.goals]
        twins = sum(any(line.now.goals == one.goals for line in book.of_pairing(*sides_of(one))) for one in results)
        repeats_the_league = 2 * twins > len(results)  # and so a result that it has is not of the next meeting
        paste = cls([], [], [], list(evidence(pasted)))
        used: list[MatchKey] = []
        for entry in entries:
            lines = [line for line in book.of_pairing(*sides_of(entry)) if line.match not in used]
            line = _line_for(entry, lines, repeats_the_league) or book.another(*sides_of(entry), beside=used)
            used.append(line.match)
            if _says_nothing_new(entry, line):
                paste.known.append(entry)
            elif line.is_to_play:
                paste.new.append((line, entry))
            else:
                paste.clashes.append((line, entry))
        return paste

    def added_to(self, resolved: ResolvedLeague, book: Scorebook, corrects: bool = True) -> League:
        """`corrects` says that a clash replaces the league's result, and is not another match."""
        placed = [*self.new, *(self.clashes if corrects else [])]
        for _, entry in [] if corrects else self.clashes:
            placed.append((book.another(*sides_of(entry), beside=[line.match for line, _ in placed]), entry))
        changes = {}
        for line, entry in placed:
            date = (entry.date or line.now.date) if book.listing.dated else None
            typed = line.entry(entry.goals, entry.status, date, entry.shoot_out, entry.extra_time)
            changes[line.match] = book.to_keep(line, typed)
        league = resolved.with_records("entries", changes)
        teams = {team for _, entry in placed for team in sides_of(entry)}
        return replace(league, added_teams=(*league.added_teams, *sorted(teams - {*book.teams, *league.added_teams})))

    def account(self, book: Scorebook) -> str:
        entries = [entry for _, entry in (*self.new, *self.clashes)]
        kinds = Counter("fixture" if entry.status == FIXTURE else "result" for entry in entries)
        said = [f"Added {listed([counted(number, kind) for kind, number in kinds.items()]) or 'nothing'}."]
        if self.known:
            said.append(f"The league already had {counted(len(self.known), 'match', 'matches')}.")
        if self.left_out:
            said.append(f"Only scores are taken, and not {listed(self.left_out)}.")
        if not book.listing.dated and any(entry.date for entry in entries):
            said.append("The league has no dates, so these were not taken.")
        return " ".join(said)


def _entries(pasted: Matches, book: Scorebook, names: Mapping[str, str]) -> list[Entry]:
    sides = [(names[home], names[away]) for home, away in pasted.names(pasted.sides.T)]
    matches = [MatchKey(book.competition, book.season, home, away) for home, away in sides]
    return [as_entry(pasted, row, match).checked() for row, match in enumerate(matches)]


def _check_season(entries: list[Entry], book: Scorebook) -> None:
    pasted = [entry.date for entry in entries if entry.date]
    own = [line.now.date for line in book.lines.values() if line.now.date]
    if pasted and own and max(*pasted, *own) - min(*pasted, *own) > max(_LONGEST_SEASON, max(own) - min(own)):
        raise TouchlineError(f"Some of these matches are not of the season {book.season}, by their dates.")


def _line_for(entry: Entry, lines: list[Line], repeats_the_league: bool) -> Line | None:
    """The match on its day, or else the next to be played, or else one with its score, or else the latest."""
    is_twin = [line.now.goals == entry.goals and not (entry.date and line.now.date) for line in lines]
    to_play = [line.is_to_play for line in lines]
    is_open = is_twin if any(is_twin) and (repeats_the_league or not any(to_play)) else to_play
    meant = meeting_meant([line.now.date for line in lines], is_open, entry.date, _SAME_MATCH.days)
    return lines[-1 if meant is None else meant] if lines else None


def _says_nothing_new(entry: Entry, line: Line) -> bool:
    now = line.now
    if entry.status == FIXTURE:
        is_listed = bool(line.listed or line.typed)
        return not line.is_to_play or (is_listed and entry.date in (None, now.date))
    is_another_day = entry.date and now.date and abs(entry.date - now.date) > _SAME_MATCH
    return (entry.goals, entry.status) == (now.goals, now.status) and not is_another_day
