"""The guards: signs that what was read is not what was meant, whatever the file's layout."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from ..types import Bools
from .answers import Answers
from .cells import arrays, members, repeated
from .clubs import look_alike
from .problems import Doubt, Layout, Log, quoted, some
from .teams import Diary
from .vocabulary import SIDES

_MEANINGS = {
    "status": {"They were not played, or not finished": "unplayed", "The results were awarded": "awarded"},
    "stage": {"They stay out of the league's table": "knockout"},
}
_MOST = 30  # doubts of one kind, after which the rest wait for the answers
_FAR_FEWER = 0.6  # of the usual number of matches
_OFFERED = 3
_FEWEST_PAIRS = 6  # of a league with a schedule to speak of


def about_words(cells: pd.Series, unknown: Bools, scored: Bools, kind: str, log: Log) -> None:
    """A status or stage that the vocabulary lacks may mean that its scores do not count, unless all scores have it."""
    if not (unknown & scored).any() or cells[scored].nunique() < 2:
        return
    answered = {word.casefold() for word in (*dict(log.answers.meanings), *log.answers.settled)}
    words = [word for word in cells[unknown & scored].unique() if word.casefold() not in answered]
    for word in words[:_MOST]:
        where = log.where(cells.index[scored & (cells == word)])
        message = (
            f"{where}: the {kind} {quoted(word)} is not a word that we know. Its scores are read as league results."
        )
        remedies = {label: Answers(meanings=((word, meaning),)) for label, meaning in _MEANINGS[kind].items()}
        log.doubt(Doubt(word, message, remedies))


def about_guessed_teams(rows: pd.DataFrame, layout: Layout, log: Log) -> None:
    """A league's teams have names, come back, and play both at home and away."""
    home, away = Counter(rows["home"]), Counter(rows["away"])
    uses = home + away
    once = sum(count == 1 for count in uses.values()) / len(uses)
    signs = {
        "hardly any is both at home and away": once < 0.5 and len(home.keys() & away.keys()) < 0.1 * len(uses),
        "most of them come only once": once > 0.8 and len(rows) >= 24 and not rows["knockout"].any(),
        "most have a number and come only once": once > 0.5 and _share(uses, r"\d") > 0.7,
        "most have no letters": _share(uses, r"[^\W\d]") < 0.5,
        "many have a comma, a score or a date": _share(uses, r"[,;]|\d[-:./]\d") > 0.3,
    }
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
    starts = rows.groupby(["competition", "season"])["date"].min().sort_values()
    crowded = starts.index[starts.groupby("competition").diff(2) < pd.Timedelta(days=30)]
    if len(crowded):
        labels = some([quoted(season) for _, season in crowded], 3)
        message = f"{layout.name}: some seasons begin within days of the one before: {labels}."
        remedies = {"Take the seasons from the dates": Answers(columns=(("season", ""),))}
        log.doubt(Doubt(f"seasons {labels}", message, remedies))


def _in_a_league(rows: pd.DataFrame) -> Bools:
    """A competition with neutral grounds for some of its matches is a tournament, whose teams play unequally often."""
    knockout, cup, neutral = arrays(rows, "knockout", "cup", "neutral")
    if neutral.any():
        competition = pd.factorize(rows["competition"].to_numpy())[0]
        share = (np.bincount(competition, neutral) / np.bincount(competition))[competition]
        cup = cup | ((share > 0.02) & (share < 1))
    return ~(knockout | cup)


def about_names(rows: pd.DataFrame, log: Log) -> None:
    """In a round-robin, a team with few matches or only fixtures may be another one, misspelt."""
    campaign, goals, home, away = arrays(rows, "campaign", "home_goals", "home_id", "away_id")
    sides, played = np.array([home, away]), ~np.isnan(goals)
    asked: set[str] = set()
    for inside in members(campaign, among=_in_a_league(rows)):
        listed = np.bincount(sides[:, inside].ravel())
        teams, listed = np.flatnonzero(listed), listed[listed > 0]
        results = np.bincount(sides[:, inside[played[inside]]].ravel(), minlength=teams[-1] + 1)[teams]
        usual = np.sort(listed)[len(teams) * 3 // 4]
        few = (listed <= _FAR_FEWER * usual) & (usual >= 3)
        only_fixtures = (results == 0) & (np.sort(results)[len(teams) * 3 // 4] >= 3)
        if not (few | only_fixtures).any():
            continue
        season = rows.iloc[inside]
        names = dict(zip(sides[:, inside].ravel(), np.concatenate(arrays(season, *SIDES)), strict=True))
        counts = pd.DataFrame({"name": [names[team] for team in teams], "listed": listed, "results": results}, teams)
        for team in counts["listed"][few | only_fixtures].sort_values(kind="stable").index:
            if len(asked) < _MOST and names[team] not in asked and (others := _could_be(team, counts, usual, season)):
                asked |= {names[team], others[0]} if f"name {names[team]}" not in log.answers.settled else set()
                log.doubt(_name_doubt(counts.loc[team], usual, others, season, log))


def _could_be(team: int, counts: pd.DataFrame, usual: int, season: pd.DataFrame) -> list[str]:
    """The teams whose name is close, or else those that lack just this one's matches."""
    own, diary = counts.loc[team], Diary.of(season)
    groups = season["group"][(diary.sides == team).any(0)]
    in_its_group = season["group"].isin(["", *groups]) | (groups == "").any()
    others = counts.loc[np.unique(diary.sides[:, in_its_group])].drop(team)
    slack = own["listed"] // 4
    together = others["listed"] + own["listed"]
    alike = others["name"].map(lambda name: look_alike(own["name"], name, slips=2))
    close = alike & (together <= 1.2 * usual + 2)
    level = (abs(counts["listed"] - usual) <= 0.1 * usual).mean() >= 0.5  # as only a round-robin's teams are
    lacking = level & (others["listed"] < usual) & (abs(together - usual) <= slack)
    if own["results"] == 0 and own["listed"] > 1:  # the fixture list may spell it differently from the results
        only_results = others["results"] == others["listed"]
        close |= alike & only_results
        lacking |= only_results & (together >= usual - slack)
    for likely in (close, lacking):
        found = [name for other, name in others["name"][likely].head(_MOST).items() if not diary.apart(team, other)]
        if found:
            return found[:_OFFERED]
    return []


def _name_doubt(own: pd.Series, usual: int, others: list[str], season: pd.DataFrame, log: Log) -> Doubt:
    name = own["name"]
    where = log.where(season["place"][(season["home"] == name) | (season["away"] == name)])
    few = f"is in {own['listed']} of the matches, where most teams are in {usual}"
    sign = few if own["results"] else "has only fixtures"
    message = f"{where}: {quoted(name)} {sign}. It may be {' or '.join(map(quoted, others))}."
    return Doubt(f"name {name}", message, {f"It is {other}": Answers(merge=((name, other),)) for other in others})


def about_repeats(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """A pairing with one score, more often than the schedule allows, may be a rearranged match under both its dates."""
    campaign, *result = arrays(rows, "campaign", "pair", "home_goals", "away_goals")
    if not repeated(campaign, result[0]).any():
        return rows
    in_league = _in_a_league(rows)
    again = repeated(campaign, *result) & in_league & ~np.isnan(result[1])
    if not again.any():
        return rows
    league = rows[in_league & np.isin(campaign, campaign[again])]
    stage = league.groupby(["campaign", "stage"]).ngroup()
    match = league.groupby([stage, "pair", "home_goals", "away_goals", league["round"].fillna(0)]).ngroup()
    copy = match.notna() & match.duplicated()
    pairs = pd.DataFrame({"listed": 1, "distinct": ~copy, "copies": copy}).groupby([stage, league["pair"]]).sum()
    allowed = pairs["distinct"].groupby(level=0).transform("quantile", 0.75, interpolation="higher")
    surplus = pairs[(pairs["listed"] > allowed) & (pairs.groupby(level=0).transform("size") >= _FEWEST_PAIRS)]
    # When a league goes round again, many pairings are over the usual number, and few of those repeat a score.
    mostly_copies = (surplus["copies"] > 0).groupby(level=0).transform("mean") > 0.5
    suspect = pd.MultiIndex.from_arrays([stage, league["pair"]]).isin(surplus.index[mostly_copies])
    listings = match[suspect & match.duplicated(keep=False)].reindex(rows.index)
    return about_listings(rows, listings, "A match is listed more often than the teams meet, with one score", log)


def about_listings(rows: pd.DataFrame, match: pd.Series, sign: str, log: Log) -> pd.DataFrame:
    """Ask about the rows that share a number in `match`, and drop those that the user has said to."""
    listed = rows[match.notna()]
    columns = listed[["date", "home", "home_goals", "away_goals", "away"]].itertuples(index=False)
    texts = [
        f"{'' if pd.isna(day) else day.date()} {home} {a:.0f}-{b:.0f} {away}".strip()
        for day, home, a, b, away in columns
    ]
    text, match = pd.Series(texts, listed.index, object), match.dropna()
    unwanted = text.isin(log.answers.drop)
    dropped = unwanted & (match.duplicated() | ~unwanted.groupby(match).transform("all"))
    log.note(listed["place"][dropped], "set aside, as you asked")
    text, match = text[~dropped], match[~dropped]
    if (open_ := match.duplicated(keep=False)).any():
        examples = [" and ".join(map(quoted, both)) for _, both in text[open_].groupby(match)]
        remedies = {
            "Keep the last listing of each": Answers(drop=tuple(text[match.duplicated(keep="last")])),
            "Keep the first listing of each": Answers(drop=tuple(text[match.duplicated()])),
        }
        message = f"{log.where(listed['place'][text.index[open_]])}. {sign}: {some(examples, 3)}."
        log.doubt(Doubt("; ".join(text[open_]), message, remedies))
    return rows.drop(index=listed.index[dropped]).reset_index(drop=True)
