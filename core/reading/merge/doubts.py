"""The guards: signs that what was read is not what was meant, whatever the file's layout."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from ...basics import Bools, Ints
from ...basics.vocabulary import SIDES
from ...clubs.aliases import without_fc
from ...clubs.likeness import look_alike
from ..answers import Answers
from ..cells import arrays, members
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
