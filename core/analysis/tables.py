"""The season so far under its rules: its tables, results, rounds and fixtures left. No model has a part in them."""

from itertools import islice
from typing import TYPE_CHECKING

import pandas as pd

from ..basics import Ints, TouchlineError
from ..keys import MatchKey
from ..league.entries import Score, score_of
from ..matches import Matches
from ..season import Season
from ..season.answers.fixtures import FixturesLeft, counted_results, fixtures_left
from ..season.answers.records import form, part_table, places_gained
from ..season.answers.stale import Stale, stale
from ..season.engine.rulings import with_awards
from ..season.engine.season_matches import why_no_table
from ..season.infer.rounds import Rounds, rounds_of
from .topic import SEASON, Topic, remembered

if TYPE_CHECKING:
    from . import Analysis


class Tables(Topic):
    """Each answer about teams follows the order of the season's names."""

    @property
    def makes_a_season(self) -> bool:
        """Whether the matches have a table or a bracket, as those of many competitions together do not."""
        return not why_no_table(self.snapshot)

    @property
    def has_season(self) -> bool:
        """Whether they also fit the rules. Where they do not, `season` raises the reason."""
        try:
            return bool(self.season)
        except TouchlineError:
            return False

    @property
    @remembered(*SEASON)
    def season(self) -> Season:
        return Season.of(self.snapshot, self.analysis.rules)

    @property
    def season_ahead(self) -> Season:
        """The season, for anything that turns on what is still to come. Its length must be known."""
        if question := self.season.question:
            raise TouchlineError(f"{question} Say how often each pair meets, with --meetings 1 or --meetings 2.")
        return self.season

    @property
    @remembered(*SEASON)
    def in_the_end(self) -> Season | None:
        return self.season.in_the_end()

    @property
    def newest_season(self) -> Season:
        """The season with all of its results, whatever the cut-off."""
        return self.in_the_end or self.season

    @property
    @remembered(*SEASON)
    def fixtures_left(self) -> FixturesLeft:
        return fixtures_left(self.snapshot, self.season if self.makes_a_season else None)

    @property
    def results(self) -> Matches:
        """The season's results at the cut-off, as the data have them. The rounds played are rows of these."""
        current = self.snapshot.current
        return current[current.played]

    @property
    @remembered(*SEASON)
    def counted_results(self) -> Matches:
        return counted_results(self.snapshot, self.season if self.makes_a_season else None)

    @property
    @remembered(*SEASON)
    def rounds(self) -> Rounds:
        left = self.fixtures_left
        return rounds_of(self.results, left.matches, left.inferred)

    def before_last_round(self) -> Analysis:
        """The analysis as it stood before the last round's first result."""
        last = self.rounds.last
        return self.analysis.at(season=self.snapshot.label, first=int(last.rows[0])) if last else self.analysis

    def keys_of(self, matches: Matches) -> list[MatchKey]:
        """The keys of some of the season's matches. One that nothing lists takes its pairing's first free number."""
        current = self.snapshot.current  # a host may have become the home side since, so a match is found by its row
        listed = dict(zip(current.row.tolist(), current.match_keys(), strict=True))
        taken = {*listed.values(), *(entry.match for entry in self.analysis.data.resolved.entries)}
        keys = []
        for row, key in zip(matches.row.tolist(), matches.match_keys(), strict=True):
            keys.append(listed[row] if key.meeting else key.first_free(taken))
            taken.add(keys[-1])
        return keys

    @remembered(*SEASON)
    def keys_by_stage(self) -> list[list[MatchKey]]:
        """The key of each match of each of the season's stages."""
        keys = iter(self.keys_of(self.season.matches))
        return [list(islice(keys, len(stage.matches))) for stage in self.season.stages]

    @remembered(*SEASON)
    def keys_left(self) -> list[MatchKey]:
        """The key of each of `fixtures_left`."""
        results = self.counted_results
        return self.keys_of(results + self.fixtures_left.matches)[len(results) :]

    @remembered(*SEASON)
    def keys_remaining(self) -> list[MatchKey]:
        """The key of each of `season.remaining`, which the projection plays."""
        matches = self.season.matches
        return self.keys_of(matches[matches.played] + matches.fixtures)[matches.played.sum() :]

    @property
    @remembered(*SEASON)
    def form(self) -> list[str]:
        """Each team's last five results, oldest first, such as "WWDLW"."""
        return form(self.season)

    @remembered(*SEASON)
    def part_table(self, part: str) -> pd.DataFrame:
        """The table of the "home", the "away" or the "last five" results."""
        return part_table(self.season, part)

    @property
    @remembered(*SEASON)
    def places_gained(self) -> Ints:
        """In the last round."""
        return places_gained(self.season, self.before_last_round().season)

    @property
    @remembered(*SEASON)
    def awarded_by_rules(self) -> dict[MatchKey, Score | None]:
        """The scores that the rules put in the place of what the data have."""
        stopped = self.snapshot
        if not (self.has_season and self.analysis.rules.awards):
            return {}
        ruled, _ = with_awards(stopped, self.analysis.rules.awards, self.season.meetings)
        in_data = {key: score_of(stopped.current, row) for row, key in enumerate(stopped.current.match_keys())}
        counted = {key: score_of(ruled, row) for row, key in enumerate(self.keys_of(ruled))}
        return {key: score for key, score in counted.items() if score != in_data.get(key)}

    @property
    @remembered(*SEASON)
    def stale(self) -> Stale | None:
        """Where the results stopped long ago in a season that is not over, unless it is the cut-off that stops them."""
        if self.snapshot.hides_results:
            return None
        try:
            left = self.fixtures_left.matches
            unfinished = [stage for stage in self.season.stages if not stage.finished]
            lacks_a_stage = bool(unfinished) and not len(unfinished[0].matches)  # and not just a shoot-out's winner
        except TouchlineError:  # the data make no table, or the rules do not fit, and some pages need neither
            left, lacks_a_stage = self.snapshot.current.fixtures, False
        return stale(left, self.snapshot.newest, self.analysis.cut_off.today) if len(left) or lacks_a_stage else None
