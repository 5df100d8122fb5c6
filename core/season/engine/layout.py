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
from ..infer.labels import claims_on
from ..infer.opening import are_play_offs
from ..infer.schedule import NO_FIXTURES, among_first, guessed_meetings, local_sides, meeting_number, met, missing
from ..rules.sources import Source, read_sources
from ..rules.stages import Knockout, Table
from ..rules.value import Deduction, Rules
from .knockouts import GOES_ON, WITHDRAWN, RoundSoFar, Tie, is_higher
from .lots import OUT, dead_heat, parts_in, sure_byes
from .placings import MissingPlace, PlayedRound, Standing, entrants_from
from .rulings import without_withdrawn
from .tables import TableSoFar
from .ties import (
    BARRED,
    NAMED,
    UNSAID,
    Pairing,
    legs_listed,
    next_pairings,
    pairings,
    tie_of,
    with_forfeit,
    with_winner,
    won_by,
)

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
    seed: int = 0  # of the lots and draws
    drawn: int | None = None  # a round whose draw is made, and not left open


def lay_out(
    setting: Setting, opening: Matches, later: Matches, claims: Ints | None = None
) -> tuple[list[StageSoFar], Matches]:
    """Each stage as it stands, and the matches of `later` that are in none. Their labels give the usual `claims`."""
    stages = setting.rules.stages
    walk = _Walk(setting, later, claims_on(later, stages) if claims is None else claims)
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
    return _with_passed_rounds(walk.stages), walk.rest


def _with_passed_rounds(stages: list[StageSoFar]) -> list[StageSoFar]:
    """A round that the data leave out is over once they have the whole of a round that its winners lead to."""
    stages, left_behind = stages.copy(), set[int]()
    for index, this in reversed(list(enumerate(stages))):
        if not isinstance(this, RoundSoFar):
            continue
        is_whole = sum(tie.listed > 0 for tie in this.ties) == this.size
        if index in left_behind and len(this.ties) < this.size:
            stages[index] = replace(this, is_passed=True)
        if is_whole or index in left_behind:
            left_behind |= {source.stage for source in this.sources if source.kind == "winners"}
    return stages


class _Walk:
    """The stages so far, how they stand, and the matches that are left for the others."""

    def __init__(self, setting: Setting, rest: Matches, claims: Ints) -> None:
        self.setting, self.teams = setting, setting.teams
        self.rest, self.claims = rest, claims
        self.withdrawn = {
            team: setting.withdrawn[index] for team, index in enumerate(self.teams) if index in setting.withdrawn
        }
        self.stages: list[StageSoFar] = []
        self.placings: list[Standing | PlayedRound] = []
        self.rng = np.random.default_rng(setting.seed)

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
        rows = self._table_rows(table)
        listed = self.rest[rows]
        is_due = self._are_over([source for own in table.sources for source in own])
        is_left_to_lot = not len(listed) and (groups != groups[:, :1]).any()
        if is_left_to_lot or not (listed.played.any() or (is_due and (len(listed) or self.setting.is_live))):
            level = dead_heat(np.where(groups < len(table.sizes), groups, OUT), self.placings) if is_due else ()
            self.stages.append(replace(table, dead_heat=level))
            self.placings.append(table.by_lot(groups, self.placings, self.rng))
            return
        group = self._as_listed(groups, listed, table)
        meetings = np.array([*(own.meetings for own in stage.groups), 0])[group]
        wanted = met(table.sides, len(self.teams)) + meetings * (group[:, None] == group)
        matches, inferred = self._filled(listed, table.sides, wanted)
        kept, matches = without_withdrawn(matches, self.setting.withdrawn)
        adjustment = self._adjustment(self.setting.deductions) if table.earlier else table.adjustment
        self._take(rows.tolist())
        self._add(replace(table, matches=matches, inferred=inferred[kept], group=group, adjustment=adjustment))

    def add_round(self, stage: Knockout) -> None:
        this = self._pending_round(stage)
        listed = self._listed_pairings(this)
        if self._settle_lots(this, listed):
            this = replace(this, by_rule=this.slots(self.placings, _LOTS, self.rng))
        this = self._with_listed_ties(this, listed)
        is_called_off = self._tables_are_over() and np.all(this.is_called_off(self.placings))
        if self.setting.is_live and not is_called_off:
            this = self._with_inferred_ties(this)
        this = replace(this, ties=tuple(with_forfeit(tie, self.withdrawn) for tie in this.ties))

        slots, positions = this.with_known_ties(this.by_rule)
        first, second = slots[stage.byes :: 2], slots[stage.byes + 1 :: 2]
        lead = is_higher(first, second, self.placings) if is_called_off else self.rng.choice([-1, 1], first.shape)
        played = this.decided(slots, positions, first, second, lead)
        if this.is_due:
            this = replace(this, byes=sure_byes(this, slots), dead_heat=dead_heat(parts_in(this, slots), self.placings))
        places = tuple(int(position[0]) for position in positions)
        self.stages.append(replace(this, positions=places, walkovers=played if is_called_off else None))
        self.placings.append(played)

    def _pending_round(self, stage: Knockout) -> RoundSoFar:
        setting, index = self.setting, len(self.stages)
        sources = [source for source in self._sources(stage.entrants) if source.kind != "everyone"]
        edge = np.zeros(len(self.teams), int)
        edge[list(self.withdrawn)] = WITHDRAWN
        edge[self._named_later()] = GOES_ON
        this = RoundSoFar(stage, sources, setting.named[index], setting.hosts[index], self.rest[:0], edge, NO_FIXTURES)
        slots = this.slots(self.placings, _LOTS, self.rng)
        if (np.diff(np.sort(slots, axis=0), axis=0) == 0).any():
            raise MissingPlace("a team would be in two ties")
        return replace(this, by_rule=slots, is_due=self._are_over(sources))

    def _named_later(self) -> list[int]:
        """The teams that are known to be in a tie of a later round, which no loser can reach."""
        teams: list[int] = []
        for index, stage in list(enumerate(self.setting.rules.stages))[len(self.stages) + 1 :]:
            if isinstance(stage, Knockout) and not any("loser" in entrant for entrant in stage.entrants):
                is_known = self.rest.played | self.setting.sees_all
                teams += [team for one in self._waiting(is_known & (self.claims[index] > UNSAID)) for team in one.teams]
        return teams

    def _table_rows(self, table: TableSoFar) -> Ints:
        """The matches of a later table. Where no label says, its schedule shows where the next stage begins."""
        index, groups = len(self.stages), table.stage.groups
        claims, following = self.claims[index], self.setting.rules.stages[index + 1 :]
        rows = np.flatnonzero(~self.rest.knockout & (claims != BARRED))
        if not following:
            return rows
        most = max((size - 1) * group.meetings for size, group in zip(table.sizes, groups, strict=True))
        sides = self.rest.sides[:, rows]
        is_surplus = ~among_first(sides, most)
        if isinstance(following[0], Table):
            is_surplus |= meeting_number(sides) >= max(group.meetings for group in groups)
        elif not are_play_offs(self.rest[rows], is_surplus):
            return rows
        return rows[~is_surplus | (claims[rows] == NAMED)]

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

    def _listed_pairings(self, this: RoundSoFar) -> list[Pairing]:
        """The pairings in the data that belong to this round, and that may be known by now."""
        claims = self.claims[len(self.stages)]
        found = next_pairings(self._waiting(claims != BARRED), claims, set(this.by_rule.ravel().tolist()), this.size)
        played = [one for one in found if self.rest.played[one.rows].any()]
        if this.is_due or (self.setting.sees_all and (played or self._tables_are_over())):
            return found
        certain = self._certain_pairs(this.by_rule, this)
        return [one for one in found if one in played or one.teams in certain]

    def _settle_lots(self, this: RoundSoFar, listed: list[Pairing]) -> bool:
        """Order a finished table's level teams as the listed ties show that cards or lots did. Say if any moved."""
        if not (listed and self.stages):
            return False
        table, standing = self.stages[-1], self.placings[-1]
        if not (isinstance(table, TableSoFar) and isinstance(standing, Standing)):
            return False
        if not (table.finished and standing.ranks.level.any()):
            return False
        agreement = np.isin(this.by_rule, [team for one in listed for team in one.teams]).sum(0)
        if this.stage.pairing in ("bracket", "seeded"):
            pairs = np.sort(this.by_rule[this.stage.byes :].reshape(this.size, 2, -1), axis=1)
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
        is_for_losers = [getattr(other, "is_for_losers", False) for other in self.setting.rules.stages]
        later = self.rest[~(self.claims[is_for_losers] > UNSAID).any(0)]
        ties = []
        for matches in own:
            tie = tie_of(matches, self.teams, stage, len(matches))
            first, second = (np.full((1, _LOTS), team) for team in tie.teams)
            higher = int(is_higher(first, second, self.placings)[0, 0]) if "higher place" in stage.deciders else 0
            after = later[~(later.date < matches.date[-1])]
            if has_left := [self.teams[team] for team in tie.teams if team in self.withdrawn]:
                after = after[
                    np.isin(after.sides, has_left).any(0)
                ]  # or its opponent would seem to have won on the pitch
            ties.append(with_winner(tie, stage, higher, local_sides(after, self.teams), after.played))
        return replace(this, stage=stage, ties=tuple(ties))

    def _with_inferred_ties(self, this: RoundSoFar) -> RoundSoFar:
        """Add the ties that the format makes certain, and that the data do not list."""
        slots, _ = this.with_known_ties(this.by_rule)
        stage, known = this.stage, {frozenset(tie.teams) for tie in this.ties}
        certain = self._certain_pairs(slots, this) - known
        ties: list[Tie] = []
        first, second = this.hosts_first(slots[stage.byes :], self.placings)
        for pair in zip(first[:, 0].tolist(), second[:, 0].tolist(), strict=True):
            if frozenset(pair) in certain:
                is_neutral = stage.venue == "neutral" and this.hosts[pair[0]] == this.hosts[pair[1]]
                opens_away = this.hosts[pair[1]] if stage.venue == "neutral" else stage.legs % 2 == 0
                sides = self.teams[np.array(pair[::-1] if opens_away else pair)][:, None]
                tie = tie_of(self._blank.between(sides, bool(is_neutral)), self.teams, stage, listed=0)
                going_on = [team for team in pair if this.edge[team] == GOES_ON]
                ties.append(won_by(tie, *going_on) if sorted(this.edge[list(pair)]) == [0, GOES_ON] else tie)
        return replace(this, ties=(*this.ties, *ties))

    def _certain_pairs(self, slots: Ints, this: RoundSoFar) -> set[frozenset[int]]:
        """The ties that are the same however lots and draws fall."""
        if not self._tables_are_over():
            return set()
        pairs = np.sort(slots[this.stage.byes :].reshape(-1, 2, _LOTS), axis=1)
        is_fixed = (pairs == pairs[..., :1]).all((1, 2)) | (self.setting.drawn == len(self.stages))
        return set(map(frozenset, pairs[is_fixed, :, 0].tolist()))

    def _waiting(self, among: Bools) -> list[Pairing]:
        """The pairings of some of the matches that are left, if they follow the tables."""
        tables = [stage for stage in self.stages if isinstance(stage, TableSoFar)]
        if any(table.group is None or table.counted.played.mean() < _NEARLY_OVER for table in tables):
            return []
        found = pairings(local_sides(self.rest, self.teams), among)
        return [one for one in found if not any(self._is_during(one, table) for table in tables)]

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
        if any(isinstance(later, Table) for later in rules.stages[len(self.stages) + 1 :]):
            rules = replace(rules, play_off_if_level=())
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
        left = np.setdiff1d(np.arange(len(self.rest)), rows).astype(int)
        self.rest, self.claims = self.rest[left], self.claims[:, left]

    def _add(self, table: TableSoFar) -> None:
        self.stages.append(table)
        if len(self.stages) < len(self.setting.rules.stages):
            self.placings.append(table.as_it_stands(self.rng, _LOTS))
