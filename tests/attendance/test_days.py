import pandas as pd
import pytest

from core import Matches
from core.attendance import prepare
from core.attendance.days import calendar

from .crowds import crowded


def test_a_files_script_does_not_choose_the_holidays():
    frame = crowded().replace("T00", "アーセナル")
    frame.loc[0, "date"] = pd.Timestamp("2024-07-15")  # Marine Day in Japan
    assert prepare(Matches.from_frame(frame)).table.weekday[0] == "Monday"


@pytest.mark.parametrize(
    ("country", "monday", "days_off", "eves"),
    [
        ("", "2024-10-14", ["Saturday", "Sunday"], ["Friday", "Saturday"]),
        ("SA", "2024-10-14", ["Friday", "Saturday"], ["Thursday", "Friday"]),
        ("AE", "2021-11-08", ["Friday", "Saturday"], ["Thursday", "Friday"]),
        ("AE", "2022-11-07", ["Saturday", "Sunday"], ["Friday", "Saturday"]),  # it moved in January 2022
    ],
)
def test_the_weekend_is_the_countrys(country, monday, days_off, eves):
    week = pd.DataFrame(calendar(pd.Series(pd.date_range(monday, periods=7)), country, ()))
    assert week.weekday[week.day_off].tolist() == days_off
    assert week.weekday[week.eve].tolist() == eves


def test_a_holiday_on_a_working_sunday_counts():
    assert calendar(pd.Series(pd.to_datetime(["2018-09-23"])), "SA", ())["weekday"].item() == "Public holiday"


def test_new_years_eve_is_an_eve_and_a_missing_date_is_not():
    assert calendar(pd.Series(pd.to_datetime(["2024-12-31", None])), "GB-ENG", ())["eve"].tolist() == [True, False]
