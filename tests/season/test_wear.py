"""Real competitions, worn down one way at a time, give the true table and no false champion, or else a question."""

from collections import Counter

import pandas as pd
import pytest

from core import Analysis, League, TouchlineError, read, snapshot
from core.reading import File
from core.snapshot import CutOff

from .test_real_competitions import FILES

RIGHT, ASKED, WRONG = "right", "asked", "silently wrong"
LABELS = ["competition", "season", "stage", "group", "round", "leg", "knockout"]


def unlabelled(frame):
    return frame.drop(columns=LABELS, errors="ignore")


def new_names(frame):
    teams = sorted({*frame["home"], *frame["away"]})
    starts = ["Ash", "Birch", "Cedar", "Dune", "Elm", "Fern", "Gorse", "Holly"]
    ends = ["bridge", "combe", "field", "haven", "minster", "stoke", "thorpe", "wick"]
    return dict(zip(teams, (start + end for start in starts for end in ends), strict=False))


def renamed(frame):
    names = new_names(frame)
    return frame.assign(home=frame["home"].map(names), away=frame["away"].map(names), competition="Orchard")


def misspelt(frame):
    """The last match's home team loses a letter."""
    name = frame["home"].iloc[-1]
    middle = len(name) // 2
    return frame.assign(home=[*frame["home"][:-1], name[:middle] + name[middle + 1 :]])


def paused(frame):
    """Without a column of seasons, which would settle it."""
    is_later = frame["date"] > frame["date"].iloc[len(frame) * 2 // 5]
    dates = frame["date"].mask(is_later, frame["date"] + pd.DateOffset(months=5))
    return frame.assign(date=dates).drop(columns="season", errors="ignore")


def without_a_round(frame):
    """The knockout round before the last, if there are two."""
    rounds = frame.loc[frame["knockout"], "stage"].unique() if "knockout" in frame else []
    rounds = [name for name in rounds if "third" not in name.lower()]
    return frame[frame["stage"] != rounds[-2]] if len(rounds) > 1 else None


WEAR = {
    "tidy": lambda frame: frame,
    "reversed": lambda frame: frame[::-1],
    "unlabelled": unlabelled,
    "renamed": renamed,
    "unlabelled and renamed": lambda frame: unlabelled(renamed(frame)),
    "misspelt": misspelt,
    "paused": paused,
    "a round left out": without_a_round,
}


def analysis_of(frame):
    return Analysis(League("Worn", (File("worn.csv", frame.to_csv(index=False).encode()),)))


def outcome(season, names):
    """Each team's matches and points, and the champions, under the given names."""
    table = season.table() if season.has_table else pd.DataFrame(columns=["team", "played", "points"])
    title = season.prize("title")
    champions = season.names[season.achieved(title)] if title else []
    figures = {names.get(row.team, row.team): (row.played, row.points + row.deducted) for row in table.itertuples()}
    return figures, {names.get(team, team) for team in champions}


def verdict(shared, case, wear):
    name, _, tournament = case.partition(":")
    path = shared / "data/formats" / name
    frame = snapshot(read(path), season=tournament or None).current.to_frame()
    if (copy := WEAR[wear](frame)) is None:
        return None
    truth = Analysis(League("True", (File(name, path.read_bytes()),)), CutOff(season=tournament or None))
    true_table, champion = outcome(truth.season, new_names(frame) if "renamed" in wear else {})
    worn = analysis_of(copy)
    try:
        if worn.reading.doubts or worn.season.question:
            return ASKED
    except TouchlineError:
        return ASKED
    table, named = outcome(worn.season, {})
    return RIGHT if table == true_table and named <= champion else WRONG


@pytest.mark.parametrize("wear", WEAR)
def test_no_copy_is_silently_wrong(shared, wear):
    verdicts = {case: found for case in FILES if (found := verdict(shared, case, wear))}
    print(wear, dict(Counter(verdicts.values())))
    allowed = {RIGHT} if wear in ("tidy", "reversed") else {RIGHT, ASKED}
    assert {case: found for case, found in verdicts.items() if found not in allowed} == {}
