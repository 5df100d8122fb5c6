"""The guards: signs that what was read is not what was meant, whatever the file's layout."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from functools import reduce
from itertools import islice

import numpy as np
import pandas as pd
lazy from rapidfuzz import process
lazy from rapidfuzz.distance import OSA

from ...basics import Bools, Ints
from ...basics.vocabulary import SIDES, mentions
from ...clubs.aliases import clubs_called, without_fc
from ...clubs.likeness import look_alike
from ..answers import Answers
from ..cells import arrays, members
from ..dates import is_date
from ..formats.typed import without_sender
from ..problems import Doubt, Layout, Log, quoted, some
from .teams import MOST_NAMES, Diary, sides_of

_MEANINGS = {
    "status": {"They were not played, or not finished": "unplayed", "The results were awarded": "awarded"},
    "stage": {"They stay out of the league's table": "knockout"},
}
_MOST = 30  # doubts of one kind, after which the rest wait for the answers
_FAR_FEWER = 0.6  # of the usual number of matches
_NEARLY_ALL = 0.8
_OFFERED = 3
_LETTERS_A_SLIP, _MOST_SLIPS = 5, 2
_LONGEST_LINE = 300
_SCORE = re.compile(r"(?<![\d:/.-])(?!\d\d?:[0-5]\d)\d\d? ?[-–—:x] ?\d\d?(?![\d/-]|\.\d)")  # and no time or date
_HALF_A_SCORE = re.compile(r"(?<= )(\d\d?[-–—]+\w?|[-–—]\d\d?)(?= )")
_GOALS = re.compile(r"(?<![\d:/.])\d\d?(?![\d:/.'’])")
_MARKED_AS_NO_MATCH = re.compile(r"^[=#»▪]|\|")
_SIDE_NUMBER = re.compile(r" [1-9]$")


def about_words(cells: np.ndarray, places: Ints, unknown: Bools, scored: Bools, kind: str, log: Log) -> None:
    """A status or stage that the vocabulary lacks may mean that its scores do not count, unless nearly all have it."""
    if not (unknown & scored).any():
        return
    commonest, uses = Counter(cells[scored]).most_common(1)[0]
    if uses >= _NEARLY_ALL * scored.sum():
        unknown = unknown & (cells != commonest)
    answered = {word.casefold() for word in (*dict(log.answers.meanings), *log.answers.settled)}
    words = [word for word in pd.unique(cells[unknown & scored]) if word.casefold() not in answered]
    for word in words[:_MOST]:
        where = log.where(places[scored & (cells == word)])
        message = (
            f"{where}: the {kind} {quoted(word)} is not a word that we know. Its scores are read as league results."
        )
        remedies = {label: Answers(meanings=((word, meaning),)) for label, meaning in _MEANINGS[kind].items()}
        log.doubt(Doubt(word, message, remedies))


def about_lines_set_aside(lines: Mapping[int, str], teams: Collection[str], log: Log) -> None:
    """A line that was taken for a heading or a note, and looks like a result, may be one with a slip in it."""
    if log.answers.skip_bad_lines:
        return
    log.headings |= lines
    for doubt in lost_results(lines, teams, log):
        log.doubt(doubt)


def lost_results(lines: Mapping[int, str], teams: Collection[str], log: Log) -> Iterator[Doubt]:
    with_numbers = {place: text[:_LONGEST_LINE] for place, text in lines.items() if _GOALS.search(text)}
    lost = (place for place, text in with_numbers.items() if _looks_like_a_result(text, teams))
    for place in islice(lost, _MOST):
        message = (
            f"{log.where([place])}: {quoted(lines[place])} looks like a result, and is left out as it cannot be read. "
            'To count it, write it like "Rovers 2-1 Town".'
        )
        yield Doubt(f"line {quoted(lines[place])}", message, {}, is_new=True)


def _looks_like_a_result(text: str, teams: Collection[str]) -> bool:
    """Whether a line has a score and a team, or two teams and a number, or a score between words of no heading."""
    if _MARKED_AS_NO_MATCH.search(text):
        return False
    said = without_sender(text)
    named = [team for team in teams if team in said and re.search(rf"(?<![^\W\d]){re.escape(team)}(?![^\W\d])", said)]
    rest = reduce(lambda left, team: left.replace(team, "team"), sorted(named, key=len, reverse=True), said)
    if mentions(rest, "cells", "heading", "total"):
        return False
    score = _SCORE.search(rest) or _HALF_A_SCORE.search(rest)
    if not score:
        return len(named) == 2 and bool(_GOALS.search(rest)) and not is_date(rest)
    is_between_words = all(re.search(r"[^\W\d]", part) for part in (rest[: score.start()], rest[score.end() :]))
    has_minutes = bool(re.search(r"\d['’]", rest))
    return bool(named) or (is_between_words and not has_minutes and not mentions(rest, "stages", "matchday", "round"))


def about_teams(rows: pd.DataFrame, layout: Layout, guessed: bool, log: Log) -> None:
    """A league's teams have names, come back, and play both at home and away.

    Unless their columns were `guessed`, only the last of these is checked, and a few clubs' home matches pass.
    """
    home, away = (set(rows[side].tolist()) for side in SIDES)
    if len(home) > MOST_NAMES:  # which is about to be refused
        return
    both = home & away or {*map(without_fc, home)} & {*map(without_fc, away)}
    if not guessed and (len(home) <= 3 or len(both) >= 0.1 * len(home)):
        return
    uses = Counter([*rows["home"], *rows["away"]])
    once = sum(count == 1 for count in uses.values()) / len(uses)
    signs = {"hardly any is both at home and away": once < 0.5 and len(both) < 0.1 * len(uses)}
    of_guesses = {
        "most of them come only once": once > 0.8 and len(rows) >= 24 and not rows["knockout"].any(),
        "most have a number and come only once": once > 0.5 and _share(uses, r"\d") > 0.7,
        "most have no letters": _share(uses, r"[^\W\d]") < 0.5,
        "many have a comma, a score or a date": _share(uses, r"[,;]|\d[-:./]\d") > 0.3,
    }
    signs |= of_guesses if guessed else {}
    sign = next(filter(signs.get, signs), "") if len(rows) > 3 else ""
    scored = [name for name in uses if re.search(r"\d ?[-–:] ?\d", name)]
    if sign := sign or ("a name has a score in it" if scored else ""):
        names = some([quoted(name) for name in dict.fromkeys([*scored, *uses])], 4)
        message = f"{layout.name}: the teams were read as {names}. They do not look like a league's, as {sign}."
        log.doubt(Doubt(f"teams {quoted(next(iter(uses)))}", message, {}, layout))


def _share(names: Counter[str], pattern: str) -> float:
    return sum(bool(re.search(pattern, name)) for name in names) / len(names)


def about_seasons(rows: pd.DataFrame, layout: Layout, log: Log) -> None:
    """No league starts three seasons in a month. A spreadsheet counts on where a label is dragged down its column."""
    if rows["season"].nunique() < 3:
        return
    starts = rows.groupby(["competition", "season"])["date"].min().sort_values()
    crowded = starts.index[starts.groupby("competition").diff(2) < pd.Timedelta(days=30)]
    if len(crowded):
        labels = some([quoted(season) for _, season in crowded], 3)
        message = f"{layout.name}: some seasons begin within days of the one before: {labels}."
        remedies = {"Take the seasons from the dates": Answers(columns=(("season", ""),))}
        log.doubt(Doubt(f"seasons {labels}", message, remedies))


def in_a_league(rows: pd.DataFrame) -> Bools:
    """A competition with neutral grounds for some of its matches is a tournament, whose teams play unequally often."""
    knockout, cup, neutral = arrays(rows, "knockout", "cup", "neutral")
    if neutral.any():
        competition = pd.factorize(rows["competition"].to_numpy())[0]
        share = (np.bincount(competition, neutral) / np.bincount(competition))[competition]
        cup = cup | ((share > 0.02) & (share < 1))
    return ~(knockout | cup)


def about_names(rows: pd.DataFrame, log: Log) -> None:
    """In a round-robin, a team with few matches or only fixtures may be another one, misspelt."""
    campaign, goals = arrays(rows, "campaign", "home_goals")
    sides, played = sides_of(rows), ~np.isnan(goals)
    asked: set[str] = set()
    for inside in members(campaign, among=in_a_league(rows)):
        listed = np.bincount(sides[:, inside].ravel())
        results = np.bincount(sides[:, inside[played[inside]]].ravel(), minlength=len(listed))
        teams = np.flatnonzero(listed)
        usual = _usual(listed[teams])
        few = (listed[teams] <= _FAR_FEWER * usual) & (usual >= 3)
        only_fixtures = (results[teams] == 0) & (_usual(results[teams]) >= 3)
        if not (suspects := teams[few | only_fixtures].tolist()):
            continue
        season = rows.iloc[inside]
        names = dict(zip(sides[:, inside].ravel(), np.concatenate(arrays(season, *SIDES)), strict=True))
        for team in sorted(suspects, key=listed.__getitem__):
            name = names[team]
            if len(asked) < _MOST and name not in asked and (others := _could_be(team, names, listed, results, season)):
                asked |= {name, others[0]} if f"name {name}" not in log.answers.settled else set()
                where = log.where(season["place"][(sides[:, inside] == team).any(0)])
                sign = f"is in {listed[team]} of the matches, where most teams are in {usual}"
                message = f"{where}: {quoted(name)} {sign if results[team] else 'has only fixtures'}."
                remedies = {f"It is {other}": Answers(merge=((name, other),)) for other in others}
                log.doubt(Doubt(f"name {name}", f"{message} It may be {' or '.join(map(quoted, others))}.", remedies))


def about_names_in_cups(rows: pd.DataFrame, log: Log) -> None:
    """In a cup or a tournament any team may have one match. It is asked about if its name is a slip from another's."""
    knockout, campaign = arrays(rows, "knockout", "campaign")
    has_a_stage = knockout | (rows["group"].to_numpy() != "" if "group" in rows else False)
    for inside in members(campaign, among=np.isin(campaign, campaign[has_a_stage])):
        season = rows.iloc[inside]
        uses = Counter(np.concatenate(arrays(season, *SIDES)))
        for name in (name for name, count in uses.items() if count == 1):
            others = [other for other in _slips_from(name, uses) if _may_stand_for(name, other, season)]
            asked = {doubt.subject for doubt in log.doubts}
            if others and len(asked) < _MOST and asked.isdisjoint(f"name {team}" for team in (name, *others)):
                where = log.where(season["place"][(season["home"] == name) | (season["away"] == name)])
                message = f"{where}: {quoted(name)} is in one match only. It may be {' or '.join(map(quoted, others))}."
                remedies = {f"It is {other}": Answers(merge=((name, other),)) for other in others}
                log.doubt(Doubt(f"name {name}", message, remedies, is_new=True))


def _slips_from(name: str, names: Collection[str]) -> list[str]:
    """The other names that are a letter or two away, unless both are of known clubs."""
    slips = min((len(name) + 1) // _LETTERS_A_SLIP, _MOST_SLIPS)  # the slip may have lost a letter
    near = process.extract(name, list(names), scorer=OSA.distance, score_cutoff=slips, limit=_OFFERED + 1)
    alike = [other for other, _, _ in near if other != name and look_alike(name, other, _MOST_SLIPS)]
    return [other for other in alike if not (clubs_called(name) and clubs_called(other))]


def _may_stand_for(name: str, other: str, season: pd.DataFrame) -> bool:
    """Whether a team's only match could be the other's: they are never apart, nor in different ties of one round."""
    names, numbers = np.array(arrays(season, *SIDES)), sides_of(season)
    if _are_one_clubs_sides(name, other) or Diary.of(season).apart(
        numbers[names == name][0], numbers[names == other][0]
    ):
        return False
    (side,), (row,) = np.nonzero(names == name)
    if not season["knockout"].iloc[row] or "stage" not in season:
        return True
    in_its_round = season["stage"].to_numpy() == season["stage"].iloc[row]
    opponents = set(names[::-1][(names == other) & in_its_round])
    return opponents <= {names[1 - side, row]}


def _usual(matches: Ints) -> int:
    """The upper quartile of the teams' numbers of matches."""
    return np.sort(matches)[len(matches) * 3 // 4]


def _could_be(team: int, names: dict[int, str], listed: Ints, results: Ints, season: pd.DataFrame) -> list[str]:
    """The teams whose name is close, or else those that lack just this one's matches. The counts are by team."""
    diary, counts = Diary.of(season), listed[listed > 0]
    group = np.asarray(season.get("group", [""] * len(season)))
    its_groups = set(group[(diary.sides == team).any(0)])
    in_its_group = np.isin(group, ["", *its_groups]) | ("" in its_groups)
    others = np.setdiff1d(diary.sides[:, in_its_group], team)
    others = others[[not _are_one_clubs_sides(names[team], names[other]) for other in others]]
    usual, slack, together = _usual(counts), listed[team] // 4, listed[others] + listed[team]
    alike = np.array([look_alike(names[team], names[other], slips=2) for other in others], bool)
    close = alike & (together <= 1.2 * usual + 2)
    level = (abs(counts - usual) <= 0.1 * usual).mean() >= 0.5  # as only a round-robin's teams are
    lacking = level & (listed[others] < usual) & (abs(together - usual) <= slack)
    if results[team] == 0 and listed[team] > 1:  # the fixture list may spell it differently from the results
        only_results = results[others] == listed[others]
        close |= alike & only_results
        lacking |= only_results & (together >= usual - slack)
    for likely in (close, lacking):
        if found := [names[other] for other in others[likely][:_MOST] if not diary.apart(team, other)]:
            return found[:_OFFERED]
    return []


def _are_one_clubs_sides(one: str, other: str) -> bool:
    """Such as "Bergen 1" and "Bergen 2", or "Bergen" and "Bergen 2". "Bergen" may well be "Bergen 1"."""
    same_club = _SIDE_NUMBER.sub("", one) == _SIDE_NUMBER.sub("", other)
    return same_club and one.removesuffix(" 1") != other.removesuffix(" 1")
