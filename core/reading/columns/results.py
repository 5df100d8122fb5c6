"""What the cells of one row say about how a match ended."""

import re
from math import isnan, nan
from typing import NamedTuple

from ...basics.vocabulary import is_blank, key, known, mentions, months, says, spaced, words_of
from ...matches import MAX_GOALS
from ..cells import number, plain_digits
from ..dates import is_date

WALKOVER_GOALS = 3  # FIFA's score for a forfeit
KICK_OFF = re.compile(r"(1\d|2[0-3])[:.h][0-5][05](:00)?( ?(h|uhr))?|\d\d?([:.]\d\d)? ?[ap]m", re.IGNORECASE)

_BETWEEN = r"\s*(?:[^\w\s()\[\]]{1,2}|[^\x00-\x7f\d]|[xXa_v]|vs\.?|to|zu|\s)\s*"
_SCORE = re.compile(rf"(?<!\d)(\d{{1,3}}){_BETWEEN}(\d{{1,3}})(?!\d)")
_PENALTIES = re.compile(r"\((\d{1,2})\)")  # of one side, as in "1 (4)"
_ASIDE = re.compile(r"\(\d{1,2}\)|\[\w{1,2}\]|(?<=\d:\d\d):00$")  # those, a footnote, and Excel's seconds
_NO_SCORE = re.compile(r"-1(\.0)?\s*[-:,\s]\s*-1(\.0)?")
_REMARKS = ("double_forfeit", "expunged", "awarded", "void", "postponed", "to_play", "extra_time", "played")

Score = tuple[int, int]


class Result(NamedTuple):
    """Columns of `Matches.from_frame`, and what the user is to be told. Without goals, a match is still to play."""

    home_goals: float = nan
    away_goals: float = nan
    home_goals_aet: float = nan
    away_goals_aet: float = nan
    shoot_out: float = nan
    extra_time: bool = False
    expunged: bool = False
    awarded: bool = False
    double_forfeit: bool = False
    called_off: bool = False
    note: str = ""
    fault: str = ""  # why the row cannot be read, with {} for its score

    @property
    def played(self) -> bool:
        return not (isnan(self.home_goals) or self.awarded)


_AWARDED = "an awarded result, which counts in the table and not in the forecasts"
_WALKOVER = f"a walkover, which counts as {WALKOVER_GOALS}-0 in the table and not in the forecasts"
_NO_WINNER = 'a walkover that names no winner, so it counts as unplayed. Write it like "3-0 w/o" to count it'
_DOUBLE_FORFEIT = "a double forfeit, which is a defeat for both teams"
_CALLED_OFF = Result(called_off=True, note="postponed, cancelled or abandoned, so still to play")
_ONE_SIDED = Result(fault="only one side has a score")
UNREADABLE = Result(fault=f"the score {{}} cannot be read: goals are whole numbers from 0 to {MAX_GOALS}")
BECAME_DATE = Result(fault="the score {} has become a date")


def tally(text: str) -> float:
    """One side's goals, or NaN. "1 (4)" is one goal and four penalties."""
    goals = number(_ASIDE.sub("", plain_digits(text)).rstrip("* "))
    return goals if goals.is_integer() and 0 <= goals <= MAX_GOALS else nan


def is_score(text: str) -> bool:
    result = from_score(text)
    return not isnan(result.home_goals) and result.note in ("", _AWARDED)


def from_score(cell: str) -> Result:
    """Two numbers with any mark between them, perhaps with notes and other periods' scores, or words for no score."""
    cell = plain_digits(cell[:100])
    text = _ASIDE.sub("", cell).strip()
    if _NO_SCORE.fullmatch(text):
        return Result()
    if _became_date(text):
        return BECAME_DATE
    if not (found := _SCORE.search(text)):
        return _without_score(text)
    before, after = text[: found.start()], text[found.end() :]
    home, away = int(found[1]), int(found[2])
    in_a_date = re.match(r"[-/.,]\d", after) or (after.startswith(". ") and "." in found[0])  # "03.12. 16:00"
    if re.search(r"\d|-$|.{12}", before) or in_a_date or max(home, away) > MAX_GOALS:
        return UNREADABLE
    if key(before) in ("w", "l"):  # "L 2-1" is a defeat, whichever way round it is written
        home, away = sorted((home, away), reverse=key(before) == "w")
    result = Result(home, away, shoot_out=_winner([*map(int, _PENALTIES.findall(cell))]))
    return _with_note(result, before, after) if before or after else result


def _with_note(result: Result, before: str, after: str) -> Result:
    """Such as "1-1 (4-3 pens)", "4-3 pen. 2-2 a.e.t. (1-1, 0-0)", "2-1 OT" or "3-0 w/o"."""
    first = (int(result.home_goals), int(result.away_goals))
    others = [(int(home), int(away)) for home, away in _SCORE.findall(after)]
    note = f"{before} {_SCORE.sub(' ', after)}"
    if mentions(note, "cells", "void") or (first == (0, 0) and says(note, "postponed") and not says(note, "shoot_out")):
        return _CALLED_OFF
    if first[0] != first[1] and says(re.split(r"[\d(]", after)[0] or after, "shoot_out"):
        if not others:
            return Result(fault="the score {} includes a shoot-out, and the score before it is missing")
        others.sort(key=sum, reverse=True)
        result = Result(*others.pop(0), shoot_out=_winner(first))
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
    return Result(*normal, *last, result.shoot_out, extra_time=True)


def _winner(penalties: Score | list[int]) -> float:
    return float(penalties[1] > penalties[0]) if len(set(penalties)) == len(penalties) == 2 else nan


def _became_date(text: str) -> bool:
    """Such as "04-Jan" for 4-1, "Jan-00" for 1-0, a whole date, or its serial number."""
    if found := re.fullmatch(r"(?=.*\d)[\d\W]*([^\W\d]{3,})[\d\W]*", text):
        return key(found[1]) in months() and not _SCORE.search(text)
    return bool(re.match(r"\d+([-/.])\d+\1\d\d|\d{5}$|\d+[月월年년]", text)) and is_date(text)


def _without_score(text: str) -> Result:
    if is_blank(text) or says(text, "to_play"):
        return Result()
    if says(text, "home_walkover"):
        return Result(WALKOVER_GOALS, 0, awarded=True, note=_WALKOVER)
    if says(text, "away_walkover"):
        return Result(0, WALKOVER_GOALS, awarded=True, note=_WALKOVER)
    if mentions(text, "cells", "double_forfeit", "expunged", "awarded"):
        return with_remark(Result(), text, binding=True)
    return _CALLED_OFF if mentions(text, "cells", "postponed", "void") else UNREADABLE


def from_goals(home: str, away: str) -> Result:
    """The same from two cells, each with one side's goals."""
    goals = tally(home), tally(away)
    if not isnan(sum(goals)):
        return Result(*goals, shoot_out=_winner([*map(int, _PENALTIES.findall(home + away))]))
    filled = [text for text in (home, away) if not is_blank(text)]
    if _NO_SCORE.fullmatch(f"{home} {away}"):
        return Result()
    if not re.search(r"\d", home + away):
        both = _without_score(" ".join(filled))
        return _without_score(filled[0]) if both.fault and key(home) == key(away) else both
    if len(filled) == 1 and not isnan(tally(filled[0])):
        return _ONE_SIDED
    goals = tally(re.sub(r"[^\d.,-]", "", home)), tally(re.sub(r"[^\d.,-]", "", away))
    if mentions(f"{home} {away}", "cells", "awarded") and not isnan(sum(goals)):
        return Result(*goals, awarded=True, note=_AWARDED)
    return UNREADABLE


def with_periods(result: Result, normal_time: str, extra_time: str, penalties: str) -> Result:
    """The result once other columns have given those scores. Services differ in which of them the main score sums."""
    if not result.played or not (normal_time or extra_time or penalties):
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
    return (int(result.home_goals), int(result.away_goals)) if result.played else None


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
        return "awarded"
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
    if result.note or result.fault not in ("", _ONE_SIDED.fault):
        return result
    said, played = meaning_of(remark, binding), result.played
    has_goals = result.home_goals + result.away_goals > 0
    if said == "double_forfeit":
        return Result(0, 0, awarded=True, double_forfeit=True, note=_DOUBLE_FORFEIT)
    if said == "expunged":
        return result._replace(expunged=True)
    if said == "awarded" and played:
        return result._replace(awarded=True, note=_AWARDED)
    if said == "awarded" and not result.fault:
        return _without_score(remark) if says(remark, "home_walkover", "away_walkover") else Result(note=_NO_WINNER)
    if said == "void" or (said == "postponed" and not has_goals):
        return _CALLED_OFF
    if said == "to_play" and (binding or not has_goals):
        return Result(note="marked as unfinished, so its score is not counted" if has_goals else "")
    if said == "extra_time" and played and not result.extra_time:
        return result._replace(home_goals_aet=result.home_goals, away_goals_aet=result.away_goals, extra_time=True)
    return result
