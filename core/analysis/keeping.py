"""Changes to a league that need its matches: typed scores, what-if results, a new name for a team, the next season."""

import datetime
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from ..betting import MatchName
from ..betting.prices import match_names
from ..errors import TouchlineError
from ..league import PLAYED, Entry, League, Schedule, Scorebook, WhatIf, checked_name, league_of_teams, renamed
from ..league.entries import Score
from ..league.scorebook import Listing, as_entry
from ..league.teams import in_force, spelt_out
from ..names import find, fold
from ..reading import Answers, File, examine, never_met
from ..reading.seasons import following
from ..season import RoundSoFar, code_of
from ..season.entries import why_no_table
from ..season.season import SetScores
from ..snapshot import in_competition
from .base import LISTED, CutOff, remembered
from .season import SEASON, Seasons

_LONGEST_CODE = 4  # a competition written as "E0" or "SC1" has no name to show


class Keeping(Seasons):
    @property
    def league_name(self) -> str:
        """Until the user names the league, it goes by the competition that its data are or say that they are."""
        if self.league.is_named or not self.makes_a_season:
            return self.league.name
        with suppress(TouchlineError):
            if code_of(self.automatic_rules):
                return self.automatic_rules.name
        league = self.snapshot.league
        written = league.competitions[league.competition[0]]
        return written if len(written) > _LONGEST_CODE else self.league.name

    @property
    def whole_season(self) -> Self:
        """The season on show with all of its results, wherever it was stopped."""
        whole = CutOff(*self._scope)
        return self if self.cut_off == whole else replace(self, cut_off=whole)

    @property
    def makes_a_season(self) -> bool:
        """Whether the matches have a table or a bracket, as those of many competitions together do not."""
        return not why_no_table(self.snapshot)

    @cached_property
    def scorebook(self) -> Scorebook:
        """The season's matches, to type scores on."""
        return self.whole_season._scorebook()

    def _scorebook(self) -> Scorebook:
        competition, season = self._scope
        current = self.snapshot.current
        entries = [
            entry
            for entry in in_force(self.placed, self.as_listed.matches)
            if entry.match.season == season and competition in (None, entry.match.competition)
        ]
        commonest = current.competitions[np.bincount(current.competition).argmax()]
        return Scorebook.of((commonest, season), self._listing(competition, season), entries, self._not_listed())

    @remembered(*LISTED)
    def _listing(self, competition: str | None, season: str) -> Listing:
        matches = in_competition(self.as_listed.matches, competition)
        return Listing.of(matches[matches.season == matches.seasons.index(season)])

    def _not_listed(self) -> list[Entry]:
        """The fixtures that the format calls for, and that neither the files nor the user have listed."""
        if not self.makes_a_season:
            return []
        entries = []
        for stage in self.season.stages:
            fixtures = stage.matches[stage.inferred]
            tie = stage.stage.name if isinstance(stage, RoundSoFar) else None
            names = match_names(fixtures, fixtures[:0])
            entries += [
                as_entry(fixtures, row, name._replace(meeting=1))._replace(tie=tie) for row, name in enumerate(names)
            ]
        return entries

    def with_result(
        self, home: str, away: str, goals: Score | None, status: str = PLAYED, date: datetime.date | None = None
    ) -> Self:
        """The analysis with the pairing's next fixture played, or else with its latest result corrected.

        A `date` picks the match of that day. Failing one, and a fixture, it makes this one more match.
        """
        book = self.scorebook
        home, away = (book.teams[find(team, book.teams, "team in this season")] for team in (home, away))
        lines = book.of_pairing(home, away)
        on_its_day = [line for line in lines if date and line.now.date == date]
        to_play = [line for line in lines if line.is_to_play]
        line = next(iter([*on_its_day, *to_play, *([] if date else lines[-1:])]), None) or book.another(home, away)
        return replace(self, league=book.written(self.placed, line, line.entry(goals, status, date or line.now.date)))

    def with_fixture(self, home: str, away: str, is_tie: bool = False) -> Self:
        """The analysis with one more match to play. A name that no team has is a new team's."""
        teams = {fold(team): team for team in self.reading.matches.teams}
        home, away = (teams.get(fold(name)) or checked_name(name, "team") for name in (home, away))
        entry = self.scorebook.another(home, away).blank._replace(tie="" if is_tie else None).checked()
        added = (*self.league.added_teams, *(team for team in (home, away) if fold(team) not in teams))
        return replace(self, league=replace(self.placed.with_entries(entry), added_teams=added))

    def with_team_renamed(self, old: str, new: str) -> Self:
        """Its results, rulings, adjustment and what-ifs go with it. Another team's name joins the two."""
        matches, new = self.reading.matches, checked_name(new, "team")
        old = matches.teams[find(old, matches.teams, "team")]
        namesake = next((team for team in matches.teams if team != old and fold(team) == fold(new)), None)
        if namesake and namesake not in never_met(matches, old):
            raise TouchlineError(f"{old} and {namesake} play each other, so they cannot have one name.")
        return replace(self, league=renamed(spelt_out(self.placed, matches.teams), old, namesake or new))

    @property
    def what_if_scores(self) -> dict[int, Score]:
        """The league's what-if results that are still to be played, as `projection` takes them."""
        goals = dict(self.placed.what_ifs)
        return {fixture: goals[name] for fixture, name in enumerate(self._names_left) if name in goals} if goals else {}

    def with_what_ifs(self, scores: SetScores) -> Self:
        """These take the place of `what_if_scores`. Those of other seasons, and of matches now played, stay."""
        names = self._names_left
        others = [one for one in self.placed.what_ifs if one.match not in names]
        ours = [WhatIf(names[fixture], (int(home), int(away))) for fixture, (home, away) in scores.items()]
        return replace(self, league=replace(self.placed, what_ifs=tuple(sorted([*others, *ours]))))

    @property
    @remembered(*SEASON)
    def _names_left(self) -> list[MatchName]:
        matches = self.season.matches
        return match_names(matches.fixtures, matches[matches.played])

    @property
    def following_season(self) -> str:
        return following(self.snapshot.label or "Season 1")

    @property
    def following_name(self) -> str:
        """It has the season in it, to tell the two leagues apart."""
        return f"{self.league_name.removesuffix(self.snapshot.label).strip()} {self.following_season}"

    def next_season(self, name: str, teams: Sequence[str], season: str, schedule: Schedule) -> League:
        """A league of its own for the next season. It has this one's rules, and learns from all of its results."""
        whole = self.whole_season
        known = whole.snapshot.known
        league = league_of_teams(name, teams, season, schedule)
        if known.played.any():
            if schedule.start and not known.dated:
                raise TouchlineError("This season has no dates, so the next can learn from it only if it has none.")
            if schedule.start and np.datetime64(schedule.start) <= whole.snapshot.latest_day:
                raise TouchlineError("The next season must begin after this one's last result.")
            results = known[known.played].to_frame().drop(columns="in_history", errors="ignore")
            content = results.dropna(axis=1, how="all").to_csv(index=False).encode("utf-8-sig")
            earlier = File("Earlier seasons", content)
            settled = tuple(doubt.subject for doubt in examine(earlier).doubts)  # they were asked of this league
            league = replace(league, history=(earlier,), answers=Answers(settled=settled))
        fresh = replace(self, league=league, cut_off=CutOff())
        return fresh.with_rules(fresh._carried_over(replace(whole.rules, meetings=schedule.meetings))).league
