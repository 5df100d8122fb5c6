"""One row for each match, where a file lists it twice or several files overlap."""

import numpy as np
import pandas as pd

from . import doubts
from .cells import arrays, repeated
from .problems import Log

_FLAGS = ["neutral", "awarded", "knockout", "extra_time", "double_forfeit", "expunged"]
_DAY = np.timedelta64(86_400, "s")
_SAME_MATCH = "set aside, as another row has the same match with its result or new date"


def drop_repeats(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Drop duplicates and stale fixtures, ask about the repeats that remain, and report two matches in one day."""
    busy = _twice_in_a_day(rows)
    fewer = _drop_duplicates(rows, busy, log) if busy.any() else rows
    if len(log.files) > 1:
        fewer = _join_sources(fewer, log)
    if len(log.files) > 1 or rows["called_off"].any():
        fewer = _drop_stale(fewer, log)
    fewer = doubts.about_repeats(fewer, log)
    twice = busy if len(fewer) == len(rows) else _twice_in_a_day(fewer)
    log.note(fewer["place"].to_numpy()[twice], "a team plays twice in one day; both matches are kept")
    return fewer


def pooled(rows: pd.DataFrame, match: pd.Series) -> pd.DataFrame:
    """The first row of each match, in the order of their labels. The match's other rows fill in what it lacks."""
    match = match.loc[rows.index]
    repeated = match.duplicated(keep=False)
    copies, texts = rows[repeated], rows.columns[rows.dtypes == np.dtype(object)]
    groups = copies.mask(copies.isin([""])).groupby(match[repeated], sort=False)
    known = groups.first().fillna(dict.fromkeys(texts, "")).assign(**groups[_FLAGS].any())
    known.index = match[repeated].drop_duplicates().index
    return pd.concat([rows[~repeated], known.astype(rows.dtypes)]).sort_index().reset_index(drop=True)


def _twice_in_a_day(rows: pd.DataFrame) -> np.ndarray:
    """The rows in which a team has another row on the same day."""
    dates, home, away = arrays(rows, "date", "home_id", "away_id")
    return repeated(np.tile(dates, 2), np.concatenate([home, away])).reshape(2, -1).any(0) & ~np.isnat(dates)


def _last_score(rows: pd.DataFrame) -> pd.DataFrame:
    """The score with any extra time, which is the one that most sources give."""
    return pd.DataFrame({side: rows[f"{side}_goals_aet"].fillna(rows[f"{side}_goals"]) for side in ("home", "away")})


def _drop_duplicates(rows: pd.DataFrame, busy: np.ndarray, log: Log) -> pd.DataFrame:
    """Identical dated rows count once, and pool what they know. A fixture gives way to that day's result."""
    listed = rows[busy].sort_values("home_goals", key=pd.isna, kind="stable")
    meeting = listed.groupby(["date", "pair"]).ngroup()
    score = _last_score(listed)
    score = score.fillna(score.groupby(meeting).transform("first")).fillna(-1)
    same = [meeting, score["home"], score["away"]]
    # Two kick-off times in one file are a double-header, even with the same score.
    kick_off = pd.Series(pd.factorize(listed["time"])[0], listed.index).groupby([*same, listed["file"]]).rank("dense")
    match = listed.groupby([*same, kick_off]).ngroup()
    if match.is_unique:
        return rows
    log.note(listed["place"][match.duplicated()], "a duplicate of another row, so the match counts once")
    return pooled(pd.concat([listed, rows[~busy]]), match.reindex(rows.index).fillna(-1 - rows.index.to_series()))


def _join_sources(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Count once the results that an earlier file has within a day, as two time zones may. Ask where scores differ."""
    results = rows[["date", "pair", "file"]][rows["home_goals"].notna()].dropna().sort_values("date").reset_index()
    twins = (
        pd.concat(
            pd.merge_asof(
                own,
                results[results["file"] < file],
                on="date",
                by="pair",
                direction="nearest",
                tolerance=pd.Timedelta(_DAY),
            )
            for file, own in results.groupby("file")
        ).dropna()
        if len(results)
        else results
    )
    if twins.empty:
        return rows
    later, earlier = twins["index_x"].to_numpy(int), twins["index_y"].to_numpy(int)
    scores = rows[["home_goals", "away_goals"]].to_numpy(), _last_score(rows).to_numpy()
    agree = np.any([(one[later] == other[earlier]).all(1) for one in scores for other in scores], 0)
    log.note(rows["place"][later[agree]], _SAME_MATCH)
    match, disputed = rows.index.to_numpy(copy=True), np.full(len(rows), np.nan)
    for row, twin in zip(later[agree], earlier[agree], strict=True):
        match[row] = match[twin]
    disputed[later[~agree]] = disputed[earlier[~agree]] = earlier[~agree]
    rows = pooled(rows.assign(disputed=disputed), pd.Series(match))
    return doubts.about_listings(rows, rows.pop("disputed"), "Two sources give different scores for one match", log)


def _drop_stale(rows: pd.DataFrame, log: Log) -> pd.DataFrame:
    """Drop fixtures that were rearranged, and fixtures and undated results that another file has."""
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
            stale[listed.index] = _overtaken(listed, others["pair"][surer], own["pair"][own["played"]])
    log.note(rows["place"][stale], _SAME_MATCH)
    return rows[~stale].reset_index(drop=True)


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
