"""A competition's season at a cut-off under its rules: its stages, what is left to play, and its tables."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import add
from typing import Self

import numpy as np
import pandas as pd

from ...basics import Bools, Ints, TouchlineError
from ...clubs.index import TeamIndex
from ...matches import MAX_GOALS, Matches
from ...snapshot import Snapshot
from ..infer.recognition import rules_for
from ..infer.schedule import infer_meetings, local_sides, meetings_of_pairs, play_offs_after
from ..rules.deductions import deductions_caveat
from ..rules.presets import presets
from ..rules.value import Rules, Zone
from . import listings, wording
from .knockouts import RoundSoFar
from .layout import Setting, StageSoFar, lay_out
from .outcomes import Outcome, prizes, road_to_the_final, rounds
from .rulings import deductions_made, last_known_day
from .season_matches import entries, why_no_table
from .tables import TableSoFar
from .ties import BARRED, NAMED
from .venues import at_venues

SetScores = Mapping[int, tuple[int, int]]
"""Home and away goals, by the number of the fixture in `Season.remaining`."""


@dataclass(frozen=True, eq=False)
class Season:
    """Arrays over teams follow `names`, which is in alphabetical order."""

    snapshot: Snapshot
    setting: Setting
    stages: list[StageSoFar]
    unplaced: Matches  # among its teams and in none of its stages, or not yet to be known
    outside: Matches  # friendlies, and ties against other teams
    rulings: tuple[str, ...] = ()  # notes on awards and deductions

    @classmethod
    def of(cls, stopped: Snapshot, rules: Rules | None = None, *, replayed: bool = False) -> Season:
        """Apply `rules`, by default those that the data point to, and fill in the schedule.

        A season that is `replayed` knows of no undated ruling before the match that it concerns.
        """
        if reason := why_no_table(stopped):
            raise TouchlineError(reason)
        rules = rules or rules_for(stopped)
        stopped = at_venues(stopped, rules)
        setting, opening, later, outside, awards = entries(stopped, rules, replayed)

        def as_of(day: np.datetime64) -> Season:
            in_force, to_come = deductions_made(stopped, rules.deductions, day)
            penalised = replace(setting, deductions=in_force)
            return cls(stopped, penalised, *lay_out(penalised, opening, later), outside, (*awards, *to_come))

        season = as_of(last_known_day(stopped, finished=False))
        if rules.deductions and season.league_finished:
            season = as_of(last_known_day(stopped, finished=True))
        if not season.targets:
            raise TouchlineError(f"None of the rules' zones lies within a table of {len(season.teams)} teams.")
        return season

    @property
    def rules(self) -> Rules:
        return self.setting.rules

    @property
    def meetings(self) -> int:
        """Of each pair in the first table; LISTED_ONLY where that is no round-robin."""
        return self.setting.meetings

    @property
    def teams(self) -> Ints:
        """Each team's index in the data."""
        return self.setting.teams

    @cached_property
    def names(self) -> Ints:
        return self.matches.names(self.teams)

    def team(self, name: str) -> int:
        return list(self.names).index(TeamIndex(self.names).resolve(name, "team in this season"))

    @cached_property
    def matches(self) -> Matches:
        """Those of every stage, in the stages' order."""
        return reduce(add, (stage.matches for stage in self.stages))

    @cached_property
    def remaining(self) -> Matches:
        """The fixtures whose teams are known."""
        return self.matches.fixtures

    @cached_property
    def fixtures(self) -> Ints:
        """(2, n): the sides of `remaining`."""
        return local_sides(self.remaining, self.teams)

    @cached_property
    def inferred(self) -> Bools:
        """Which of `remaining` the data do not list."""
        return np.concatenate([stage.inferred for stage in self.stages])[~self.matches.played]

    @property
    def overdue(self) -> Matches:
        """Fixtures dated before the latest result: postponed, or walkovers that name no winner."""
        return self.remaining[self.remaining.date < self.snapshot.current.latest_day]

    @property
    def finished(self) -> bool:
        return all(stage.finished for stage in self.stages)

    @cached_property
    def league_stages(self) -> list[TableSoFar]:
        """The first table and any splits of it. The zones are places in the last of these. A cup has none."""
        found: list[TableSoFar] = []
        for stage in self.stages:
            if isinstance(stage, RoundSoFar) or (found and stage.earlier is not found[-1]):
                break
            found.append(stage)
        return found

    @cached_property
    def knockouts(self) -> dict[int, RoundSoFar]:
        """The knockout rounds, by their index among the stages."""
        return {index: this for index, this in enumerate(self.stages) if isinstance(this, RoundSoFar)}

    @property
    def has_table(self) -> bool:
        return bool(self.league_stages)

    @property
    def has_league(self) -> bool:
        """Whether all the teams are in one table, as they are not in groups, conferences or a cup."""
        return self.has_table and self.league_stages[0].is_ladder

    @property
    def is_plain_league(self) -> bool:
        """Whether it is one round-robin, with no play-offs in the rules or in the data."""
        is_round_robin = self.has_league and meetings_of_pairs(self.league_stages[0].matches).all()
        has_play_offs = len(self.stages) > len(self.league_stages) or len(play_offs_after(self.snapshot)) > 0
        return bool(is_round_robin and not has_play_offs)

    @property
    def league_finished(self) -> bool:
        return self.has_table and self.league_stages[-1].finished

    @property
    def league(self) -> TableSoFar:
        """The table as it is now: after a split, once its groups are known."""
        if not self.has_table:
            raise TouchlineError("This competition is a knockout, and has no table.")
        return [stage for stage in self.league_stages if stage.group is not None][-1]

    @property
    def standings(self) -> pd.DataFrame:
        """The league's figures, in the order of `names`. Teams that nothing separates have the same position."""
        return self.league.standings

    @property
    def places(self) -> int:
        """How many places the league's table has, or its largest group."""
        if not self.has_table:
            return 0
        return len(self.teams) if self.has_league else int(self.league_stages[0].sizes.max())

    @property
    def share_played(self) -> float:
        """Of the league's matches."""
        played = 2 * self.league.counted.played.sum()
        return float(played / (played + self.league_stages[-1].to_play.sum()))

    @cached_property
    def zones(self) -> dict[Zone, range]:
        """The rules' zones that a table of this size has, each with its places counted from 0."""
        return {zone: places for zone in self.rules.zones if (places := zone.places(self.places))}

    @cached_property
    def rounds(self) -> list[Outcome]:
        return rounds(self.stages)

    @cached_property
    def prizes(self) -> list[Outcome]:
        """Champion, promoted and relegated, where the rules have them, and the winners of other play-offs."""
        return prizes(self.stages, self.zones)

    def prize(self, kind: str) -> Outcome | None:
        """The prize of the kind "title", "promotion" or "relegation". Where it is None, name no such team."""
        return next((prize for prize in self.prizes if prize.kind == kind), None)

    def achieved(self, outcome: Outcome) -> Bools:
        """The teams that have an outcome already: by a place of their own in a finished table, or in a real tie."""
        has_it = np.zeros(len(self.teams), bool)
        if outcome.places and self.league_finished:
            has_it |= self.league_stages[-1].rank().share_in(outcome.places) == 1
        for index, part in outcome.parts:
            has_it[self.knockouts[index].known(part)] = True
        return has_it

    @cached_property
    def targets(self) -> list[Outcome]:
        """What a team may aim at or fear. None is lost by doing better: a mid-table zone takes in all beyond it."""
        zones = [Outcome.of(zone.or_beyond(self.places), self.places) for zone in self.zones]
        title = self.prize("title")
        road = road_to_the_final(self.stages) if title and title.parts else []
        reaching = dict(zip(self.knockouts, self.rounds, strict=True))
        on_the_road = [reaching[index] for index in road if index > 0]  # every team is in a cup's first round
        won_in_rounds = [prize for prize in self.prizes if prize.parts]
        targets = [*zones, *on_the_road, *won_in_rounds]
        if not self.has_table and not targets:
            last = max(reaching)
            targets = [Outcome(f"{reaching[last].name} winner", "round", parts=((last, "winners"),))]
        return list({target.name: target for target in targets}.values())

    def table(self, stage: str | None = None) -> pd.DataFrame:
        """A stage's table or, for a knockout round, its ties. By default, the last table that has begun."""
        return listings.stage_table(self.stages, stage)

    def ties(self) -> pd.DataFrame:
        """Every knockout tie that is known, with its score and winner."""
        return listings.ties(self.stages)

    def with_scores(self, scores: SetScores) -> Self:
        """The season once these fixtures have been played."""
        goals = self.matches.goals.copy()
        for fixture, score in scores.items():
            if not (0 <= fixture < len(self.remaining) and 0 <= min(score) <= max(score) <= MAX_GOALS):
                raise TouchlineError(
                    f"Fixture {fixture} of {len(self.remaining)} cannot be set to {score[0]}-{score[1]}."
                )
            goals[:, np.flatnonzero(~self.matches.played)[fixture]] = score
        matches = replace(self.matches, goals=goals)
        return self._laid_out_again(matches, self.setting)

    def with_draw(self, stage: int, seed: int) -> Self:
        """The season once the ties of this round have been drawn, as its rules lay down."""
        return self._laid_out_again(self.matches, replace(self.setting, drawn=stage, seed=seed))

    def _laid_out_again(self, matches: Matches, setting: Setting) -> Self:
        """The season with `matches` in place of its own, each in the stage that it is in now."""
        stage = np.repeat(np.arange(len(self.stages)), [len(this.matches) for this in self.stages])
        claims = np.where(stage == np.arange(len(self.rules.stages))[:, None], NAMED, BARRED)
        opening = len(self.stages[0].matches) if self.has_table else 0
        stages, _ = lay_out(setting, matches[:opening], matches[opening:], claims[:, opening:])
        return replace(self, stages=stages)

    def in_the_end(self) -> Season | None:
        """The season with the results that came after the cut-off, if there are any."""
        stopped = self.snapshot
        if not stopped.hides_results:
            return None
        return self.of(Snapshot(stopped.full, stopped.full, stopped.season_index), self.rules)

    @cached_property
    def question(self) -> str:
        """What must be asked before anything is projected, if the data cannot tell how long the season is."""
        is_inferred = self.rules.meetings is None and self.has_league and self.meetings == 1
        if not is_inferred or len(self.stages) > 1 or infer_meetings(self.snapshot) is not None:
            return ""
        return "With the fixtures listed, each pair of teams will have met once. Is that the whole season, or half?"

    @property
    def notices(self) -> tuple[str, ...]:
        """What had to be assumed about how often teams meet."""
        return (self.question,) if self.question else wording.schedule_notices(self.setting, self.stages)

    @property
    def format_notices(self) -> tuple[str, ...]:
        """What had to be assumed about the later stages, and where the data stop short of them."""
        return wording.format_notices(self.setting, self.stages, self.unplaced)

    @property
    def unplaced_notices(self) -> tuple[str, ...]:
        """Those of `format_notices` that bear on the table, and not only on a forecast."""
        return wording.unplaced_notices(self.setting, self.stages, self.unplaced)

    def describe_rules(self) -> str:
        code, *_ = presets().get(self.rules.preset, {}).get("codes", [""])
        caveat = deductions_caveat(code, self.snapshot.label, list(self.names))
        sentences = [*wording.rules_in_words(self.setting, self.stages), caveat if self.has_league else ""]
        return " ".join(filter(None, [*sentences, *self.rulings]))
