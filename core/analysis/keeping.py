"""Changes to a league that need its matches: typed scores, what-if results, a new name for a team, the next season."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ..basics import TouchlineError
from ..basics.text import fold
from ..clubs.index import TeamIndex
from ..keys import FIRST_UNNAMED, MatchKey, following_label
from ..league import Draw, League, Schedule
from ..league.draws import BY_LOT
from ..league.entries import Entry, Score
from ..league.fixture_list import FILE_NAME, checked_teams, is_one_table, league_of_teams
from ..league.resolved import RESOLVED
from ..league.scorebook import Listing, Scorebook, as_entry
from ..league.teams import renamed
from ..league.value import WhatIf, checked_name
from ..reading import Answers, File, examine
from ..reading.summary import never_met
from ..season import Rules, templates
from ..season.engine.knockouts import RoundSoFar
from ..season.engine.season import SetScores
from ..season.rules.stages import Knockout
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
        return Scorebook.of(
            (commonest, season), self.listing, entries, self._not_listed(), self.analysis.ties.later_stages()
        )

    @property
    def listing(self) -> Listing:
        """The season on show as the files have it."""
        return self._listing(*self.analysis.rulebook.scope)

    @remembered(*LISTED)
    def _listing(self, competition: str | None, season: str) -> Listing:
        matches = for_competition(self.analysis.data.listed.matches, competition).own
        return Listing.of(
            matches[matches.season == matches.seasons.index(season)], [bye.team for bye in self.snapshot.byes]
        )

    def _not_listed(self) -> list[Entry]:
        """The fixtures that the format calls for, and that neither the files nor the user have listed."""
        if not self.analysis.tables.has_season:
            return []
        entries = []
        for this, keys in zip(self.season.stages, self.analysis.tables.keys_by_stage(), strict=True):
            name, listed = this.stage.name, this.matches[~this.inferred]
            is_named = this is not self.season.stages[0] and all(listed.stages[one] == name for one in listed.stage)
            label: dict[str, Any] = (
                {"tie": name} if isinstance(this, RoundSoFar) else {"tie": None, "stage": name if is_named else ""}
            )
            entries += [
                as_entry(this.matches, row, keys[row])._replace(**label)
                for row in np.flatnonzero(this.inferred).tolist()
            ]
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

    def next_season(
        self, name: str, teams: Sequence[str], season: str, schedule: Schedule, draw: Draw = BY_LOT
    ) -> League:
        """A league of its own for the next season. It has this one's rules, and learns from all of its results."""
        whole = self.whole_season
        known = whole.snapshot.known
        rules = self.following_rules(len(checked_teams(teams)))
        league = league_of_teams(name, teams, season, schedule, None if is_one_table(rules.stages[0]) else rules, draw)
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
        meetings = schedule.meetings if rules.stages[0].kind == "table" else None
        return fresh.rulebook.league_with(fresh.rulebook.carried_over(replace(rules, meetings=meetings)))

    def following_rules(self, teams: int) -> Rules:
        """This season's rules without its rulings. A cup gets the rounds and byes that so many teams need."""
        rules = self.whole_season.rules.without_rulings()
        if not isinstance(first := rules.stages[0], Knockout):
            return rules
        third_place = any(isinstance(stage, Knockout) and stage.is_for_losers for stage in rules.stages)
        return templates.cup(rules, teams=teams, legs=first.legs, third_place=third_place)

    @property
    def is_drawn_up(self) -> bool:
        """Whether its fixtures were drawn up from a list of teams, and so can be again."""
        return [file.name for file in self.league.files] == [FILE_NAME]

    def drawn_again(self, rules: Rules, schedule: Schedule, draw: Draw) -> League:
        """The league with new fixtures for these rules, and without all that was said of the old ones."""
        fresh = league_of_teams("-", self.snapshot.teams, self.snapshot.label, schedule, rules.without_rulings(), draw)
        emptied = replace(self.league, entries=(), added_teams=(), what_ifs=(), prices=())
        return replace(emptied, files=fresh.files, rules=fresh.rules)
