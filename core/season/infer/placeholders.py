"""The bracket that a fixture list gives before its teams are known: "Winner Group A" v "2B", then "W49" v "W50"."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..rules.sources import short_name
from ..rules.stages import Group, Knockout
from .named_rounds import NamedRound

_PLACE_WORDS = {"winner": "1", "runner": "2", "second": "2", "third": "3"}


def with_bracket(
    stages: list[Knockout], rounds: Sequence[NamedRound], groups: Sequence[Group], smallest_group: int
) -> list[Knockout]:
    """The stages with fixed ties in place of draws, for as many rounds as their placeholders can all be read."""
    stages = stages.copy()
    main = [index for index, stage in enumerate(stages) if not stage.is_for_losers]
    for number, (index, listed) in enumerate(zip(main, rounds, strict=False)):
        if number == 0:
            entrants = _placings(listed.slots, groups, smallest_group)
        else:
            entrants = _winners(listed.slots, stages[main[number - 1]])
        if not entrants:
            break
        stages[index] = replace(stages[index], entrants=entrants, pairing="bracket")
    return stages


def _placings(slots: Sequence[str], groups: Sequence[Group], smallest_group: int) -> tuple[str, ...]:
    """Each slot as a place in a group or in one of several, or nothing unless they make a whole round."""
    known = {short_name(group.name) for group in groups}
    placings = [_placing(slot) for slot in slots]
    are_known = all(0 < place <= smallest_group and {*letters} <= known and letters for place, letters in placings)
    fixed = [placing for placing in placings if len(placing[1]) == 1]
    pooled = [place for place, letters in placings if len(letters) > 1]
    pooled_fit = len(set(pooled)) <= 1 and len(pooled) <= len(groups) and not set(pooled) & {one for one, _ in fixed}
    if not (are_known and pooled_fit and len(set(fixed)) == len(fixed) and len(slots).bit_count() == 1):
        return ()
    return tuple(f"{place}{'/'.join(letters).upper()}" for place, letters in placings)


def _placing(slot: str) -> tuple[int, tuple[str, ...]]:
    """The place and the groups' letters, from "1A", "A1", "3A/B/C", "3ABC" or "Runner-up Group B"."""
    text = slot.lower()
    for word, place in _PLACE_WORDS.items():
        text = text.replace(word, place)
    number = re.search(r"\d", text)
    named = re.search(r"\bgroups? ([a-z](?:/[a-z])*)\b", text) or re.fullmatch(r"\d?([a-z/]+)\d?", text)
    return (int(number[0]), tuple(named[1].replace("/", ""))) if number and named else (0, ())


def _winners(slots: Sequence[str], before: Knockout) -> tuple[str, ...]:
    """Each slot as the winner of a tie of the round before. Its ties are numbered in the order of the file."""
    found = [re.fullmatch(r"(?i)w\D*(\d+)", slot) for slot in slots]
    numbers = [int(one[1]) for one in found if one]
    if len(set(numbers)) != len(slots) or 2 * len(slots) != len(before.entrants):
        return ()
    return tuple(f"{before.name}: winner {sorted(numbers).index(number) + 1}" for number in numbers)
