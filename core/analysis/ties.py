"""Running a competition's knockouts: their ties as matches to type scores on, and each decision that they wait for."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import compress, islice
from typing import NamedTuple

import numpy as np

from ..basics import TouchlineError
from ..basics.text import first_few
from ..keys import MatchKey
from ..league import League
from ..league.draws import Pair, paired
from ..league.entries import FIXTURE, REMOVED, Entry, sides_of
from ..league.fixture_list import legs_of
from ..league.scorebook import LaterStage, Scorebook
from ..season.answers.progress import Misfits, OpenDraw, misfits
from ..season.engine.knockouts import UNDECIDED, RoundSoFar, Tie
from ..season.rules.stages import Knockout
from .topic import Topic

_MOST_NAMED = 8
_LAST = 2**62  # after every row


class KeyedTie(NamedTuple):
    stage: Knockout
    tie: Tie
    matches: list[MatchKey]

    @property
    def name(self) -> str:
        return f"{self.stage.name}: {self.matches[0].home} v {self.matches[0].away}"


class Ties(Topic):
    """It is asked of the whole season, `keeping.whole_season`."""

    @cached_property
    def keyed(self) -> dict[Tie, KeyedTie]:
        """Every known tie that has a match, round by round: as in the bracket or, where they are drawn, as listed."""
        if not self.analysis.tables.has_season:
            return {}
        found: dict[Tie, KeyedTie] = {}
        for index, this in self.season.knockouts.items():
            keys = iter(self.analysis.tables.keys_by_stage()[index])
            own = {tie: KeyedTie(this.stage, tie, list(islice(keys, len(tie.matches)))) for tie in this.ties}
            found |= {tie: own[tie] for tie in _in_order(this)}
        return found

    def later_stages(self) -> list[LaterStage]:
        if not self.analysis.tables.has_season:
            return []
        found, from_files = [], self.analysis.keeping.listing.matches
        for index, this in enumerate(self.season.stages):
            if isinstance(this, RoundSoFar):
                matches = [key for tie in _in_order(this) for key in self.keyed[tie].matches]
                found.append(LaterStage(this.stage.name, matches, this.finished))
            elif index > 0:
                unlisted = [key for key in self.analysis.tables.keys_by_stage()[index] if key not in from_files]
                found.append(LaterStage(this.stage.name, sorted(unlisted), this.finished))
        return found

    def notes(self) -> dict[MatchKey, str]:
        """How each tie stands, for beside its last match, where that match's score does not say it."""
        notes = {}
        for stage, tie, matches in self.keyed.values():
            names = self.season.names[list(tie.teams)]
            if tie.is_forfeited:
                notes[matches[-1]] = f"{names[int(tie.winner == tie.teams[0])]} withdrew"
            elif len(matches) > 1 and tie.matches.played.any() and not stage.best_of:
                home, away = np.nansum(tie.scores, axis=0)[:: -1 if tie.reversed[-1] else 1]
                notes[matches[-1]] = f"{home:.0f}–{away:.0f} on aggregate"
        return notes

    def shoot_outs(self) -> dict[MatchKey, bool]:
        """For each match of a tie that goes by aggregate, whether a shoot-out may follow it."""
        found: dict[MatchKey, bool] = {}
        for stage, tie, matches in self.keyed.values():
            if not stage.best_of:
                found |= dict.fromkeys(matches, False) | {matches[-1]: bool(np.subtract(*tie.scores.sum(0)) == 0)}
        return found

    def resting(self, label: str) -> list[str]:
        """The teams with a bye in a round of the scorebook, or the one of an odd number that has no match in it."""
        season, playing = self.season, {team for line in self._book.rounds[label] for team in sides_of(line.now)}
        for this in season.knockouts.values():
            if this.stage.name == label:
                return list(season.names[list(this.byes)])
        if not season.has_table or label not in self._book.listing.rounds:
            return []
        group, is_idle = season.setting.group, ~np.isin(season.names, list(playing))
        is_odd_one_out = (np.bincount(group) % 2 == 1) & (np.bincount(group, is_idle) == 1)
        return list(season.names[is_idle & is_odd_one_out[group]])

    def level(self) -> list[KeyedTie]:
        """The ties that need a winner on penalties. A series has only its drawn match, since each needs one."""
        found = []
        for keyed in (keyed for tie, keyed in self.keyed.items() if tie.winner == UNDECIDED):
            if keyed.stage.best_of:
                is_drawn = np.subtract(*keyed.tie.goals.T) == 0
                found += [keyed._replace(matches=[key]) for key in compress(keyed.matches, is_drawn)]
            elif keyed.tie.is_level:
                found.append(keyed)
        return found

    def league_with_shoot_out(self, level: KeyedTie, winner: str) -> League:
        line = self._book.lines[level.matches[-1]]
        now = line.now
        entry = line.entry(now.goals, now.status, now.date, sides_of(now).index(winner), now.extra_time)
        return self._with_entries({line.match: entry})

    def league_with_replay(self, level: KeyedTie) -> League:
        last = self._book.lines[level.matches[-1]].now
        replay = self._book.another(last.match.away, last.match.home).blank
        return self._with_entries({replay.match: replay._replace(tie=last.tie, neutral=last.neutral)})

    def league_with_ahead(self, team: str) -> League:
        """The league with a dead heat settled for this team."""
        rules = self.analysis.rules
        return self.analysis.rulebook.league_with(replace(rules, order=(*rules.order, team)))

    def drawn(self, draw: OpenDraw, seed: int) -> list[str]:
        """The teams in the order in which they come out of the hat, by lot and as the round's rules allow."""
        ties = self.season.with_draw(draw.stage, seed).knockouts[draw.stage].ties
        new = [tie.matches for tie in ties if tie.teams[0] in draw.hat]
        return [team for matches in new for team in matches.names(matches.sides[:, 0])]

    def league_with_draw(self, draw: OpenDraw, teams: Sequence[str], day: datetime.date | None = None) -> League:
        """The league with a tie for each two of these teams. The first is at home first, on this day."""
        stage, hat = self.season.knockouts[draw.stage].stage, self.season.names[draw.hat].tolist()
        if len(set(teams)) < len(teams) or not set(teams) <= set(hat):
            raise TouchlineError(f"The draw can have each of these teams once: {first_few(hat, _MOST_NAMED)}.")
        blank = Entry(MatchKey("", "", "", ""), None, FIXTURE, tie=stage.name, neutral=stage.venue == "neutral")
        entries: dict[MatchKey, Entry | None] = {}
        for tie in paired(teams, draw.ties):
            for leg, sides in enumerate(legs_of(tie, stage)):
                self._add(entries, blank._replace(date=None if leg else day), sides)
        return self._with_entries(entries)

    def misfit(self) -> Misfits | None:
        """The first round's ties that no longer fit what was typed, unless the user has said that they stand."""
        if not self.analysis.tables.has_season or not any(line.typed for line in self._book.lines.values()):
            return None
        return next((one for one in misfits(self.season) if not self.league.answers.settles(self.subject(one))), None)

    def subject(self, misfit: Misfits) -> str:
        """What an answer knows these ties by."""
        return f"ties of {self.snapshot.label}: {'; '.join(sorted(self.keyed[tie].name for tie in misfit.ties))}"

    def league_without(self, ties: Sequence[Tie]) -> League:
        return self._with_entries(self._removed(ties))

    def league_with_stand_in(self, misfit: Misfits, old: int, new: int) -> League:
        """The league with one team in the place of another, from these ties on. Their dates and scores stay."""
        ties = [tie for tie in (*misfit.ties, *misfit.later) if old in tie.teams]
        entries, names = self._removed(ties), {self.season.names[old]: self.season.names[new]}
        for key in list(entries):
            if (line := self._book.lines[key]).listed or line.typed:
                entry = line.now._replace(listed_on=None, listed_goals=None)
                self._add(entries, entry, (names.get(key.home, key.home), names.get(key.away, key.away)))
        return self._with_entries(entries)

    @property
    def _book(self) -> Scorebook:
        return self.analysis.keeping.scorebook

    def _removed(self, ties: Sequence[Tie]) -> dict[MatchKey, Entry | None]:
        lines = [self._book.lines[key] for tie in ties for key in self.keyed[tie].matches]
        return {line.match: self._book.to_keep(line, line.entry(None, REMOVED)) for line in lines}

    def _add(self, entries: dict[MatchKey, Entry | None], entry: Entry, sides: Pair) -> None:
        """Put an entry among others, as one more match of these teams."""
        match = self._book.another(*sides, beside=list(entries)).match
        entries[match] = entry._replace(match=match)

    def _with_entries(self, entries: dict[MatchKey, Entry | None]) -> League:
        return self.analysis.data.resolved.with_records("entries", entries)


def _in_order(this: RoundSoFar) -> list[Tie]:
    """The ties that have a match. A drawn tie has no place of its own, so it goes by where it was first listed."""
    places = this.positions
    if this.stage.pairing in ("draw", "pots"):
        places = tuple(int(tie.matches.row.min()) if tie.listed else _LAST for tie in this.ties)
    return [this.ties[index] for index in np.argsort(places, kind="stable") if len(this.ties[index].matches)]
