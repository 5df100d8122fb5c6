"""A match's stage, group, matchday and leg, from the words that a file has for them."""

import re
from math import isnan, nan
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...basics.vocabulary import is_blank, known, mentions, says, words_of
from ..cells import arrays, tidy
from ..merge.teams import sides_of

FRIENDLY = "Friendly"
_LEG = re.compile(r"\(?\b(?:(1st|first)[ _]leg|leg[ _](1)|(2nd|second)[ _]leg|leg[ _](2))\b\)?", re.IGNORECASE)
_PARTS = re.compile(r", | [-–|] (?=\d+$)|(?<=\d) [-–|] ")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_ORDINAL_ROUND = re.compile(rf"^({'|'.join(_ORDINALS)}) round$", re.IGNORECASE | re.ASCII)
_FRACTION = re.compile(r"\b1/(2|4|8|16|32|64)\b")  # 1/8 is the round of 16


class Stage(NamedTuple):
    """The columns of `Matches.from_frame`, and two for `find_ties`."""

    stage: str = ""
    group: str = ""
    round: float = nan
    leg: float = nan
    knockout: bool = False
    numbered: str = ""  # "Round 2", which may be a league's or a cup's
    unknown: bool = False  # whether the vocabulary has no word of its name


def stage_of(stage: str, matchday: str, group: str) -> Stage:
    """From the cells of three columns, any of which may have it all: "Playoffs, Group A, Matchday 3"."""
    if matchday.isdecimal() and len(matchday) < 4 and not stage and not group:
        return Stage(round=int(matchday))
    text = ", ".join(tidy(cell[:100]) for cell in (stage, matchday) if not is_blank(cell))
    if is_blank(group) or mentions(group, "stages", "matchday", "knockout") or _group(group):
        text, group = ", ".join(filter(None, [text, "" if is_blank(group) else tidy(group)])), ""
    group = f"Group {group.upper()}" if 0 < len(group) <= 2 and group.isascii() else tidy(group[:100])
    found = _LEG.search(text)
    leg = nan if not found else 1 if found[1] or found[2] else 2
    names, number, numbered = [], nan, ""
    for part in filter(None, (part.strip(" ,-–") for part in _PARTS.split(_LEG.sub("", text)))):
        figures = _ORDINAL_ROUND.sub(lambda found: f"Round {_ORDINALS.index(found[1].lower()) + 1}", part)
        digits = re.findall(r"\d+", figures)
        words = words_of(re.sub(r"\d+(st|nd|rd|th|[aeªº°])?\b|\d+", " ", figures))
        if _group(part):
            group = _group(part)
        elif len(digits) == 1 and _only_count_rounds(words) and not says(part, "cup_tie"):
            number = int(digits[0]) if len(digits[0]) < 4 and isnan(number) else number
            numbered = part if mentions(part, "stages", "round") else numbered
        elif not says(part, "cup_tie") and "".join(words) in known("stages", "matchday"):
            continue
        else:
            names.append(part)
    name = ", ".join(dict.fromkeys(names))
    if mentions(name, "stages", "friendly"):
        return Stage(FRIENDLY, knockout=True)
    tie = bool(found or _FRACTION.search(name)) or mentions(name, "stages", "knockout") or names_a_cup(name)
    if tie and not group and not mentions(text, "stages", "matchday", "league"):
        return Stage(", ".join(filter(None, [name, numbered])), leg=leg, knockout=True)
    unknown = bool(name) and not mentions(text, "stages", "matchday", "league", "phase") and not tie and not group
    if unknown and not stage and (digits := re.findall(r"\d{1,3}", name)):  # a round, in words that are new to us
        return Stage(round=int(digits[0]), leg=leg)
    return Stage(name, group, number, leg, False, numbered, unknown)


def names_a_cup(stage: str) -> bool:
    return mentions(stage, "stages", "cup") or says(stage, "cup_tie")


def _only_count_rounds(words: list[str]) -> bool:
    joined = "".join(words)
    return not joined or joined in known("stages", "matchday") or joined in known("stages", "round")


def _group(text: str) -> str:
    """ "Group A" from "GROUP_A" or "Gruppe A", and otherwise nothing."""
    words = words_of(text)
    is_group = len(words) == 2 and words[0] in known("stages", "group") and len(words[1]) <= 2
    return f"Group {words[1].upper()}" if is_group else ""


def find_ties(rows: pd.DataFrame) -> None:
    """Mark the rounds that their names leave open, by who meets whom: in a knockout, no teams form a circle.

    A league's first round has no circle either. So a named stage must have no matchdays, or a pair that meets twice;
    and bare numbered rounds must be a cup's, or lead to a knockout round.
    """
    knockout, group, name, numbered = arrays(rows, "knockout", "group", "stage", "numbered")
    undecided = ~knockout & (group == "") & ((name != "") | (numbered != ""))
    if not undecided.any():
        return
    has_ties = rows["campaign"].isin(rows["campaign"][rows["knockout"]]) | rows["cup"]
    for (_, stage), part in rows[undecided].groupby(["campaign", "stage"]):
        pairs = np.unique(np.sort(sides_of(part).T), axis=0)
        if len(pairs) >= len(np.unique(pairs)):
            continue
        if stage:
            two_legged = len(part) == 2 * len(pairs)
            ties = mentions(stage, "stages", "knockout", "phase") and (two_legged or part["round"].isna().all())
        else:
            ties = has_ties[part.index].all()
        if ties:
            names = (stage + ", " + part["numbered"]).str.strip(", ")
            rows.loc[part.index, "stage"], rows.loc[part.index, "knockout"] = names, True
