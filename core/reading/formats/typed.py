"""Matches written as lines: "7 Sep Rovers 2-1 Town", and openfootball's Football.TXT."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ...basics.vocabulary import key, mentions, months, says
from ..cells import tidy
from ..dates import is_date

FIXTURE = re.compile(r"\S\s+(?:vs?\.?|[-–—x]|\d+\s?[-–—:x]\s?\d+)\s+\S|\D \d+,? \D{1,60} \d+$", re.IGNORECASE)
_LONGEST = 300  # characters

_DATES = (
    r"\d{1,4}[-/.]\d\d?[-/.]\d{0,4}|\d\d?/\d\d?",  # "18.01" is a time
    r"\d\d?(?:st|nd|rd|th|\.)?[ -](?P<month>[^\W\d]{3,9})\.?(?:,? \d{4}|-\d{2,4})?",
    r"(?P<first>[^\W\d]{3,9})\.?[ /]\d\d?(?:st|nd|rd|th)?(?:,? \d{4})?",
)
_DATE = re.compile(rf"\[?((?:[^\W\d]{{2,9}}[.,]? )??(?:{'|'.join(_DATES)}))\]?(?:[ ,:-]+|$)")
_WEEKDAY = re.compile(r"^\[?((?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]*day)?)[.,]? ", re.IGNORECASE)
_TIME = re.compile(r"(\d\d?[:.h]\d\d(?: ?[ap]m)?(?: (?:UTC|GMT|BST|CES?T)\S*| \([^()]*UTC[^()]*\))*)[ ,-]+")
_NUMBERING = re.compile(r"^(?:\(\d+\)|[-*•]) ")
_LINE_NUMBER = re.compile(r"\d{1,3}[.):] ?(?=[^\W\d])|\d{1,3}[.):] ")
_MESSAGE = re.compile(  # of a chat, as "[05/09/2026, 16:02:11] Sam: ..." or "05/09/2026, 16:02 - Sam: ..."
    r"\[?(?P<day>\d{1,4}[-/.]\d\d?[-/.]\d{1,4}),? \d\d?[:.]\d\d(?:[:.]\d\d)?(?: ?[ap]m)?(?:\]| [-–]) [^:]{1,60}: ",
    re.IGNORECASE,
)
_SCORERS = re.compile(r" ?[(\[][^()\[\]]*\d['’′][^()\[\]]*[)\]]")
_CRAMPED_SCORE = re.compile(r"(?<=[^\W\d]) ?(\d\d?[-–]\d\d?) ?(?=[^\W\d])")  # "Rovers 3-0Town"
_NOT_A_MATCH = re.compile(r"^[=#»▪:]|\||\d'")  # titles, comments, rounds, lists of a group's teams, and scorers
_REMARK = re.compile(r",? (\[[^\[\]]*\]|\([^()]*\)|[\w./]+)$")

_PAIR = r"\d{1,3} ?[-–—:x] ?\d{1,3}"
_DECIDED = r"(?i:pens?|a\.?e\.?t|n\. ?[ve]|i\. ?e|ot|so)\b\.?"
_SCORE = rf"{_PAIR}(?:,? ?\([^()]*\)|,? {_DECIDED}|,? {_PAIR} {_DECIDED}|(?<=[.a-z]),? {_PAIR})*"
_SCORE += r"|[PAV] ?[-–] ?[PAV]|[HA] ?- ?W|[Ww]/[Oo]"
_VERSUS = r"vs?\.?|VS?|[-–—x]"
_FORMS = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<home>.+?) (?:{_VERSUS}) (?P<away>.*?[^\W\d].*?)[:,]? (?P<score>{_SCORE})",
        rf"(?P<home>.+?) (?P<score>{_SCORE}) (?P<away>.+)",
        r"(?P<home>.+?) (?P<score>1?\d)(?: vs?| [-–]) (?P<away>\D.*) (?P<conceded>1?\d)",
        r"(?P<home>.+?) (?P<score>\d\d?),? (?!vs?\.? |[-–—x] )(?P<away>\D.*) (?P<conceded>\d\d?)",
        rf"(?P<home>.+?) (?:{_VERSUS}) (?P<away>.+)",
    )
]


class TypedLine(NamedTuple):
    """The parts of a line, each named after its role. A line that is no match has no teams."""

    date: str = ""
    time: str = ""
    home: str = ""
    away: str = ""
    score: str = ""
    venue: str = ""


def is_typed(sample: Sequence[str], width: int) -> bool:
    """Whether lines are typed matches and not a table, though spaces line them up or a comma cuts them in `width`."""
    if any(line.startswith(("= ", "»", "▪")) for line in sample):
        return True
    if sum(map(is_message, sample)) > 0.5 * len(sample):
        return True
    headed = any(len(re.findall(r"\S  ", line)) > 1 and not re.search(r"\d| vs? ", line) for line in sample[:2])
    tabular = width not in (1, 2) or any(re.search(r',\S|^"', line) for line in sample)
    return not headed and not tabular and sum(bool(FIXTURE.search(line)) for line in sample) > 0.3 * len(sample)


def is_message(line: str) -> bool:
    """Whether a line is from a chat, where most may be talk and not results."""
    return bool(_MESSAGE.match(tidy(line[:_LONGEST])))


def without_sender(line: str) -> str:
    """What a chat's message says. Any other line stays as it is."""
    message = _MESSAGE.match(line)
    return line[message.end() :] if message else line


def read_lines(texts: Sequence[str]) -> dict[str, TypedLine]:
    """What each text says. "Mainz 5 v Schalke 4" reads two ways, so names that other lines bear out are preferred."""
    bare = _without_line_numbers([tidy(text[:_LONGEST]) for text in texts])
    readings = {text: _readings(line) for text, line in zip(texts, bare, strict=True)}
    sure = Counter(name for first, *others in readings.values() if not others for name in (first.home, first.away))
    lines = {
        text: max(options, key=lambda line: bool(sure[line.home]) + bool(sure[line.away]))
        for text, options in readings.items()
    }
    uses = Counter(name for line in lines.values() if line.home for name in (line.home, line.away))
    strangers = [text for text, line in lines.items() if uses[line.home] == uses[line.away] == 1 and not line.score]
    if len(strangers) * 4 < uses.total():  # "Sunday League - Division 1" is a title, unless most lines are like it
        lines |= {text: TypedLine() for text in strangers if not re.search(r" vs?\.? ", text, re.IGNORECASE)}
    if 2 * sum(count for name, count in uses.items() if name.islower()) < uses.total():
        prose = [text for text, line in lines.items() if uses[line.home] == uses[line.away] == 1 and _is_prose(line)]
        lines |= dict.fromkeys(prose, TypedLine())
    teams = re.compile(
        "|".join(rf"\b{re.escape(name)}\b" for name in sorted(uses, key=len, reverse=True) if uses[name] > 1)
    )
    for text, line in lines.items():  # "Rovers beat Town 2-1" must not pass for a note
        if teams.pattern and not line.home and re.search(_PAIR, text) and not _NOT_A_MATCH.search(text):
            named = teams.findall(text[:_LONGEST])
            lines[text] = TypedLine(home=named[0], away=named[1], score=text) if len(named) == 2 else line
    return lines


def _is_prose(line: TypedLine) -> bool:
    """Such as "Kick-off is at 10:30 sharp", whose visitor would be "sharp"."""
    return line.away.islower() and any(word.islower() for word in line.home.split())


def _without_line_numbers(lines: list[str]) -> list[str]:
    """The lines without "1." and "2.", if most matches have such numbers. "1. FC Köln" and "7. Sep" keep theirs."""
    matches = [line for line in lines if FIXTURE.search(line)]
    numbers = {line: found[0] for line in lines if (found := _LINE_NUMBER.match(line)) and not _leading_date(line)[0]}
    of_matches = [numbers[line] for line in matches if line in numbers]
    if len(set(of_matches)) < 2 or 2 * len(of_matches) <= len(matches):
        return lines
    return [line.removeprefix(numbers.get(line, "")) for line in lines]


def _readings(text: str) -> list[TypedLine]:
    """The ways in which a line may be read, the likeliest first."""
    rest = _NUMBERING.sub("", without_sender(text)).partition(" # ")[0]
    rest = _SCORERS.sub("", rest)
    if not FIXTURE.search(rest):
        rest = _CRAMPED_SCORE.sub(r" \1 ", rest)
    if _NOT_A_MATCH.search(rest):
        return [TypedLine()]
    day, rest = _leading_date(rest)
    if not day and (message := _MESSAGE.match(text)):
        day = message["day"]
    time = _TIME.match(rest)
    rest, _, venue = rest[time.end() if time else 0 :].partition(" @ ")
    rest, remark = _trailing_remark(rest)
    lines = []
    for found in filter(None, (form.fullmatch(rest) for form in _FORMS)):
        parts = found.groupdict()
        score = "-".join(filter(None, [parts.get("score"), parts.get("conceded")]))
        home, away = parts["home"].strip(" ,"), parts["away"].strip(" ,")
        if not says(home, "heading") and not (score and home == away and parts.get("conceded")):
            lines.append(TypedLine(day, time[1] if time else "", home, away, f"{score} {remark}".strip(), venue))
        if score and not parts.get("conceded"):
            break
    return lines or [TypedLine(date="" if rest else day)]


def _leading_date(text: str) -> tuple[str, str]:
    """The date that a line opens with, if any, and the rest of it."""
    weekday = _WEEKDAY.match(text)
    found = _DATE.match(text, weekday.end() if weekday else 0)
    month = found and (found["month"] or found["first"])
    if not found or not is_date(found[1]) or (month and key(month) not in months()):
        return "", text
    rest = text[found.end() :]
    if rest and not FIXTURE.search(rest):  # "Mars 2 Venus 1"
        return "", text
    return text[: found.end(1)].lstrip("["), rest


def _trailing_remark(text: str) -> tuple[str, str]:
    """A line without its closing "[awarded]", "(4-3 pens)" or "postponed", and that remark. "(ENG)" is in a name."""
    found = _REMARK.search(text)
    if not found:
        return text, ""
    remark = found[1]
    lists = ("postponed", "void", "awarded", "expunged", "extra_time", "shoot_out", "double_forfeit")
    rest = text[: found.start()]
    if remark[0] in "([":
        is_remark = bool(re.search(r"\d[-:–]\d", remark)) or (len(remark) > 4 and mentions(remark, "cells", *lists))
    else:  # "Evening Post" is a team
        is_remark = says(remark, *lists) and (remark.islower() or len(remark) > 7) and bool(FIXTURE.search(rest))
    return (rest, remark) if is_remark else (text, "")
