"""Knockout rounds as a file names and lists them, and the stages that they add up to."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from ...matches import Bye, Matches
from ...reading.problems import Awaited
from ..engine.ties import Pairing, pairings
from ..rules.stages import Knockout, round_name
from ..rules.value import MAX_STAGES
from ..templates import with_third_place

FOR_A_PLACE = re.compile(r"third|3rd|bronze|\bplace\b|platz", re.IGNORECASE)
_FAR_FROM_A_FINAL = re.compile(r"round \d|prelim|qualif", re.IGNORECASE)
_TIES_BY_NAME = {r"quarter": 4, r"semi": 2, r"^(the |grand )?final$": 1}
_MOST_LISTED = MAX_STAGES // 2  # which leaves room for a table, and for the rounds that must follow


class NamedRound(NamedTuple):
    label: str
    ties: int
    legs: int
    newcomers: tuple[str, ...] = ()  # the teams whose first tie it is
    is_neutral: bool = False
    slots: tuple[str, ...] = ()  # where none of its ties is known, what stands in for each team: "1A", "W49"
    byes: int = 0


def named_rounds(matches: Matches, byes: Sequence[Bye] = ()) -> list[NamedRound]:
    """The rounds in order. A name that covers several, such as "Play-offs", is parted by each team's run of ties."""
    by_round: dict[tuple[str, int], list[Pairing]] = defaultdict(list)
    ties_so_far: dict[tuple[str, int], int] = defaultdict(int)
    for pairing in pairings(matches.sides):
        label = round_label(matches.stages[matches.stage[pairing.rows[0]]])
        number = 1 + max(ties_so_far[label, team] for team in pairing.teams)
        ties_so_far |= {(label, team): number for team in pairing.teams}
        by_round[label, number].append(pairing)
    rounds, seen = [], set[int]()
    for (label, number), ties in by_round.items():
        paired = {team for tie in ties for team in tie.teams}
        resting = {matches.teams.index(bye.team) for bye in byes if round_label(bye.stage) == label and number == 1}
        teams = paired | resting
        legs = 2 if all(len(tie.rows) > 1 for tie in ties) else 1
        newcomers = tuple(matches.teams[team] for team in sorted(teams - seen))
        is_neutral = matches.neutral[[row for tie in ties for row in tie.rows]].mean() > 0.5
        rounds.append(NamedRound(label, len(ties), legs, newcomers, bool(is_neutral), byes=len(teams - paired)))
        seen |= teams
    return rounds


def with_awaited(rounds: list[NamedRound], awaited: Sequence[Awaited]) -> list[NamedRound]:
    """The rounds with the ties that the file lists without their teams."""
    rounds, labels = rounds.copy(), [one.label for one in rounds]
    for label in dict.fromkeys(round_label(match.stage) for match in awaited if match.stage):
        pairs = [(match.home, match.away) for match in awaited if round_label(match.stage) == label]
        legs = Counter(map(frozenset, pairs))
        if label in labels:
            index = labels.index(label)
            rounds[index] = rounds[index]._replace(ties=rounds[index].ties + len(legs))
        else:
            last_legs = {frozenset(pair): pair for pair in pairs}
            slots = tuple(slot for pair in last_legs.values() for slot in pair)
            rounds.append(NamedRound(label, len(legs), min(legs.values()), slots=slots))
    return rounds


def main_rounds(rounds: Sequence[NamedRound]) -> list[NamedRound]:
    """Those on the way to the final, without the matches for third place and the like."""
    return [one for one in rounds if not FOR_A_PLACE.search(one.label)]


def knockouts(
    rounds: Sequence[NamedRound], joining: Sequence[int], has_final: bool, by_name: bool = False
) -> list[Knockout]:
    """A stage for each round for as long as the numbers add up, and then for those that must follow to a final.

    `joining` is how many teams enter at each of the main rounds, `by_name` or else from a table. The last listed round
    may be listed in part.
    """
    main = main_rounds(rounds)
    stages: list[Knockout] = []
    alive = 0
    for listed, entering in zip_longest(main[:_MOST_LISTED], joining[: min(len(main), _MOST_LISTED)]):
        while not entering and _is_a_round_short(alive, listed):
            alive //= 2
            stages.append(Knockout(_name("", alive, stages), pairing="draw"))
        ties, odd_one = divmod(alive + (entering or 0) - listed.byes, 2)
        if odd_one or ties < listed.ties or (ties > listed.ties and listed is not main[-1]):
            return stages
        venue = "neutral" if listed.is_neutral else "first"
        drawn = Knockout(_name(listed.label, ties, stages), pairing="draw", legs=listed.legs, venue=venue)
        stages.append(replace(drawn, byes=listed.byes, teams=listed.newcomers if by_name else ()))
        alive = ties + listed.byes
    if not (has_final and stages and _leads_to_a_final(main[-1].label, alive)):
        return stages
    has_third_place = len(rounds) == len(main) + 1 and len(stages) + alive > 2
    while alive > 1:
        alive //= 2
        legs = stages[-1].legs if alive > 1 else 1
        stages.append(replace(stages[-1], name=_name("", alive, stages), legs=legs, byes=0, teams=()))
    stages[-1] = replace(stages[-1], prize="title", venue="neutral" if stages[-1].legs == 1 else "first")
    has_semi_finals = len(main) < len(stages) or (len(main) > 1 and main[-2].ties == 2)
    return with_third_place(stages) if has_third_place and has_semi_finals else stages


def _is_a_round_short(alive: int, listed: NamedRound) -> bool:
    """Whether the teams left are too many for a round of this name, so that the file leaves out the one before it."""
    named = ties_by_name(listed.label)
    return alive.bit_count() == 1 and 0 < listed.ties <= named < alive // 2


def ties_by_name(label: str) -> int:
    """How many ties a round of this name has, or 0 if it does not say."""
    own = label.rpartition(", ")[2].lower()
    if found := re.search(r"(?:round of|last) (\d{1,3})\b", own):
        return int(found[1]) // 2
    return next((ties for pattern, ties in _TIES_BY_NAME.items() if re.search(pattern, own)), 0)


def _leads_to_a_final(label: str, winners: int) -> bool:
    """Whether the last listed round's winners halve to one, as they do not if more teams are still to join."""
    if winners == 1 and _FAR_FROM_A_FINAL.search(label):
        return False
    is_power_of_two = winners.bit_count() == 1
    return is_power_of_two and winners >= ties_by_name(label)


def round_label(stage: str) -> str:
    """What "Semi-final 1" and "Semi-final 2" have in common."""
    return re.sub(r"(?i)(final)s? \d+$", r"\1", stage)


def _name(label: str, ties: int, earlier: Sequence[Knockout]) -> str:
    """The round's own name, with the usual spelling where it is a usual one."""
    own = label.rpartition(", ")[2].replace(":", " ").strip()
    name = round_name(ties) if not own or ties_by_name(own) == ties else own
    taken = ["Group stage", "Regular season", *(stage.name for stage in earlier)]
    return f"{name} {len(earlier) + 1}" if name in taken else name
