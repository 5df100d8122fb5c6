"""What the cells of one row say about how a match ended."""

import re
from enum import IntEnum
from math import isnan, nan
from typing import NamedTuple

from ..matches import MAX_GOALS
from .cells import number, plain_digits
from .dates import is_date
from .vocabulary import is_blank, key, known, mentions, months, says, spaced, words_of

WALKOVER_GOALS = 3  # FIFA's score for a forfeit
KICK_OFF = re.compile(r"(1\d|2[0-3])[:.h][0-5][05](:00)?( ?(h|uhr))?|\d\d?([:.]\d\d)? ?[ap]m", re.IGNORECASE)

_BETWEEN = r"\s*(?:[^\w\s()\[\]]{1,2}|[^\x00-\x7f\d]|[xXa_v]|vs\.?|to|zu|\s)\s*"
_SCORE = re.compile(rf"(?<!\d)(\d{{1,3}}){_BETWEEN}(\d{{1,3}})(?!\d)")
_PENALTIES = re.compile(r"\((\d{1,2})\)")  # of one side, as in "1 (4)"
_ASIDE = re.compile(r"\(\d{1,2}\)|\[\w{1,2}\]|(?<=\d:\d\d):00$")  # those, a footnote, and Excel's seconds
_NO_SCORE = re.compile(r"-1(\.0)?\s*[-:,\s]\s*-1(\.0)?")
_REMARKS = ("double_forfeit", "expunged", "awarded", "void", "postponed", "to_play", "extra_time", "played")

Score = tuple[int, int]


class Kind(IntEnum):
    PLAYED = 0
    AWARDED = 1
    WALKOVER = 2  # with a winner and no score
    DOUBLE_FORFEIT = 3
    TO_PLAY = 4
    UNFINISHED = 5  # with goals that its status says are not final
    CALLED_OFF = 6
    NO_WINNER = 7  # a walkover that does not say whose
    KICK_OFF = 8  # a time, where the score will go
    UNREADABLE = 9
    ONE_SIDED = 10
    SHOOT_OUT = 11  # the score includes penalties, and the score before them is not given
    DATE = 12


class Result(NamedTuple):
    """After `kind`, the columns of `Matches.from_frame`."""

    kind: Kind
    home_goals: float = nan
    away_goals: float = nan
    home_goals_aet: float = nan
    away_goals_aet: float = nan
    shoot_out: float = nan
    extra_time: bool = False
    expunged: bool = False


def tally(text: str) -> float:
    """One side's goals, or NaN. "1 (4)" is one goal and four penalties."""
    goals = number(_ASIDE.sub("", plain_digits(text)).rstrip("* "))
    return goals if goals.is_integer() and 0 <= goals <= MAX_GOALS else nan


def is_score(text: str) -> bool:
    return from_score(text).kind <= Kind.AWARDED


def from_score(cell: str) -> Result:
    """Two numbers with any mark between them, perhaps with notes and other periods' scores, or words for no score."""
    cell = plain_digits(cell[:100])
    text = _ASIDE.sub("", cell).strip()
    if _NO_SCORE.fullmatch(text):
        return Result(Kind.TO_PLAY)
    if _became_date(text):
        return Result(Kind.DATE)
    if not (found := _SCORE.search(text)):
        return _without_score(text)
    before, after = text[: found.start()], text[found.end() :]
    home, away = int(found[1]), int(found[2])
    in_a_date = re.match(r"[-/.,]\d", after) or (after.startswith(". ") and "." in found[0])  # "03.12. 16:00"
    if re.search(r"\d|-$|.{12}", before) or in_a_date or max(home, away) > MAX_GOALS:
        return Result(Kind.UNREADABLE)
    if key(before) in ("w", "l"):  # "L 2-1" is a defeat, whichever way round it is written
        home, away = sorted((home, away), reverse=key(before) == "w")
    result = Result(Kind.PLAYED, home, away, shoot_out=_winner([*map(int, _PENALTIES.findall(cell))]))
    return _with_note(result, before, after) if before or after else result


def _with_note(result: Result, before: str, after: str) -> Result:
    """Such as "1-1 (4-3 pens)", "4-3 pen. 2-2 a.e.t. (1-1, 0-0)", "2-1 OT" or "3-0 w/o"."""
    first = (int(result.home_goals), int(result.away_goals))
    others = [(int(home), int(away)) for home, away in _SCORE.findall(after)]
    note = f"{before} {_SCORE.sub(' ', after)}"
    if mentions(note, "cells", "void") or (first == (0, 0) and says(note, "postponed") and not says(note, "shoot_out")):
        return Result(Kind.CALLED_OFF)
    if first[0] != first[1] and says(re.split(r"[\d(]", after)[0] or after, "shoot_out"):
        if not others:
            return Result(Kind.SHOOT_OUT)
        others.sort(key=sum, reverse=True)
        result = Result(Kind.PLAYED, *others.pop(0), shoot_out=_winner(first))
    elif others and mentions(note, "cells", "shoot_out"):
        result = result._replace(shoot_out=_winner(others.pop(others.index(max(others, key=sum)))))
    elif says(note, "shoot_out_goal"):  # ice hockey's custom: the winner is given a goal
        result = result._replace(shoot_out=_winner(first))
    if mentions(note, "cells", "extra_time"):
        last = (int(result.home_goals), int(result.away_goals))
        normal = max(others, key=sum, default=last)
        believable = normal[0] == normal[1] or len(others) > 1 or not isnan(result.shoot_out)  # else it is half time
        result = _after_extra_time(result, normal if believable and sum(normal) <= sum(last) else last, last)
    if mentions(note, "cells", "double_forfeit", "expunged", "awarded"):
        return with_remark(result, note, binding=True)
    return result


def _after_extra_time(result: Result, normal: Score, last: Score) -> Result:
    return Result(result.kind, *normal, *last, result.shoot_out, extra_time=True)


def _winner(penalties: Score | list[int]) -> float:
    return float(penalties[1] > penalties[0]) if len(set(penalties)) == len(penalties) == 2 else nan


def _became_date(text: str) -> bool:
    """Such as "04-Jan" for 4-1, "Jan-00" for 1-0, a whole date, or its serial number."""
    if found := re.fullmatch(r"(?=.*\d)[\d\W]*([^\W\d]{3,})[\d\W]*", text):
        return key(found[1]) in months() and not _SCORE.search(text)
    return bool(re.match(r"\d+([-/.])\d+\1\d\d|\d{5}$|\d+[月월年년]", text)) and is_date(text)


def _without_score(text: str) -> Result:
    if is_blank(text) or says(text, "to_play"):
        return Result(Kind.TO_PLAY)
    if says(text, "home_walkover"):
        return Result(Kind.WALKOVER, WALKOVER_GOALS, 0)
    if says(text, "away_walkover"):
        return Result(Kind.WALKOVER, 0, WALKOVER_GOALS)
    if mentions(text, "cells", "double_forfeit", "expunged", "awarded"):
        return with_remark(Result(Kind.TO_PLAY), text, binding=True)
    return Result(Kind.CALLED_OFF if mentions(text, "cells", "postponed", "void") else Kind.UNREADABLE)


def from_goals(home: str, away: str) -> Result:
    """The same from two cells, each with one side's goals."""
    goals = tally(home), tally(away)
    if not isnan(sum(goals)):
        return Result(Kind.PLAYED, *goals, shoot_out=_winner([*map(int, _PENALTIES.findall(home + away))]))
    filled = [text for text in (home, away) if not is_blank(text)]
    if _NO_SCORE.fullmatch(f"{home} {away}"):
        return Result(Kind.TO_PLAY)
    if not re.search(r"\d", home + away):
        both = _without_score(" ".join(filled))
        return _without_score(filled[0]) if both.kind == Kind.UNREADABLE and key(home) == key(away) else both
    if len(filled) == 1 and not isnan(tally(filled[0])):
        return Result(Kind.ONE_SIDED)
    goals = tally(re.sub(r"[^\d.,-]", "", home)), tally(re.sub(r"[^\d.,-]", "", away))
    if mentions(f"{home} {away}", "cells", "awarded") and not isnan(sum(goals)):
        return Result(Kind.AWARDED, *goals)
    return Result(Kind.UNREADABLE)


def with_periods(result: Result, normal_time: str, extra_time: str, penalties: str) -> Result:
    """The result once other columns have given those scores. Services differ in which of them the main score sums."""
    if result.kind != Kind.PLAYED or not (normal_time or extra_time or penalties):
        return result
    normal, extra, kicks = map(_period, (normal_time, extra_time, penalties))
    main = (int(result.home_goals), int(result.away_goals))
    kicks = kicks if kicks and sum(kicks) > 1 and max(kicks) > 1 else None  # a 1-0 counts penalties in the match
    if kicks:
        result = result._replace(shoot_out=_winner(kicks))
        main = _level_without(main, kicks) or main
    if normal and normal != main:
        return _after_extra_time(result, normal, main)
    if not extra or not (any(extra) or kicks):
        return result._replace(home_goals=main[0], away_goals=main[1])
    if extra[0] >= main[0] and extra[1] >= main[1]:
        return _after_extra_time(result, main, extra)
    if not normal and (before := _level_without(main, extra)):
        return _after_extra_time(result, before, main)
    return _after_extra_time(result, main, (main[0] + extra[0], main[1] + extra[1]))


def _period(text: str) -> Score | None:
    result = from_score(text)
    return (int(result.home_goals), int(result.away_goals)) if result.kind == Kind.PLAYED else None


def _level_without(total: Score, part: Score) -> Score | None:
    """The draw that is left when a part is taken from a score, if one is."""
    home, away = total[0] - part[0], total[1] - part[1]
    return (home, away) if home == away >= 0 else None


def meaning_of(remark: str, binding: bool) -> str:
    """The vocabulary's list that a remark is from, or "" if it is from none.

    A status is `binding`, and may have the word anywhere. A note must open with it, so that "penalty awarded" and
    "replay of the abandoned match" say nothing.
    """
    words = [word for word in words_of(spaced(remark)) if word not in known("cells", "status_fillers")]
    whole = "".join(words)
    if not whole or whole == "p":  # alone, P may stand for "played" or for "postponed"
        return ""
    if says(whole, "home_walkover", "away_walkover") and "win" not in words:
        return "walkover"
    if mentions(remark, "cells", "double_forfeit"):
        return "double_forfeit"
    if {"walkover", "forfeit"} & set(words) or (says(words[0], "void") and "awarded" in words):
        return "awarded"
    telling = " ".join(word for word in words if len(word) > 2 or not word.isascii())
    opening = words[0] if len(words[0]) > len("post") else ""
    for found in (lambda name: says(whole, name), lambda name: binding and mentions(telling, "cells", name)):
        if name := next(filter(found, _REMARKS), ""):
            return name
    if re.fullmatch(r"\d+(\+\d+)?['’′]", remark):  # the minute of a match in progress
        return "to_play"
    return next((name for name in ("expunged", "awarded", "void", "postponed") if says(opening, name)), "")


def with_remark(result: Result, remark: str, binding: bool) -> Result:
    """The result once a status or a note has had its say.

    "Postponed" beside a real score means that the match was played later. Only a status can say that such a score is
    not final yet.
    """
    if not remark or result.kind not in (Kind.PLAYED, Kind.TO_PLAY, Kind.ONE_SIDED):
        return result
    said, played = meaning_of(remark, binding), result.kind == Kind.PLAYED
    has_goals = result.home_goals + result.away_goals > 0
    if said == "double_forfeit":
        return Result(Kind.DOUBLE_FORFEIT, 0, 0)
    if said == "expunged":
        return result._replace(expunged=True)
    if said in ("awarded", "walkover") and played:
        return result._replace(kind=Kind.AWARDED)
    if said in ("awarded", "walkover") and result.kind == Kind.TO_PLAY:
        return _without_score(remark) if says(remark, "home_walkover", "away_walkover") else Result(Kind.NO_WINNER)
    if said == "void" or (said == "postponed" and not has_goals):
        return Result(Kind.CALLED_OFF)
    if said == "to_play" and (binding or not has_goals):
        return Result(Kind.UNFINISHED if has_goals else Kind.TO_PLAY)
    if said == "extra_time" and played and not result.extra_time:
        return result._replace(home_goals_aet=result.home_goals, away_goals_aet=result.away_goals, extra_time=True)
    return result
