"""The league as read, with what the user has typed over it, and stopped at the cut-off."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import pandas as pd

from ..basics import TouchlineError
from ..clubs.connections import connected_to
from ..clubs.index import TeamIndex
from ..league.entries import with_entries
from ..league.resolved import ResolvedLeague
from ..league.teams import with_renames
from ..matches import Matches
from ..models.dynamic import found
from ..reading import Answers, File, Reading, examine, opened
from ..reading.history import examine_with_history
from ..reading.on_top import examine_with_files_on_top
from ..reading.summary import by_season
from ..season.infer.extra_matches import with_extra_matches
from ..snapshot import (
    CutOff,
    Snapshot,
    for_competition,
    latest_leagues,
    seasons_of,
    snapshot,
    usual_competition,
    with_tournaments_apart,
)
from ..sources.downloads import examine_downloads
from .topic import DATA, LISTED, SNAPSHOT, Topic, remembered

_LONGEST_CODE = 4  # a competition written as "E0" or "SC1" has no name to show


def _changed(reading: Reading, change: Callable[[Matches], Matches]) -> Reading:
    with_history = reading.with_history and change(reading.with_history)
    return replace(reading, matches=change(reading.matches), with_history=with_history)


class LeagueData(Topic):
    @property
    @remembered("league.sources")
    def as_read(self) -> Reading:
        league = self.league

        def examine_own(answers: Answers) -> Reading:
            if league.is_open:
                downloaded = partial(examine_downloads, league.files, league.newer_results, league.notices)
                return examine_with_files_on_top(downloaded, league.on_top, answers)
            return examine(*league.files, answers=answers)

        with self.analysis.working("Reading the results"):
            reading = examine_with_history(examine_own, league.history, league.answers)
        # The user can correct nothing in a download, and a league that opened before must still open.
        return replace(reading, is_lenient=league.is_open or league.predates_checks)

    @property
    @remembered(*LISTED)
    def listed(self) -> Reading:
        """The files alone, with the teams under their names on show and a key for each match."""

        def listing(matches: Matches) -> Matches:
            return with_renames(with_tournaments_apart(matches), self.league.renames).with_meetings_numbered()

        return _changed(self.as_read, listing)

    @cached_property
    def resolved(self) -> ResolvedLeague:
        return ResolvedLeague(self.league, self.listed.matches)

    @property
    @remembered(*DATA)
    def edited(self) -> Reading:
        """The files, with all that the user has typed over them or said of their extra matches."""
        reading = self.listed
        if entries := self.resolved.entries_in_force:
            reading = _changed(reading, lambda matches: with_entries(matches, entries))
        if answers := self.league.answers.extra_matches:
            reading = _changed(reading, lambda matches: with_extra_matches(matches, answers))
        return reading

    @property
    def reading(self) -> Reading:
        """The same, with the doubts about the season on show. Those wait for the answers about the files."""
        edited = self.edited
        if edited.doubts:
            return edited
        try:
            return edited.with_doubts(self.analysis.rulebook.doubts)
        except TouchlineError:  # there is no such season, or its rules do not fit: whatever shows it will say so
            return edited

    @remembered(*DATA)
    def seasons_read(self) -> pd.DataFrame:
        return by_season(self.edited.matches)

    @remembered(*DATA)
    def matches_read(self) -> pd.DataFrame:
        return self.edited.matches.to_frame()

    @remembered(*DATA)
    def lines_noted(self) -> pd.DataFrame:
        return self.edited.log.rows()

    @property
    @remembered(*DATA)
    def usual_competition(self) -> str | None:
        """Of several leagues, the one that the user has said to open on, or else the largest."""
        matches, answer = self.edited.matches, self.league.answers.competition
        return (
            answer if answer in matches.competitions and len(matches.competitions) > 1 else usual_competition(matches)
        )

    @property
    @remembered(*DATA)
    def leagues_to_choose_from(self) -> list[str]:
        """The competitions of files that have several leagues, until the user has said which to open on."""
        matches = self.edited.matches
        if len(matches.competitions) < 2 or self.league.answers.competition in matches.competitions:
            return []
        has_several = len(set(latest_leagues(matches).competition)) > 1
        return [name for name in matches.competitions if name and has_several]

    @property
    def matches(self) -> Matches:
        """Every season of the chosen competition, with no cut-off."""
        return self._own(self.analysis.cut_off.competition)

    @remembered(*DATA)
    def _own(self, competition: str | None) -> Matches:
        return self._with_history(competition).own

    @remembered(*DATA)
    def _with_history(self, competition: str | None) -> Matches:
        """The competition's matches, and all others that say something about its teams."""
        matches = for_competition(self.edited.with_history or self.edited.matches, competition)
        return connected_to(matches, matches.own.present) if matches.in_history.any() else matches

    @property
    @remembered(*SNAPSHOT)
    def seasons(self) -> list[str]:
        return seasons_of(self.matches)

    @property
    @remembered(*SNAPSHOT)
    def snapshot(self) -> Snapshot:
        cut_off = self.analysis.cut_off
        matches = self._with_history(cut_off.competition)
        return snapshot(matches, season=cut_off.season, until=cut_off.until, first=cut_off.first)

    @property
    def known(self) -> Matches:
        """The competition's matches at the cut-off or, without one, all of them: later seasons' fixtures too."""
        cut_off = self.analysis.cut_off
        return self.matches if cut_off == CutOff(cut_off.competition) else self.snapshot.known.own

    @property
    @remembered(*SNAPSHOT)
    def evidence(self) -> tuple[str, ...]:
        """The kinds of evidence that the results come with."""
        return found(self.snapshot.known)

    @property
    def league_name(self) -> str:
        """Until the user names the league, it goes by the competition that its data are or say that they are."""
        if self.league.is_named or not self.analysis.tables.makes_a_season:
            return self.league.name
        with suppress(TouchlineError):
            if self.analysis.rulebook.automatic.preset:
                return self.analysis.rulebook.automatic.name
        league = self.snapshot.league
        written = league.competitions[league.competition[0]]
        return written if len(written) > _LONGEST_CODE else self.league.name

    @property
    def competition_name(self) -> str:
        """The chosen competition's, or else the league's."""
        return self.analysis.cut_off.competition or self.league_name

    def find_team(self, name: str, among: Matches) -> str:
        """The team that a user means. Part of a name is looked for in the season on show first."""
        current, former = self.snapshot.current, self.league.former_names
        everyone, this_season = TeamIndex(among.teams, former), TeamIndex(current.names(current.present), former)
        return everyone.same(name) or this_season.find(name) or everyone.resolve(name)

    @remembered()
    def bundled(self, path: Path) -> File:
        return opened(path)
