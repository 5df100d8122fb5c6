"""One row for each match, where a file lists it twice or several files overlap."""

from itertools import combinations

import numpy as np
import pandas as pd

from ...basics import Bools
from ..answers import Answers
from ..cells import arrays, numbered
from ..columns.roles import GOALS
from ..problems import Doubt, Log, quoted, some
from .doubts import in_a_league
from .teams import MOST_NAMES, sides_of

_FLAGS = ["neutral", "awarded", "knockout", "extra_time", "double_forfeit", "expunged"]
_AFTER_EXTRA_TIME = ["home_goals_aet", "away_goals_aet"]
_DIFFERENT_SCORES = "Two sources give different scores for one match"
_FEWEST_PAIRS = 6  # of a league with a schedule to speak of


def drop_repeats(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Drop duplicates and stale fixtures, ask about the repeats that remain, and report two matches in one day."""
    several, twice = len(log.files) > 1, _twice_in_a_day(rows)
    fewer = _drop_duplicates(rows, log) if several or twice.any() else rows
    if several and (rows["date"].isna() & rows["home_goals"].notna()).any():
        fewer = _ask_about(fewer, _corrected_in_a_copy(fewer), _DIFFERENT_SCORES, log, is_new=True)
    if several or rows["called_off"].to_numpy().any():
        fewer = _drop_stale(fewer, rows, log)
    if not fewer["pair"].is_unique:
        fewer = _ask_about_repeats(fewer, log)
    if twice.any():
        log.note(fewer["place"][_twice_in_a_day(fewer)], "a team plays twice in one day; both matches are kept")
    return fewer


def pooled(rows: pd.DataFrame, match: pd.Series) -> pd.DataFrame:
    """Of the rows that share a number in `match`, the one that it lists first. The others fill in what that lacks."""
    copies, texts = rows.loc[match.index], rows.columns[rows.dtypes == "O"]
    groups = copies.mask(copies.isin([""])).groupby(match, sort=False)
    known = groups.first().fillna(dict.fromkeys(texts, "")).copy().assign(**groups[_FLAGS].any())
    known = known.set_axis(match.drop_duplicates().index).astype(rows.dtypes)
    return pd.concat([rows.drop(index=match.index), known]).sort_index().reset_index(drop=True).copy()


def _twice_in_a_day(rows: pd.DataFrame) -> Bools:
    """The rows in which a team has another row on the same day."""
    dates = rows["date"].to_numpy()
    team_days = pd.Index((pd.factorize(dates)[0] * MOST_NAMES + sides_of(rows)).ravel())
    return team_days.duplicated(keep=False).reshape(2, -1).any(0) & ~np.isnat(dates)


def _meetings(rows: pd.DataFrame) -> pd.Series:
    """A number for the rows of a pairing on one day, where there are several. Two files may be a time zone apart."""
    dates, pair, file = arrays(rows, "date", "pair", "file")
    order = np.lexsort((dates.view(int), pair))
    slack = (np.diff(file[order]) != 0) * np.timedelta64(1, "D")
    follows = (np.diff(pair[order]) == 0) & (np.diff(dates[order]) <= slack)
    meeting = pd.Series(np.cumsum(np.r_[True, ~follows]), order)
    return meeting[np.r_[False, follows] | np.r_[follows, False]].sort_index()


def _drop_duplicates(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Rows with one meeting's score count once, and pool what they know. Ask where two files' scores differ."""
    if (meeting := _meetings(rows)).empty:
        return rows
    listed = rows.loc[meeting.index].assign(meeting=meeting).sort_values("home_goals", key=pd.isna, kind="stable")
    # Sources differ in whether a score includes extra time, and a fixture gives way to that day's result.
    last = listed.groupby(["meeting", *GOALS], dropna=False)[_AFTER_EXTRA_TIME].transform("first")
    listed[_AFTER_EXTRA_TIME] = np.where(last.isna(), listed[list(GOALS)], last)
    listed[_AFTER_EXTRA_TIME] = listed.groupby(["meeting", "date"])[_AFTER_EXTRA_TIME].ffill()
    listed["due"] = listed["date"].where(listed["home_goals_aet"].isna())  # of a fixture; `_drop_stale` sees to others
    listed["outcome"] = listed.groupby(["meeting", *_AFTER_EXTRA_TIME, "due"], dropna=False).ngroup()
    # Two kick-offs in one file are two matches, even with the same score.
    listed["kick_off"] = listed.groupby([name for name in ("date", "time") if name in listed]).ngroup()
    match = listed.groupby(["outcome", listed.groupby(["outcome", "file"])["kick_off"].rank("dense")]).ngroup()
    log.note(listed["place"][match.duplicated()], "a duplicate of another row, so the match counts once")
    results = listed[listed["home_goals"].notna()]
    agreeing, sources = (results.groupby(key)["file"].transform("nunique") for key in (match, "meeting"))
    unconfirmed = results[(agreeing < sources) & ~match[results.index].duplicated()]
    disputed = unconfirmed["meeting"][unconfirmed.groupby("meeting")["file"].transform("nunique") > 1]
    if match.is_unique and disputed.empty:
        return rows
    rows = pooled(rows.assign(disputed=disputed), match)
    return _ask_about(rows, rows.pop("disputed"), _DIFFERENT_SCORES, log)


def _corrected_in_a_copy(rows: pd.DataFrame) -> pd.Series:
    """A number for the two rows of a match, where an undated file is a copy of another but for that match's score."""
    match = pd.Series(np.nan, rows.index)
    results = rows.loc[rows["home_goals"].notna(), ["campaign", "file", "date", "pair", *GOALS]]
    results["nth"] = results.groupby(["campaign", "file", "pair"]).cumcount()
    for _, season in results.reset_index(names="row").groupby("campaign"):
        files = [(part, set(part["pair"])) for _, part in season.groupby("file")]
        for (one, pairs), (other, other_pairs) in combinations(files, 2):
            if pairs.isdisjoint(other_pairs):  # as a file for each week is
                continue
            both = one.merge(other, on=["pair", "nth"], suffixes=("", "_copy"))
            both = both[both["date"].isna() | both["date_copy"].isna()]
            agree = (both["home_goals"] == both["home_goals_copy"]) & (both["away_goals"] == both["away_goals_copy"])
            if agree.sum() > 0.5 * min(len(one), len(other)):
                for row, copy in both.loc[~agree, ["row", "row_copy"]].to_numpy():
                    match[[row, copy]] = row if np.isnan(match[row]) else match[row]
    return match


def _drop_stale(rows: pd.DataFrame, as_listed: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Drop fixtures that were rearranged, and fixtures and undated results that another file has.

    `as_listed` still has the duplicates. A row that has stood in for one of a file's rows cannot do so for a second.
    """
    about = rows[["date", "pair", "file", "called_off"]].assign(played=rows["home_goals"].notna())
    about["result"] = rows.groupby(["pair", "home_goals", "away_goals"]).ngroup()
    stale = pd.Series(False, rows.index)
    for _, season in about.sort_values("date", kind="stable").groupby([rows["campaign"], rows["knockout"]]):
        for file, own in season.groupby("file"):
            stale[own.index] = _rearranged(own["pair"], own["called_off"]) if own["called_off"].any() else False
            others = season[(season["file"] != file) & ~stale[season.index]]
            if others.empty:
                continue
            undated = own["result"][own["played"] & own["date"].isna()]
            surer = others["played"] & (others["date"].notna() | (others["file"] < file))
            stale[undated.index] = _overtaken(undated, others["result"][surer], undated[:0])
            listed = own["pair"][~own["played"] & ~stale[own.index]]
            surer = others["played"] | (others["file"] < file)
            shared = _are_among(others, as_listed[as_listed["file"] == file])
            accounted_for = pd.concat([own["pair"][own["played"]], others["pair"][shared]])
            stale[listed.index] = _overtaken(listed, others["pair"][surer & ~shared], accounted_for)
    log.note(rows["place"][stale], "set aside, as another row has the same match with its result or new date")
    return rows[~stale].reset_index(drop=True)


def _are_among(rows: pd.DataFrame, listing: pd.DataFrame) -> Bools:
    """Which rows have a pairing and a date that the listing has too."""
    meetings = pd.MultiIndex.from_frame(listing[["pair", "date"]].dropna())
    return pd.MultiIndex.from_frame(rows[["pair", "date"]]).isin(meetings)


def _rearranged(pairs: pd.Series, called_off: pd.Series) -> pd.Series:
    """The called-off rows whose pairing comes up again later, and more often than pairings do in this season."""
    meetings = pairs.value_counts()
    surplus = pairs.map(meetings) - np.ceil(meetings.quantile(0.7))
    return called_off & pairs.duplicated(keep="last") & (called_off.groupby(pairs).cumsum() <= surplus)


def _overtaken(listed: pd.Series, elsewhere: pd.Series, own_results: pd.Series) -> pd.Series:
    """Which of a file's rows, in date order, are matches that other files have.

    Where teams host each other more than once, a pairing that was played may also be still to come. So it is dropped
    only if the list is the whole season's, or if no pairing comes twice.
    """
    found = listed.groupby(listed).cumcount() < listed.map(elsewhere.value_counts())
    once = listed.is_unique and elsewhere.is_unique and not listed.isin(own_results).any()
    return found & (once or found.sum() >= 0.9 * len(elsewhere))


def _ask_about_repeats(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """A pairing with one score, more often than the schedule allows, may be a rearranged match under both its dates."""
    if pd.Index(numbered(*arrays(rows, "campaign", "pair"))).is_unique:
        return rows
    results = rows[["campaign", "pair", *GOALS]][in_a_league(rows)]
    again = results["campaign"][results.duplicated() & results["home_goals"].notna()]
    if again.empty:
        return rows
    league = rows.loc[results.index[results["campaign"].isin(again)]]
    league = league.assign(stage=league.get("stage", ""), round=league.get("round", 0))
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
    return _ask_about(rows, listings, "A match is listed more often than the teams meet, with one score", log)


def _ask_about(rows: pd.DataFrame, match: pd.Series, sign: str, log: Log, is_new: bool = False) -> pd.DataFrame:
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
        log.doubt(Doubt("; ".join(text[open_]), message, remedies, is_new=is_new))
    return rows.drop(index=listed.index[dropped]).reset_index(drop=True)
