"""Laying a season's matches out on its format, stage by stage, as far as the cut-off lets them be known.

A later stage's matches are in the data from the start, and would give away who qualifies. So they are taken in only
once the stages before them are over, or once they are played.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...basics import Bools, Ints, TouchlineError
from ...clubs.connections import components
from ...matches import Matches
from ..infer.opening import are_play_offs
from ..infer.schedule import NO_FIXTURES, among_first, guessed_meetings, local_sides, met, missing
from ..rules.sources import Source, read_sources
from ..rules.stages import Knockout, Table
from ..rules.value import Deduction, Rules
from .knockouts import RoundSoFar, Tie, is_higher
from .placings import MissingPlace, PlayedRound, Standing, entrants_from
from .rulings import without_withdrawn
from .tables import TableSoFar
from .ties import Pairing, legs_listed, next_pairings, pairings, tie_of, with_winner

StageSoFar = TableSoFar | RoundSoFar

_LOTS = 200  # ways for lots and draws to fall; what is the same in all of them is certain
_NEARLY_OVER = 0.9  # of a table's matches; a tie that is played earlier belongs to some cup


@dataclass(frozen=True, eq=False)
class Setting:
    """All that is known of a season but its matches. Arrays over teams follow `teams`."""

    rules: Rules
    teams: Ints
    meetings: int  # of each pair in the first table
    group: Ints  # of each team in the first table
    by_hand: Ints
    named: list[Ints]  # for each stage, the teams that enter the competition there
    hosts: list[Bools]  # for each stage
    struck_out: Ints  # (2, n): expunged matches, which are not played again
    withdrawn: dict[int, int]  # by the data's index of a team that has left: the goals by which it loses the rest
    is_live: bool  # whether matches may still be to come; stages that old data leave out get no fixtures
    sees_all: bool  # whether the cut-off hides nothing
    deductions: Sequence[Deduction] = ()  # those in force, under their teams' full names


def lay_out(setting: Setting, opening: Matches, later: Matches) -> tuple[list[StageSoFar], Matches]:
    """Each stage as it stands, and the matches of `later` that are in none."""
    walk = _Walk(setting, later)
    stages = setting.rules.stages
    for index, stage in enumerate(stages):
        try:
            if isinstance(stage, Knockout):
                walk.add_round(stage)
            elif index:
                walk.add_later_table(stage)
            else:
                walk.add_first_table(stage, opening)
        except MissingPlace as cause:
            # Rules are lent to smaller leagues, whose table is no less right for having no room for play-offs.
            if index and isinstance(stage, Knockout) and getattr(stages[-1], "prize", "") == "promotion":
                break
            raise TouchlineError(f'The stage "{stage.name}" does not fit these teams: {cause}.') from None
    return walk.stages, walk.rest


class _Walk:
    """The stages so far, how they stand, and the matches that are left for the others."""

    def __init__(self, setting: Setting, rest: Matches) -> None:
        self.setting, self.teams, self.rest = setting, setting.teams, rest
        self.stages: list[StageSoFar] = []
        self.placings: list[Standing | PlayedRound] = []
        self.rng = np.random.default_rng(0)

    def add_first_table(self, stage: Table, matches: Matches) -> None:
        setting = self.setting
        wanted = setting.meetings * (setting.group[:, None] == setting.group)
        if stage.matches and not setting.meetings and not len(self.rest):
            wanted = guessed_meetings(local_sides(matches, self.teams), setting.group, stage.matches)
        matches, inferred = self._filled(matches, NO_FIXTURES, wanted - met(setting.struck_out, len(self.teams)))
        kept, matches = without_withdrawn(matches, setting.withdrawn)
        splits = any(isinstance(later, Table) and later.is_split for later in setting.rules.stages)
        last_day = matches.date.max() if matches.played.all() and len(matches) else np.datetime64("NaT", "D")
        before_split = [
            one for one in setting.deductions if not (one.after_split or np.datetime64(one.date, "D") > last_day)
        ]
        sizes, adjustment = np.bincount(setting.group), self._adjustment(before_split if splits else setting.deductions)
        rules = self._rules(stage)
        self._add(
            TableSoFar(
                stage, rules, self.teams, matches, inferred[kept], setting.group, sizes, adjustment, setting.by_hand
            )
        )

    def add_later_table(self, stage: Table) -> None:
        table = self._pending_table(stage)
        groups = table.groups_from(self.placings, self.rng)
        if (groups[:, 0] < len(table.sizes)).sum() != table.sizes.sum():
            raise MissingPlace("a team would be in two groups")
        if stage.is_split and table.sizes.sum() != len(self.teams):
            raise MissingPlace("a split needs a group for every team")
        rows = np.flatnonzero(~self.rest.knockout)
        if len(self.stages) + 1 < len(self.setting.rules.stages):
            most = max((size - 1) * group.meetings for size, group in zip(table.sizes, stage.groups, strict=True))
            is_surplus = ~among_first(self.rest.sides[:, rows], most)
            rows = rows[~is_surplus] if are_play_offs(self.rest[rows], is_surplus) else rows
        listed = self.rest[rows]
        is_due = self._are_over([source for own in table.sources for source in own])
        if not (listed.played.any() or (is_due and (len(listed) or self.setting.is_live))):
            self.stages.append(table)
            self.placings.append(replace(table, group=groups[:, 0]).as_it_stands(self.rng, _LOTS))
            return
        group = self._as_listed(groups, listed, table)
        meetings = np.array([*(own.meetings for own in stage.groups), 0])[group]
        wanted = met(table.sides, len(self.teams)) + meetings * (group[:, None] == group)
        matches, inferred = self._filled(listed, table.sides, wanted)
        adjustment = self._adjustment(self.setting.deductions) if table.earlier else table.adjustment
        self._take(rows.tolist())
        self._add(replace(table, matches=matches, inferred=inferred, group=group, adjustment=adjustment))

    def add_round(self, stage: Knockout) -> None:
        index = len(self.stages)
        sources = [source for source in self._sources(stage.entrants) if source.kind != "everyone"]
        this = RoundSoFar(stage, sources, self.setting.named[index], self.setting.hosts[index], self.rest[:0])
        slots = this.slots(self.placings, _LOTS, self.rng)
        if len(np.unique(slots[:, 0])) < len(slots):
            raise MissingPlace("a team would be in two ties")
        this = replace(this, size=(len(slots) - stage.byes) // 2)
        listed = self._listed_pairings(this, slots)
        if self._settle_lots(this, slots, listed):
            slots = this.slots(self.placings, _LOTS, self.rng)
        this = self._with_listed_ties(this, listed)
        slots, _ = this.with_known_ties(slots)
        is_called_off = self._tables_are_over() and np.all(this.is_called_off(self.placings))
        if self.setting.is_live and not is_called_off:
            this = self._with_inferred_ties(this, slots)
        slots, positions = this.with_known_ties(slots)
        first, second = slots[stage.byes :: 2], slots[stage.byes + 1 :: 2]
        by_lot = self.rng.random(first.shape) < 0.5
        goes_through = is_higher(first, second, self.placings) > 0 if is_called_off else by_lot
        played = this.with_known_winners(slots, np.where(goes_through, first, second), positions)
        places = tuple(int(position[0]) for position in positions)
        self.stages.append(replace(this, positions=places, walkovers=played if is_called_off else None))
        self.placings.append(played)

    def _pending_table(self, stage: Table) -> TableSoFar:
        sources = tuple(self._sources(group.entrants) for group in stage.groups)
        entrants = iter(entrants_from([source for own in sources for source in own], self.placings, self.rng))
        sizes = np.array([sum(len(next(entrants)) for _ in own) for own in sources])
        earlier = self.stages[-1] if stage.is_split else None
        assert not isinstance(earlier, RoundSoFar)
        adjustment = earlier.adjustment if earlier else self._adjustment([])
        return TableSoFar(
            stage=stage,
            rules=self._rules(stage),
            teams=self.teams,
            matches=self.rest[:0],
            inferred=np.zeros(0, bool),
            group=None,
            sizes=sizes,
            adjustment=adjustment,
            by_hand=self.setting.by_hand,
            sources=sources,
            earlier=earlier,
        )

    def _as_listed(self, groups: Ints, listed: Matches, table: TableSoFar) -> Ints:
        """Of the ways in which the rule may fill the groups, the one that fits the listed matches best.

        A split may also be as the matches alone make it, since a deduction that we lack can move a team over the line.
        """
        before = self.placings[-1]
        if isinstance(before, Standing) and table.earlier and len(listed):
            place, pool = before.place[:, 0], components(listed)[self.teams]
            pool_size = np.bincount(pool)[pool]
            mean_place = np.bincount(pool, place)[pool] / pool_size
            by_matches = np.sort(groups[:, 0])[np.argsort(np.lexsort((place, pool, mean_place)))]
            if (pool_size == table.sizes[by_matches])[pool_size > 1].all():  # they show whole groups
                groups = np.column_stack([groups, by_matches])
        home, away = groups[local_sides(listed, self.teams)]
        return groups[:, (home == away).sum(0).argmax()]

    def _listed_pairings(self, this: RoundSoFar, slots: Ints) -> list[Pairing]:
        """The pairings in the data that belong to this round, and that may be known by now."""
        tables = [stage for stage in self.stages if isinstance(stage, TableSoFar)]
        if any(table.group is None or table.counted.played.mean() < _NEARLY_OVER for table in tables):
            return []
        waiting = [one for one in self._waiting() if not any(self._is_during(one, table) for table in tables)]
        found = next_pairings(waiting, set(slots.ravel().tolist()), this.size)
        played = [one for one in found if self.rest.played[one.rows].any()]
        if self._are_over(this.sources) or (self.setting.sees_all and (played or self._tables_are_over())):
            return found
        certain = self._certain_pairs(slots, this)
        return [one for one in found if one in played or one.teams in certain]

    def _settle_lots(self, this: RoundSoFar, slots: Ints, listed: list[Pairing]) -> bool:
        """Order a finished table's level teams as the listed ties show that cards or lots did. Say if any moved."""
        if not (listed and self.stages):
            return False
        table, standing = self.stages[-1], self.placings[-1]
        if not (isinstance(table, TableSoFar) and isinstance(standing, Standing)):
            return False
        if not (table.finished and standing.ranks.level.any()):
            return False
        agreement = np.isin(slots, [team for one in listed for team in one.teams]).sum(0)
        if this.stage.pairing in ("bracket", "seeded"):
            pairs = np.sort(slots[this.stage.byes :].reshape(this.size, 2, -1), axis=1)
            agreement += sum((pairs == np.array(sorted(one.teams))[:, None]).all(1).any(0) for one in listed)
        best_place = standing.place[:, agreement == agreement.max()].min(1)
        demoted = best_place - standing.ranks.above[:, 0]
        del self.stages[-1], self.placings[-1]
        self._add(replace(table, by_hand=table.by_hand - demoted))
        return True

    def _with_listed_ties(self, this: RoundSoFar, listed: list[Pairing]) -> RoundSoFar:
        own = [self.rest[np.array(one.rows)] for one in listed]
        stage = replace(this.stage, legs=legs_listed(this.stage, own))
        self._take([row for one in listed for row in one.rows])
        later = self.rest[np.array(sorted(row for one in self._waiting() for row in one.rows), int)]
        ties = []
        for matches in own:
            tie = tie_of(matches, self.teams, stage, len(matches))
            first, second = (np.full((1, _LOTS), team) for team in tie.teams)
            higher = int(is_higher(first, second, self.placings)[0, 0])
            after = later[~(later.date < matches.date[-1])]
            ties.append(with_winner(tie, stage, higher, local_sides(after, self.teams), after.played))
        return replace(this, stage=stage, ties=tuple(ties))

    def _with_inferred_ties(self, this: RoundSoFar, slots: Ints) -> RoundSoFar:
        """Add the ties that the format makes certain, and that the data do not list."""
        stage, known = this.stage, {frozenset(tie.teams) for tie in this.ties}
        certain = self._certain_pairs(slots, this) - known
        ties: list[Tie] = []
        first, second = this.hosts_first(slots[stage.byes :], self.placings)
        for pair in zip(first[:, 0].tolist(), second[:, 0].tolist(), strict=True):
            if frozenset(pair) in certain:
                is_neutral = stage.venue == "neutral" and this.hosts[pair[0]] == this.hosts[pair[1]]
                opens_away = this.hosts[pair[1]] if stage.venue == "neutral" else stage.legs % 2 == 0
                sides = self.teams[np.array(pair[::-1] if opens_away else pair)][:, None]
                ties.append(tie_of(self._blank.between(sides, bool(is_neutral)), self.teams, stage, listed=0))
        return replace(this, ties=(*this.ties, *ties))

    def _certain_pairs(self, slots: Ints, this: RoundSoFar) -> set[frozenset[int]]:
        """The ties that are the same however lots and draws fall."""
        if not self._tables_are_over():
            return set()
        pairs = np.sort(slots[this.stage.byes :].reshape(-1, 2, _LOTS), axis=1)
        is_fixed = (pairs == pairs[..., :1]).all((1, 2))
        for source in this.sources:
            table = self.placings[source.stage]
            if source.kind == "pooled" and not this.stage.allocations and isinstance(table, Standing):
                # Ours is only one of the ways in which these teams may be allotted.
                is_fixed &= ~np.isin(pairs, table.placed(source.numbers[0])).any((1, 2))
        return set(map(frozenset, pairs[is_fixed, :, 0].tolist()))

    def _waiting(self) -> list[Pairing]:
        return pairings(local_sides(self.rest, self.teams))

    def _is_during(self, pairing: Pairing, table: TableSoFar) -> bool:
        """Whether it began before its teams had played their last matches in the table, as a cup tie does."""
        theirs = np.isin(table.sides, list(pairing.teams)).any(0) & table.counted.played
        return bool((table.counted.date[theirs] > self.rest.date[pairing.rows[0]]).any())

    def _are_over(self, sources: list[Source]) -> bool:
        return all(self.stages[source.stage].finished for source in sources)

    def _tables_are_over(self) -> bool:
        return all(stage.finished for stage in self.stages if isinstance(stage, TableSoFar))

    def _sources(self, entrants: tuple[str, ...]) -> list[Source]:
        return read_sources(entrants, [earlier.stage for earlier in self.stages])

    def _rules(self, stage: Table) -> Rules:
        rules = self.setting.rules
        return rules if stage.tie_breaks is None else replace(rules, tie_breaks=stage.tie_breaks)

    def _adjustment(self, deductions: Sequence[Deduction]) -> Ints:
        added, names = np.zeros(len(self.teams), int), self.rest.names(self.teams)
        for deduction in deductions:
            added[names == deduction.team] -= deduction.points
        return added

    def _filled(self, listed: Matches, before: Ints, wanted: Ints) -> tuple[Matches, Bools]:
        """The matches, results first, with the fixtures that bring each pair up to its `wanted` meetings."""
        listed = listed[np.argsort(~listed.played, kind="stable")]
        sides = missing(np.hstack([before, local_sides(listed, self.teams)]), wanted)
        like = listed if len(listed) else self._blank
        added = like.between(self.teams[sides])
        if self.setting.rules.neutral or like.neutral.all():
            home, away = self.setting.hosts[len(self.stages)][sides]
            added = replace(added, sides=np.where(away & ~home, added.sides[::-1], added.sides), neutral=home == away)
        return listed + added, np.arange(len(listed) + len(added)) >= len(listed)

    @property
    def _blank(self) -> Matches:
        """Some matches of the season, for new fixtures to be modelled on."""
        return next(matches for matches in (*(stage.matches for stage in self.stages), self.rest) if len(matches))

    def _take(self, rows: list[int]) -> None:
        self.rest = self.rest[np.setdiff1d(np.arange(len(self.rest)), rows).astype(int)]

    def _add(self, table: TableSoFar) -> None:
        self.stages.append(table)
        if len(self.stages) < len(self.setting.rules.stages):
            self.placings.append(table.as_it_stands(self.rng, _LOTS))
