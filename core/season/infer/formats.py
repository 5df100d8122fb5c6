"""The stages that a file shows by naming its groups and rounds.

They rest on the names and on how many matches each round has, and never on a score after the cut-off.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ...clubs import aliases
from ...clubs.connections import components
from ...matches import Bye, Matches
from ...reading.problems import Awaited
from ...snapshot import Snapshot
from ..engine.tables import standard_points
from ..rules.stages import MAX_GROUPS, MAX_MEETINGS, Group, Knockout, Table
from ..rules.value import INFERRED, Rules, Zone
from ..templates import best_of_the_groups, on_neutral_grounds
from .named_rounds import NamedRound, knockouts, main_rounds, named_rounds, ties_by_name, with_awaited
from .opening import first_labels, in_second_groups, opening_stage
from .placeholders import with_bracket
from .schedule import between, in_playing_order, is_friendly, meetings_of_pairs, play_offs_after

_NOT_FOR_THE_TITLE = re.compile(r"promot|releg|aufstieg|abstieg|play-?out|europ|\bE?CL\b|ascenso", re.IGNORECASE)
_UPPER = re.compile(r"champion|meister|title|upper|top|\bI\b", re.IGNORECASE)
_LOWER = re.compile(r"releg|abstieg|qualifi|lower|bottom|play-?out", re.IGNORECASE)


def inferred_rules(stopped: Snapshot, awaited: Sequence[Awaited] = ()) -> Rules:
    """Standard points and ties, on the stages that the data show. `awaited` are ties whose teams are still unknown."""
    standard = Rules.standard(len(stopped.league.present))
    current = in_playing_order(stopped.current[~is_friendly(stopped.current)])
    in_tables = current[~current.knockout]
    if not len(in_tables):
        return _cup(current, has_final=True, byes=stopped.byes) or standard
    qualifying = current[: int(current.knockout.argmin())]
    if stopped.hides_results and not in_tables.played.any() and _is_under_way(qualifying, in_tables):
        return _cup(qualifying, has_final=False) or standard  # the groups would give away who qualifies
    first = in_tables[in_tables.stage == opening_stage(in_tables)]
    if groups := _groups(first):
        after = current[np.flatnonzero(~current.knockout)[-1] + 1 :]
        rounds = with_awaited(named_rounds(after[between(after, first.present)]), awaited)
        has_second_groups = len(first) < len(in_tables) or in_second_groups(first).any()  # nothing says who enters them
        return _tournament(first, groups, [] if has_second_groups else rounds)
    if split := _split(first, in_tables[in_tables.stage != first.stage[0]]):
        meetings = int(meetings_of_pairs(first).max())
        return replace(standard, name=INFERRED, meetings=meetings, stages=(Table("Regular season"), split))
    if play_offs := _title_play_offs(named_rounds(play_offs_after(stopped)), stopped.league):
        return replace(standard, name=INFERRED, stages=(Table("Regular season"), *play_offs))
    return standard


def _is_under_way(qualifying: Matches, in_tables: Matches) -> bool:
    puts_teams_out = len(np.setdiff1d(qualifying.present, in_tables.present)) > 0
    return puts_teams_out and not qualifying.played.all()


def _groups(matches: Matches) -> tuple[Group, ...]:
    """Those that the data name or, failing that, sets of teams that each play a whole round-robin among themselves."""
    labels = [matches.groups[label] for label in np.unique(first_labels(matches)[matches.present])]
    if all(labels) and 1 < len(labels) <= MAX_GROUPS:
        return tuple(map(Group, labels))
    sizes = np.unique(components(matches)[matches.present], return_counts=True)[1]
    all_have_met = np.count_nonzero(meetings_of_pairs(matches)) == (sizes * (sizes - 1) // 2).sum()
    if all_have_met and 1 < len(sizes) <= MAX_GROUPS and sizes.min() > 2:
        return tuple(Group(f"Group {number + 1}") for number in range(len(sizes)))
    return ()


def _tournament(in_groups: Matches, groups: tuple[Group, ...], rounds: list[NamedRound]) -> Rules:
    """Groups and the knockout after them. National teams that meet only once do so on neutral grounds."""
    teams = in_groups.present
    are_nations = aliases.country(list(in_groups.names(teams))) == "NATIONS"
    is_neutral = in_groups.neutral.mean() > 0.5 or (are_nations and meetings_of_pairs(in_groups).max() == 1)
    later = _after_groups(rounds, groups, len(teams))
    rules = Rules(INFERRED, stages=(Table("Group stage", groups), *later), zones=(Zone("First in group", 1, 1),))
    return on_neutral_grounds(rules) if is_neutral else rules


def _after_groups(rounds: list[NamedRound], groups: tuple[Group, ...], teams: int) -> list[Knockout]:
    main = main_rounds(rounds)
    if not main or any(later.newcomers for later in main[1:]):
        return []  # some teams have byes, and nothing says which places earn them
    entrants, smallest_group = 2 * max(main[0].ties, ties_by_name(main[0].label)), teams // len(groups)
    if entrants > smallest_group * len(groups):
        return []
    stages = knockouts(rounds, joining=[entrants], has_final=True)
    if not stages:
        return []
    stages[0] = replace(stages[0], entrants=best_of_the_groups(len(groups), entrants), pairing="pots")
    return with_bracket(stages, main, groups, smallest_group)


def _split(first: Matches, later: Matches) -> Table | None:
    """The parts of a league that has split after a whole round-robin, if each has a name and teams of its own."""
    size, meetings = len(first.present), meetings_of_pairs(first)
    parts = {later.stages[index]: later[later.stage == index] for index in np.unique(later.stage)}
    sizes = {name: len(part.present) for name, part in parts.items()}
    if not parts or "" in parts or len(parts) >= MAX_GROUPS or size in sizes.values():
        return None
    is_whole = 0 < meetings.min() <= meetings.max() <= MAX_MEETINGS
    share_no_team = sum(sizes.values()) == len(later.present)
    if not (is_whole and share_no_team and between(later, first.present).all()):
        return None
    if len(later.present) < size:
        sizes["The rest"] = size - len(later.present)
    groups, above = [], 0
    for name in sorted(sizes, key=lambda name: (bool(_LOWER.search(name)), not _UPPER.search(name))):
        often = min(int(meetings_of_pairs(parts[name]).max()), MAX_MEETINGS) if name in parts else 0
        groups.append(Group(name, entrants=(f"{above + 1} to {above + sizes[name]}",), meetings=often, carry="all"))
        above += sizes[name]
    return Table("Split", tuple(groups))


def _cup(matches: Matches, has_final: bool, byes: Sequence[Bye] = ()) -> Rules | None:
    """A draw for each round, which the teams enter where the data first have them."""
    rounds = named_rounds(matches, byes)
    stages = knockouts(rounds, [len(one.newcomers) for one in main_rounds(rounds)], has_final, by_name=True)
    if not stages:
        return None
    return Rules(INFERRED, stages=(replace(stages[0], entrants=()), *stages[1:]), zones=())


def _title_play_offs(rounds: list[NamedRound], league: Matches) -> list[Knockout]:
    """Play-offs among the top teams, of whom the best join latest."""
    if any(_NOT_FOR_THE_TITLE.search(one.label) for one in rounds) or _leave_out_the_leader(rounds, league):
        return []
    rounds = main_rounds(rounds)
    joining = [len(one.newcomers) for one in rounds]
    stages = knockouts(rounds, joining, has_final=True)
    if not stages or stages[-1].prize != "title":
        return []
    play_offs = []
    for index, stage in enumerate(stages):
        above, last = sum(joining[index + 1 :]), sum(joining[index:])
        places = (f"{above + 1} to {last}",) if last > above else ()
        winners = stage.entrants if index else ()
        venue = "higher" if stage.venue == "first" else stage.venue
        play_offs.append(replace(stage, entrants=(*places, *winners), pairing="seeded", venue=venue))
    return play_offs


def _leave_out_the_leader(rounds: list[NamedRound], league: Matches) -> bool:
    """Whether the table is over and its top team has no tie, so that the play-offs are for something else."""
    if not league.played.all():
        return False
    leader = league.teams[league.present[standard_points(league).argmax()]]
    return all(leader not in one.newcomers for one in rounds)
