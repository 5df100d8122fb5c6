"""Where a stage's entrants come from: "1A", "7 to 12", "Semi-final: losers", read into placings of earlier stages."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...basics import TouchlineError
from ...basics.text import find, fold
from .stages import Knockout, Stage, Table

_PLACE = r"(-?[1-9]\d{0,6})"


class Source(NamedTuple):
    """Places and ties count from 1, and a negative place from the bottom.

    | kind            | numbers      | gives                                                       |
    | places          | first, last  | those places, of one group if `groups` has it               |
    | either          | the places   | one of them, by a draw among the slots that name them       |
    | pooled          | place        | one of the best teams in that place, from one of `groups`   |
    | best            | count, place | the best teams in that place of all the groups, best first  |
    | winners, losers | tie, or none | of that tie, or of all                                      |
    | everyone        |              | the teams that no round names                               |
    """

    kind: str
    stage: int = -1
    numbers: tuple[int, ...] = ()
    groups: tuple[int, ...] = ()

    def places(self, size: int) -> range:
        """The rows, counted from 0, that a source of the kind "places" takes from a table of `size`."""
        first, last = (place - 1 if place > 0 else size + place for place in self.numbers)
        return range(first, last + 1)


def read_sources(entrants: Sequence[str], earlier: Sequence[Stage]) -> list[Source]:
    return [_source(text, earlier) for text in entrants]


def _source(text: str, earlier: Sequence[Stage]) -> Source:
    stage_name, _, placing = (part.strip() for part in text.rpartition(":"))
    if placing == "everyone" and not earlier:
        return Source("everyone")
    if found := re.fullmatch(r"(winner|loser)(?:s| ([1-9]\d{0,3}))", placing):
        tie = (int(found[2]),) if found[2] else ()
        return Source(f"{found[1]}s", _stage(stage_name, earlier, Knockout, text), tie)
    index = _stage(stage_name, earlier, Table, text)
    table = earlier[index]
    assert isinstance(table, Table)
    in_groups = len(table.groups) > 1 and not table.is_split
    if in_groups and (found := re.fullmatch(r"best ([1-9]\d?) placed ([1-9]\d?)", placing)):
        return Source("best", index, (int(found[1]), int(found[2])))
    if not in_groups and re.fullmatch(r"[1-9]\d?( or [1-9]\d?)+", placing):
        return Source("either", index, tuple(map(int, placing.split(" or "))))
    if not (found := re.fullmatch(rf"{_PLACE}(?: to {_PLACE})? ?(.*)", placing)):
        raise TouchlineError(f'"{text}" is not a placing. Write one like 3, 7 to 12, 1A, winners or loser 2.')
    first, last = int(found[1]), int(found[2] or found[1])
    groups = _groups(found[3], table, text)
    if in_groups and not groups:
        raise TouchlineError(f'"{text}" needs a group, since {table.name} has {len(table.groups)}.')
    return (
        Source("pooled", index, (first,), groups) if len(groups) > 1 else Source("places", index, (first, last), groups)
    )


def _stage(name: str, earlier: Sequence[Stage], kind: type, text: str) -> int:
    """The earlier stage of this kind that has the name or, without a name, the latest."""
    candidates = [index for index, stage in enumerate(earlier) if isinstance(stage, kind)]
    what = "table" if kind is Table else "knockout round"
    if not candidates:
        raise TouchlineError(f'"{text}" needs a {what} before it.')
    return candidates[find(name, [earlier[index].name for index in candidates], f"earlier {what}") if name else -1]


def _groups(names: str, table: Table, text: str) -> tuple[int, ...]:
    known = {short_name(group.name): index for index, group in enumerate(table.groups)}
    wanted = [names] if short_name(names) in known else names.split("/") if names else []
    if unknown := [name for name in wanted if short_name(name) not in known]:
        raise TouchlineError(f'"{text}" names the group "{unknown[0]}", which {table.name} does not have.')
    return tuple(known[short_name(name)] for name in wanted)


def short_name(group: str) -> str:
    """What "Group A", "A" and "a" have in common."""
    return fold(group).removeprefix("group")
