from datetime import date

import numpy as np
import pandas as pd
import pytest

from core import Matches, TouchlineError
from core.attendance import Period, Settings, prepare
from core.attendance.columns import chosen, usable_columns
from core.attendance.grounds import Grounds
from core.attendance.standing import standing

from .crowds import crowded


def games_of(frame, **settings):
    return prepare(Matches.from_frame(frame), Settings(**settings))


def test_standing_counts_only_earlier_days():
    rows = [(0, "A", "B", 2), (0, "C", "D", 0), (7, "A", "C", -1), (7, "C", "A", 1), (14, "C", "B", np.nan)]
    table = pd.DataFrame(rows, columns=["day", "home", "away", "margin"])
    found = standing(table.assign(season=0, competition=0, knockout=False))
    assert found["home_wins"].tolist() == [0, 0, 1, 0, 2]
    assert found["home_win_rate"] == pytest.approx([0.5, 0.5, 1, 0.5, 2.5 / 3])
    assert found["home_place"] == pytest.approx([0, 0, 0.5, 0, 0.5])
    assert found["away_place"][-1] == -0.5


def test_no_input_depends_on_the_games_own_day_or_later():
    frame = crowded()
    later = frame.date >= frame.date[90]
    changed = frame.assign(home_goals=frame.home_goals.mask(later, 9), attendance=frame.attendance.mask(later, 4000))
    one, other = (games_of(each).table.drop(columns=["crowd", "margin"]) for each in (frame, changed))
    until = frame.date <= frame.date[90]
    pd.testing.assert_frame_equal(one[until], other[until])
    assert not one.equals(other)


def test_holidays_and_periods():
    frame = crowded()
    frame.loc[[0, 1], "date"] = pd.to_datetime(["2024-05-05", "2024-05-06"])  # England's May bank holiday and its eve
    periods = (
        Period("Offer", date(2024, 5, 6), date(2024, 5, 6)),
        Period("Offer", date(2024, 8, 17), date(2024, 8, 18)),
    )
    table = games_of(frame, country="GB-ENG", periods=periods).table
    assert table.weekday[:2].tolist() == ["Sunday", "Public holiday"] and table.eve[0] and table.day_off[1]
    assert table["period:Offer"].sum() == 6
    assert games_of(frame).table.weekday[1] == "Monday"


def test_derbies_share_a_city_or_are_marked():
    frame = crowded()
    table = games_of(frame.assign(City=frame.home.replace("T01", "T00")), derbies=(("t05", "T04"),)).table
    assert {frozenset(pair) for pair in table[table.derby][["home", "away"]].to_numpy()} == {
        frozenset({"T00", "T01"}),
        frozenset({"T04", "T05"}),
    }
    assert table[table.derby].meeting.sort_values().tolist() == [1, 1, 2, 2, 3, 3, 4, 4]


def test_crowds_that_cannot_be_right_are_listed():
    frame = crowded()
    frame["capacity"] = frame.home.map({"T03": "5,000", "T04": "500"})  # the second is wrong, and its crowds are not
    first = frame.groupby("home").head(1).reset_index().set_index("home")["index"]
    slips = {"T00": 0, "T01": 250_000, "T02": 30_000, "T03": 9_000, "T05": 40, "T06": np.nan}
    frame.loc[first[list(slips)], "attendance"] = list(slips.values())
    games = games_of(frame)
    assert games.set_aside.set_index("home").reason.to_dict() == {
        "T00": "Empty stadium",
        "T01": "Not a possible crowd",
        "T02": "Far more than any other crowd there",
        "T03": "Far more than the ground holds",
        "T05": "Empty stadium",
        "T06": "No crowd is given",
    }
    assert len(games.counted) == len(frame) - 6


def test_capacity_is_given_or_estimated():
    crowds = {"full": [900, 1000, 1000, 1000], "roomy": [100, 400, 450, 600], "given": [100, 200, 300], "new": [50]}
    games = pd.DataFrame([(venue, crowd) for venue in crowds for crowd in crowds[venue]], columns=["venue", "crowd"])
    games["stated_capacity"] = games.venue.map({"given": 5000, "roomy": 300})
    grounds = Grounds.of(games)
    assert grounds.capacity(games.drop_duplicates("venue")) == pytest.approx([1000, 900, 5000, np.nan], nan_ok=True)
    assert np.flatnonzero(grounds.sold_out).tolist() == [1, 2, 3]


def test_columns_known_only_after_kick_off_are_refused():
    frame = crowded()
    noise = np.random.default_rng(0).normal(size=len(frame))
    before = {"Temperature": [f"{value:.1f} °C" for value in noise], "Kick-off": np.where(noise > 0, "14:59", "19:30")}
    after = {"HomeCorners": noise, "HTHG": noise, "Game duration": noise, "Kasse": frame.attendance * 12}
    after |= {"Tore": frame.home_goals, "Sieger": np.where(frame.home_goals > frame.away_goals, "Heim", "Gast")}
    matches = Matches.from_frame(frame.assign(**before, **after))
    assert usable_columns(matches) == list(before)
    inputs = chosen(matches, ["temperature", "Kick-off"])
    assert np.corrcoef(inputs["Temperature"], noise)[0, 1] > 0.99 and set(inputs["Kick-off"]) == {"15:00", "19:00"}
    for name in after:
        with pytest.raises(TouchlineError, match="after kick-off"):
            chosen(matches, [name])


def test_a_picked_game_gets_the_inputs_of_a_listed_one():
    frame = crowded().assign(venue=lambda frame: frame.home + " Park")
    last = frame.iloc[-1]
    picked = games_of(frame[:-1]).pairing(last.home, last.away, last.date.date())
    listed = games_of(frame).table[-1:]
    for name in listed.columns.drop(["crowd", "margin", "played"]):
        assert picked[name].item() == listed[name].item() or name == "stated_capacity", name


@pytest.mark.parametrize(
    ("change", "settings", "cause"),
    [
        (lambda frame: frame.drop(columns="attendance"), {}, "column called Attendance"),
        (lambda frame: frame[:6], {}, "at least 10"),
        (lambda frame: frame.drop(columns="date"), {"country": "KR"}, "no dates"),
        (lambda frame: frame, {"country": "Narnia"}, "No holidays"),
        (lambda frame: frame, {"columns": ("Rain",)}, "no spare column"),
        (lambda frame: frame, {"periods": (Period("X", date(2025, 1, 2), date(2025, 1, 1)),)}, "ends before"),
    ],
)
def test_refusals_name_the_cause(change, settings, cause):
    with pytest.raises(TouchlineError, match=cause):
        games_of(change(crowded()), **settings)


@pytest.mark.parametrize(
    "name", ["Half term", "HalfPrice", "End of term", "After school", "Red Nose Day", "Shown as live", "Rain (mm/hr)"]
)
def test_an_everyday_word_does_not_make_a_column_a_match_statistic(name):
    frame = crowded()
    frame[name] = np.where(frame.date.dt.month == 10, "yes", "no")
    assert usable_columns(Matches.from_frame(frame)) == [name]


@pytest.mark.parametrize(
    "name",
    ["Half", "Half-time lead", "2nd half chances", "End time", "Home red", "Post-match rating", "Rank after", "AS"],
)
def test_the_same_words_are_refused_where_they_speak_of_the_game(name):
    frame = crowded()
    frame[name] = np.random.default_rng(0).normal(size=len(frame))
    assert usable_columns(Matches.from_frame(frame)) == []


@pytest.mark.parametrize("dated", [True, False])
def test_without_scores_a_past_game_with_no_crowd_is_not_still_to_play(dated):
    frame = crowded()[["date", "home", "away", "attendance"]]
    frame.loc[[20, 21, *range(170, 180)], "attendance"] = np.nan
    games = games_of(frame if dated else frame.drop(columns="date"))
    assert games.fixtures.index.tolist() == list(range(170, 180))
    assert games.set_aside.reason.to_dict() == {20: "No crowd is given", 21: "No crowd is given"}


def test_a_postponed_game_is_still_to_play_but_is_not_coming():
    frame = crowded()
    frame.loc[[20, 179], ["home_goals", "away_goals", "attendance"]] = np.nan
    games = games_of(frame)
    assert games.fixtures.index.tolist() == [20, 179] and games.coming.index.tolist() == [179]


def test_an_expunged_game_is_not_still_to_play():
    frame = crowded().assign(expunged=lambda frame: frame.index == 179)
    frame.loc[[178, 179], ["home_goals", "away_goals", "attendance"]] = np.nan
    assert games_of(frame).fixtures.index.tolist() == [178]
