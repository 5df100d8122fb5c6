"""The stages that a file shows by naming its groups and rounds.

They rest on the names and on how many matches each round has, and never on a score or on who qualified.
"""

import re
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..connections import components
from ..matches import Matches
from ..snapshot import Snapshot
from .outcomes import round_name
from .rules import INFERRED, MAX_STAGES, Rules, Zone
from .schedule import between, local_sides, met
from .stages import MAX_GROUPS, MAX_MEETINGS, Group, Knockout, Stage, Table
from .templates import best_of_the_groups
from .ties import pairings

_FOR_A_PLACE = re.compile(r"third|3rd|bronze|\bplace\b|platz", re.IGNORECASE)
_NOT_FOR_THE_TITLE = re.compile(r"promot|releg|aufstieg|abstieg|play-?out|europ|\bE?CL\b|ascenso", re.IGNORECASE)
_UPPER = re.compile(r"champion|meister|title|upper|top|\bI\b", re.IGNORECASE)
_LOWER = re.compile(r"releg|abstieg|qualifi|lower|bottom|play-?out", re.IGNORECASE)
_TIES_BY_NAME = {r"quarter": 4, r"semi": 2, r"^(the |grand )?final$": 1}


class _Listed(NamedTuple):
    """A knockout round as the file has it."""

    label: str
    ties: int
    legs: int
    newcomers: list[str]  # the teams whose first tie it is
    is_neutral: bool


def inferred_rules(stopped: Snapshot) -> Rules:
    """Standard points and ties, on the stages that the data show."""
    current = stopped.current
    current = current[np.array(current.stages, object)[current.stage] != "Friendly"]
    in_tables = current[~current.knockout]
    if not len(current):
        return Rules.standard(len(stopped.league.present))
    qualifying = current[: int((~current.knockout).argmax())] if len(in_tables) else current
    is_in_qualifying = len(np.setdiff1d(qualifying.present, in_tables.present)) and not qualifying.played.all()
    if not len(in_tables) or (is_in_qualifying and not in_tables.played.any() and stopped.hides_results):
        return _cup(qualifying, has_final=not len(in_tables))
    first = in_tables[in_tables.stage == in_tables.stage[0]]
    groups = _groups(first)
    after = current[np.flatnonzero(~current.knockout)[-1] + 1 :]
    rounds = _rounds(after[between(after, first.present)])
    if groups:
        stages = (Table("Group stage", groups), *_after_groups(rounds, len(groups), len(first.present)))
        return Rules(INFERRED, stages=stages, zones=(Zone("First in group", 1, 1),))
    rules = Rules.standard(len(stopped.league.present))
    split = _split(first, in_tables[in_tables.stage != in_tables.stage[0]])
    if split:
        meetings = int(met(local_sides(first, first.present), len(first.present)).max())
        return replace(rules, name=INFERRED, meetings=meetings, stages=(Table("Regular season"), split))
    play_offs = _after_league(rounds, stopped)
    return replace(rules, name=INFERRED, stages=(Table("Regular season"), *play_offs)) if play_offs else rules


def _groups(matches: Matches) -> tuple[Group, ...]:
    """Those that the data name or, failing that, sets of teams that each play a whole round-robin among themselves."""
    labels = [matches.groups[index] for index in np.unique(matches.group)]
    teams_once = np.unique(matches.sides * len(matches.groups) + matches.group)
    if len(teams_once) > len(matches.present):  # a second group stage, or matches across the groups
        _, first = np.unique(matches.sides.T.ravel(), return_index=True)
        labels = [matches.groups[index] for index in np.unique(matches.group[first // 2])]
    if 1 < len(named := list(filter(None, labels))) <= MAX_GROUPS:
        return tuple(Group(label) for label in named)
    pool = np.unique(components(matches)[matches.present], return_inverse=True)[1]
    have_met = met(local_sides(matches, matches.present), len(pool)) + np.eye(len(pool)) > 0
    sizes = np.bincount(pool)
    if 1 < len(sizes) <= MAX_GROUPS and sizes.min() > 2 and (have_met == (pool[:, None] == pool)).all():
        return tuple(Group(f"Group {number + 1}") for number in range(len(sizes)))
    return ()


def _split(first: Matches, later: Matches) -> Table | None:
    """The parts of a league that has split, if each has a name and teams of its own."""
    size = len(first.present)
    parts = {later.stages[index]: later[later.stage == index] for index in np.unique(later.stage)}
    entered = [team for part in parts.values() for team in part.present]
    meetings = met(local_sides(first, first.present), size)[np.triu_indices(size, 1)]
    is_whole = 0 < meetings.min() <= meetings.max() <= MAX_MEETINGS
    if not is_whole or not set(entered) <= set(first.present) or len(set(entered)) < len(entered):
        return None
    if (
        not parts
        or "" in parts
        or len(parts) > MAX_GROUPS - 1
        or any(len(part.present) == size for part in parts.values())
    ):
        return None
    sizes = {name: len(part.present) for name, part in parts.items()}
    if len(entered) < size:
        sizes["The rest"] = size - len(entered)
    groups, place = [], 0
    for name in sorted(sizes, key=lambda name: (bool(_LOWER.search(name)), not _UPPER.search(name))):
        often = met(local_sides(parts[name], first.present), size).max() if name in parts else 0
        entrants = (f"{place + 1} to {place + sizes[name]}",)
        groups.append(Group(name, entrants=entrants, meetings=min(int(often), MAX_MEETINGS), carry="all"))
        place += sizes[name]
    return Table("Split", tuple(groups))


def _rounds(matches: Matches) -> list[_Listed]:
    """The rounds in order. A name that covers several, such as "Play-offs", is parted by each team's run of ties."""
    by_round = defaultdict(list)
    depth: dict[tuple[str, int], int] = defaultdict(int)
    for pairing in pairings(matches.sides):
        label = re.sub(r"(?i)(final)s? \d+$", r"\1", matches.stages[matches.stage[pairing.rows[0]]])
        number = 1 + max(depth[label, team] for team in pairing.teams)
        depth |= {(label, team): number for team in pairing.teams}
        by_round[label, number].append(pairing)
    rounds, seen = [], set[int]()
    for (label, _), ties in by_round.items():
        teams = {team for pairing in ties for team in pairing.teams}
        legs = min(min(len(pairing.rows) for pairing in ties), 2)
        rows = [row for pairing in ties for row in pairing.rows]
        newcomers = [matches.teams[team] for team in sorted(teams - seen)]
        rounds.append(_Listed(label, len(ties), legs, newcomers, bool(matches.neutral[rows].mean() > 0.5)))
        seen |= teams
    return rounds


def _cup(matches: Matches, has_final: bool) -> Rules:
    rounds = _rounds(matches)
    stages = _knockouts(rounds, [len(one.newcomers) for one in rounds], has_final)
    listed = [one for one in rounds if not _FOR_A_PLACE.search(one.label)]
    named = [
        replace(stage, teams=tuple(one.newcomers))
        for stage, one in zip(stages, listed, strict=False)
        if stage.entrants == ("winners",)
    ]
    by_name = {stage.name: stage for stage in named}
    stages = [by_name.get(stage.name, stage) for stage in stages]
    if not stages:
        return Rules.standard(len(matches.present))
    return Rules(INFERRED, stages=(replace(stages[0], entrants=()), *stages[1:]), zones=())


def _after_groups(rounds: list[_Listed], groups: int, teams: int) -> list[Stage]:
    if not rounds:
        return []
    entrants = 2 * max(rounds[0].ties, _ties_by_name(rounds[0].label))
    has_byes = any(one.newcomers for one in rounds[1:])
    if entrants > teams - teams % groups or has_byes:
        return []
    first, *later = _knockouts(rounds, [entrants] + [0] * len(rounds), has_final=True)
    return [replace(first, entrants=best_of_the_groups(groups, entrants), pairing="pots"), *later]


def _after_league(rounds: list[_Listed], stopped: Snapshot) -> list[Stage]:
    """Play-offs for the title among the top teams, of whom the best join latest."""
    if not rounds or any(_NOT_FOR_THE_TITLE.search(one.label) for one in rounds):
        return []
    joining = [len(one.newcomers) for one in rounds]
    stages = _knockouts(rounds, joining, has_final=True)
    if not stages or stages[-1].prize != "title" or _leave_out_the_leader(rounds, stopped):
        return []
    joining = [len(one.newcomers) for one in rounds if not _FOR_A_PLACE.search(one.label)]
    play_offs: list[Stage] = []
    for index, stage in enumerate(stages):
        above = sum(joining[index + 1 :])
        places = (f"{above + 1} to {above + joining[index]}",) if index < len(joining) and joining[index] else ()
        earlier = stage.entrants if index else ()
        play_offs.append(
            replace(stage, entrants=(*places, *earlier), pairing="seeded", venue=stage.venue.replace("first", "higher"))
        )
    return play_offs


def _leave_out_the_leader(rounds: list[_Listed], stopped: Snapshot) -> bool:
    """Whether the table is over and its top team has no tie, so that the play-offs are for something else."""
    league = stopped.league
    if not league.played.all():
        return False
    points = np.bincount(league.sides.ravel(), np.array([3, 1, 0])[[league.outcome, 2 - league.outcome]].ravel())
    return all(league.teams[points.argmax()] not in one.newcomers for one in rounds)


def _knockouts(rounds: list[_Listed], joining: list[int], has_final: bool) -> list[Knockout]:
    """A stage for each round for as long as the numbers add up, and then for those that must follow to a final."""
    stages: list[Knockout] = []
    main = [(one, new) for one, new in zip(rounds, joining, strict=False) if not _FOR_A_PLACE.search(one.label)]
    alive = 0
    for index, (one, new) in enumerate(main[: MAX_STAGES - 12]):
        ties, is_last = (alive + new) // 2, index == len(main) - 1
        if (alive + new) % 2 or (ties != one.ties and not (is_last and ties > one.ties)):
            return stages
        name = _name(one.label, ties, [stage.name for stage in stages])
        stages.append(Knockout(name, pairing="draw", legs=one.legs, venue="neutral" if one.is_neutral else "first"))
        alive = ties
    halves_to_one = alive > 0 and np.log2(alive).is_integer()
    if not (has_final and halves_to_one) or _ties_by_name(main[-1][0].label) > alive:
        return stages
    if alive == 1 and re.search(r"(?i)round \d|prelim|qualif", main[-1][0].label):
        return stages
    while alive > 1:
        alive //= 2
        name = _name("", alive, [stage.name for stage in stages])
        stages.append(replace(stages[-1], name=name, legs=stages[-1].legs if alive > 1 else 1))
    final = replace(stages[-1], prize="title", venue="neutral" if stages[-1].legs == 1 else "first")
    if len(stages) < 2 or len(main) != len(rounds) - 1 or len(stages) < len(main):
        return [*stages[:-1], final]
    semi_finals = stages[-2].name
    third_place = Knockout("Third-place match", (f"{semi_finals}: losers",), venue="neutral")
    return [*stages[:-1], third_place, replace(final, entrants=(f"{semi_finals}: winners",))]


def _name(label: str, ties: int, taken: list[str]) -> str:
    """The round's own name, with the usual spelling where it is a usual one."""
    own = label.rpartition(", ")[2].replace(":", " ").strip()
    is_usual = not own or _ties_by_name(own) == ties
    name = round_name(ties) if is_usual else own
    return name if name not in (*taken, "Group stage", "Regular season") else f"{name} {len(taken) + 1}"


def _ties_by_name(label: str) -> int:
    """How many ties a round of this name has, or 0 if it does not say."""
    own = label.rpartition(", ")[2].lower()
    if found := re.search(r"(?:round of|last) (\d{1,3})\b", own):
        return int(found[1]) // 2
    return next((ties for pattern, ties in _TIES_BY_NAME.items() if re.search(pattern, own)), 0)
