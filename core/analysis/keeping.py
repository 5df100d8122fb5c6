"""Changes to a league that need its matches: typed scores, what-if results, a new name for a team, the next season."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from ..basics import TouchlineError
from ..basics.text import fold
from ..clubs.index import TeamIndex
from ..keys import FIRST_UNNAMED, MatchKey, following_label
from ..league import League, Schedule
from ..league.entries import Entry, Score
from ..league.fixture_list import league_of_teams
from ..league.resolved import RESOLVED
from ..league.scorebook import Listing, Scorebook, as_entry
from ..league.teams import renamed
from ..league.value import WhatIf, checked_name
from ..reading import Answers, File, examine
from ..reading.summary import never_met
from ..season.engine.knockouts import RoundSoFar
from ..season.engine.season import SetScores
from ..snapshot import CutOff, for_competition
from .topic import LISTED, Topic, remembered

if TYPE_CHECKING:
    from . import Analysis


class Keeping(Topic):
    @property
    def whole_season(self) -> Analysis:
        """The season on show with all of its results, wherever it was stopped."""
        whole = CutOff(*self.analysis.rulebook.scope)
        return self.analysis if self.analysis.cut_off == whole else replace(self.analysis, cut_off=whole)

    @cached_property
    def scorebook(self) -> Scorebook:
        """The season's matches, to type scores on."""
        return self.whole_season.keeping._scorebook()

    def _scorebook(self) -> Scorebook:
        competition, season = self.analysis.rulebook.scope
        current = self.snapshot.current
        entries = [
            entry
            for entry in self.analysis.data.resolved.entries_in_force
            if entry.match.season == season and competition in (None, entry.match.competition)
        ]
        commonest = current.competitions[np.bincount(current.competition).argmax()]
        return Scorebook.of((commonest, season), self._listing(competition, season), entries, self._not_listed())

    @remembered(*LISTED)
    def _listing(self, competition: str | None, season: str) -> Listing:
        matches = for_competition(self.analysis.data.listed.matches, competition).own
        return Listing.of(matches[matches.season == matches.seasons.index(season)])

    def _not_listed(self) -> list[Entry]:
        """The fixtures that the format calls for, and that neither the files nor the user have listed."""
        if not self.analysis.tables.has_season:
            return []
        keys, entries = iter(self.analysis.tables.keys_of(self.season.matches)), []
        for stage in self.season.stages:
            tie = stage.stage.name if isinstance(stage, RoundSoFar) else None
            for row, (is_inferred, key) in enumerate(zip(stage.inferred, keys, strict=False)):
                if is_inferred:
                    entries.append(as_entry(stage.matches, row, key)._replace(tie=tie))
        return entries

    def league_with_result(
        self, home: str, away: str, goals: Score | None, status: str, date: datetime.date | None
    ) -> League:
        book = self.scorebook
        index = TeamIndex(book.teams, self.league.former_names)
        home, away = (index.resolve(team, "team in this season") for team in (home, away))
        line = book.line_for(home, away, date)
        entry = book.to_keep(line, line.entry(goals, status, date or line.now.date))
        return self.keeping_schedule(self.analysis.data.resolved.with_records("entries", {line.match: entry}))

    def league_with_fixture(self, home: str, away: str, is_tie: bool = False) -> League:
        """The league with one more match to play. A name that no team has is a new team's."""
        index = self.analysis.data.resolved.teams
        home, away = (index.same(name) or checked_name(name, "team") for name in (home, away))
        entry = self.scorebook.another(home, away).blank._replace(tie="" if is_tie else None).checked()
        added = (*self.league.added_teams, *(team for team in (home, away) if team not in index.teams))
        return replace(self.analysis.data.resolved.with_records("entries", {entry.match: entry}), added_teams=added)

    @property
    def meetings(self) -> int:
        """How often each pair meets in the season's first table, or 0 where no such number is known."""
        whole = self.whole_season
        is_known = whole.tables.has_season and whole.season.has_table and not whole.season.question
        return whole.season.meetings if is_known else 0

    def beyond_schedule(self, changed: League) -> list[MatchKey]:
        """The league matches that an edit adds to those that are listed, or that the format calls for."""
        known = {entry.match for entry in self.league.entries} | self.scorebook.lines.keys()
        added = [entry.match for entry in changed.entries if entry.match not in known and entry.tie is None]
        return added if added and self.meetings else []

    def keeping_schedule(self, changed: League, meetings: int | None = None) -> League:
        """An edited league whose pairs meet as often as before, or so many times, whatever matches it has gained."""
        if not self.beyond_schedule(changed):
            return changed
        rules = replace(self.whole_season.rules, meetings=meetings or self.meetings)
        edited = replace(self.whole_season, league=changed)
        return edited.data.resolved.with_rules([edited.rulebook.scope], rules)

    def league_with_team_renamed(self, old: str, new: str) -> League:
        matches, new = self.analysis.reading.matches, checked_name(new, "team")
        old = self.analysis.data.find_team(old, matches)
        namesake = next((team for team in matches.teams if team != old and fold(team) == fold(new)), None)
        if namesake and namesake not in never_met(matches, old):
            raise TouchlineError(f"{old} and {namesake} play each other, so they cannot have one name.")
        return renamed(self.analysis.data.resolved.under_present_names(), old, namesake or new)

    def carried_into(self, changed: League) -> League:
        """`changed`, which may have other files, with what the user has said under today's names.

        The new files may name seasons and matches anew, and a name can be traced through one such change, not two.
        """
        if changed.sources == self.league.sources:
            return changed
        try:
            present = self.analysis.data.resolved.under_present_names()
        except TouchlineError:  # the old files could not be read
            return changed
        untouched = [part for part in RESOLVED if getattr(changed, part) == getattr(self.league, part)]
        return replace(changed, **{part: getattr(present, part) for part in untouched})

    @property
    def what_if_scores(self) -> dict[int, Score]:
        """The league's what-if results that are still to be played, as `projection` takes them."""
        goals = {one.match: one.goals for one in self.analysis.data.resolved.what_ifs}
        keys = self.analysis.tables.keys_remaining() if goals else []
        return {fixture: goals[key] for fixture, key in enumerate(keys) if key in goals}

    def league_with_what_ifs(self, scores: SetScores) -> League:
        """These take the place of `what_if_scores`. Those of other seasons, and of matches now played, stay."""
        resolved, keys, before = self.analysis.data.resolved, self.analysis.tables.keys_remaining(), self.what_if_scores
        changes: dict[MatchKey, WhatIf | None] = {keys[fixture]: None for fixture in before if fixture not in scores}
        for fixture, (home, away) in scores.items():
            if before.get(fixture) != (home, away):
                key = keys[fixture]
                changes[key] = WhatIf(key, (int(home), int(away)), resolved.listed_on(key))
        return resolved.with_records("what_ifs", changes)

    @property
    def following_season(self) -> str:
        return following_label(self.snapshot.label or FIRST_UNNAMED)

    @property
    def following_name(self) -> str:
        """It has the season in it, to tell the two leagues apart."""
        name = self.analysis.data.league_name.removesuffix(self.snapshot.label)
        return f"{name.strip()} {self.following_season}"

    def next_season(self, name: str, teams: Sequence[str], season: str, schedule: Schedule) -> League:
        """A league of its own for the next season. It has this one's rules, and learns from all of its results."""
        whole = self.whole_season
        known = whole.snapshot.known
        league = league_of_teams(name, teams, season, schedule)
        if known.played.any():
            if schedule.start and not known.dated:
                raise TouchlineError("This season has no dates, so the next can learn from it only if it has none.")
            if schedule.start and np.datetime64(schedule.start) <= whole.snapshot.current.latest_day:
                raise TouchlineError("The next season must begin after this one's last result.")
            results = known[known.played].to_frame().drop(columns="in_history", errors="ignore")
            content = results.dropna(axis=1, how="all").to_csv(index=False).encode("utf-8-sig")
            earlier = File("Earlier seasons", content)
            settled = tuple(doubt.subject for doubt in examine(earlier).doubts)  # they were asked of this league
            league = replace(league, history=(earlier,), answers=Answers(settled=settled))
        fresh = replace(self.analysis, league=league, cut_off=CutOff())
        return fresh.rulebook.league_with(fresh.rulebook.carried_over(replace(whole.rules, meetings=schedule.meetings)))
