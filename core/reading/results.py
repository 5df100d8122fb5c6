"""What a score cell, or a pair of goal cells, says about a match."""

import re
from enum import IntEnum
from math import isnan, nan

import numpy as np

from ..matches import MAX_GOALS
from ..types import Floats, Ints
from .cells import number, plain_digits
from .column import Column, joined
from .dates import is_date
from .vocabulary import is_blank, key, mentions, months, says, words_of

WALKOVER_GOALS = 3  # FIFA's score for a forfeit
_HIGH_SCORING = 10  # goals a side from which "20:15" may be a score

_BETWEEN = r"\s*(?:[^\w\s()\[\]]{1,2}|[xXa_vー対대]|vs\.?|to|zu|\s)\s*"
_SCORE = re.compile(rf"(?<!\d)(\d{{1,3}}){_BETWEEN}(\d{{1,3}})(?!\d)")
_ASIDE = re.compile(r"\(\d{1,2}\)|\[\w{1,6}\]|(?<=\d:\d\d):00$")  # one side's penalties, a footnote, Excel's seconds
_KICK_OFF = re.compile(r"(1\d|2[0-3])[:.h][0-5][05](:00)?( ?(h|uhr))?|\d\d?([:.]\d\d)? ?[ap]m", re.IGNORECASE)


class Kind(IntEnum):
    PLAYED = 0
    AWARDED = 1
    WALKOVER = 2  # with a winner and no score
    TO_PLAY = 3
    CALLED_OFF = 4
    NO_WINNER = 5  # a walkover that does not say whose
    KICK_OFF = 6  # a time, where the score will go
    UNREADABLE = 7
    ONE_SIDED = 8
    SHOOT_OUT = 9  # the score includes penalties, and the score before them is not given
    DATE = 10


Result = tuple[float, float, Kind]


def from_scores(cells: Column) -> tuple[Floats, Ints]:
    """The goals, (2, n), and the `Kind` of each cell of a score column."""
    home, away, kind, clock = cells.map(lambda text: (*score(text), bool(_KICK_OFF.fullmatch(text))))
    sure = (clock == 0) & (kind == Kind.PLAYED)
    if clock.any() and (not sure.any() or np.median(away[sure]) < _HIGH_SCORING):
        home[clock == 1], away[clock == 1], kind[clock == 1] = nan, nan, Kind.KICK_OFF
    return np.array([home, away]), kind.astype(int)


def from_goals(home: Column, away: Column) -> tuple[Floats, Ints]:
    """The same from two columns of goals."""
    goals = np.array([home.map(tally), away.map(tally)])
    kind = np.full(len(home), Kind.PLAYED, int)
    odd = np.isnan(goals).any(0)
    if odd.any():
        parsed = joined([home[odd], away[odd]], "\n").map(lambda both: _in_words(*both.split("\n", 1)))
        goals[:, odd], kind[odd] = parsed[:2], parsed[2]
    return goals, kind


def tally(text: str) -> float:
    """One side's goals, or NaN. "1 (4)" is one goal and four penalties."""
    goals = number(_ASIDE.sub("", plain_digits(text)).rstrip("*"))
    return goals if goals.is_integer() and 0 <= goals <= MAX_GOALS else nan


def score(text: str) -> Result:
    """Two numbers with any separator, perhaps with a note, or the words for a match without a score."""
    text = _ASIDE.sub("", plain_digits(text)[:100]).strip()
    if not re.search(r"\d", text):
        return _without_score(text)
    if _became_date(text):
        return nan, nan, Kind.DATE
    if not (found := _SCORE.search(text)):
        return _without_score(text)
    before, after = text[: found.start()], text[found.end() :]
    goals = [int(found[1]), int(found[2])]
    if re.search(r"\d|-$|.{12}", before) or re.match(r"[-/.,]\d", after) or max(goals) > MAX_GOALS:
        return nan, nan, Kind.UNREADABLE
    if key(before) in ("w", "l"):  # "L 2-1" is a defeat, whichever way round it is written
        goals.sort(reverse=key(before) == "w")
    note = f"{before} {after}"
    if mentions(note, "cells", "void"):
        return nan, nan, Kind.CALLED_OFF
    if goals[0] != goals[1] and says(re.split(r"[\d(]", after)[0] or after, "shoot_out"):
        drawn = [int(a) for a, b in _SCORE.findall(after) if a == b]
        return (drawn[0], drawn[0], Kind.PLAYED) if drawn else (nan, nan, Kind.SHOOT_OUT)
    if goals == [0, 0] and says(note, "postponed") and not says(note, "shoot_out"):
        return nan, nan, Kind.CALLED_OFF
    return goals[0], goals[1], Kind.AWARDED if mentions(note, "cells", "awarded") else Kind.PLAYED


def _became_date(text: str) -> bool:
    """Such as "04-Jan" for 4-1, "Jan-00" for 1-0, a whole date, or its serial number."""
    if found := re.fullmatch(r"[\d\W]*([^\W\d]{3,})[\d\W]*", text):
        return key(found[1]) in months() and not _SCORE.search(text)
    return bool(re.match(r"\d+([-/.])\d+\1\d\d|\d{5}$|\d+[月월年년]", text)) and is_date(text)


def is_score(text: str) -> bool:
    return score(text)[2] <= Kind.AWARDED


def _without_score(text: str) -> Result:
    if is_blank(text) or says(text, "to_play"):
        return nan, nan, Kind.TO_PLAY
    if says(text, "home_walkover"):
        return WALKOVER_GOALS, 0, Kind.WALKOVER
    if says(text, "away_walkover"):
        return 0, WALKOVER_GOALS, Kind.WALKOVER
    if mentions(text, "cells", "awarded"):
        return nan, nan, Kind.NO_WINNER
    if mentions(text, "cells", "postponed", "void"):
        return nan, nan, Kind.CALLED_OFF
    return nan, nan, Kind.UNREADABLE


def _in_words(home: str, away: str) -> Result:
    """Two goal cells of which at least one is not a number of goals."""
    filled = [text for text in (home, away) if not is_blank(text)]
    if not re.search(r"\d", home + away):
        both = _without_score(" ".join(filled))
        return _without_score(filled[0]) if both[2] == Kind.UNREADABLE and key(home) == key(away) else both
    if len(filled) == 1 and not isnan(tally(filled[0])):
        return nan, nan, Kind.ONE_SIDED
    goals = [tally(re.sub(r"[^\d.,-]", "", text)) for text in (home, away)]
    if mentions(f"{home} {away}", "cells", "awarded") and not isnan(sum(goals)):
        return goals[0], goals[1], Kind.AWARDED
    return nan, nan, Kind.UNREADABLE


def with_remarks(goals: Floats, kind: Ints, remarks: Column, binding: bool) -> Ints:
    """The kinds once a status or notes column has had its say.

    "Postponed" beside a real score means that the match was played later. Only a status, which is `binding`, can say
    that such a score is not final yet.
    """
    said, void = remarks.map(_remark, int)
    unplayed = np.isin(said, (Kind.TO_PLAY, Kind.CALLED_OFF)) & (
        (binding & (said == Kind.TO_PLAY)) | (void == 1) | ~(goals.sum(0) > 0)
    )
    kind = np.where(unplayed & np.isin(kind, (Kind.PLAYED, Kind.TO_PLAY, Kind.ONE_SIDED)), said, kind)
    awarded = np.isin(said, (Kind.WALKOVER, Kind.NO_WINNER))
    if (named := (said == Kind.WALKOVER) & (kind == Kind.TO_PLAY)).any():
        goals[:, named] = remarks[named].map(lambda text: _without_score(text)[:2])
    return np.select([awarded & (kind == Kind.PLAYED), awarded & (kind == Kind.TO_PLAY)], [Kind.AWARDED, said], kind)


def _remark(text: str) -> tuple[Kind, bool]:
    """What a remark opens with, so that "penalty awarded" and "replay of the abandoned match" say nothing."""
    words = [word for word in words_of(text) if word not in ("match", "game")]
    if says(text, "home_walkover", "away_walkover") and "win" not in words:
        return Kind.WALKOVER, False
    for opening in ("".join(words), *(word for word in words[:1] if len(word) > len("post"))):
        if says(opening, "awarded") or "walkover" in words or "forfeit" in words:
            return Kind.NO_WINNER, False
        if says(opening, "postponed", "void") and opening != "p":  # alone, P may stand for "played"
            return Kind.CALLED_OFF, says(opening, "void") and "awarded" not in words
    return Kind.TO_PLAY if says(text, "to_play") and len(text) > 1 else Kind.PLAYED, False
