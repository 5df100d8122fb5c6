import io

import pandas as pd
import pytest
from pytest import approx

from core.league.value import PREMIER_LEAGUE

from .leagues import simulated

MAY_2015 = (PREMIER_LEAGUE, "--season", "2014/15", "--first", 340)


@pytest.fixture
def printed(touchline):
    def run(*arguments):
        code, out, _ = touchline(*arguments, "--csv")
        assert code == 0
        return pd.read_csv(io.StringIO(out))

    return run


def test_predict_one_match(printed):
    row = printed("predict", *MAY_2015, "--model", "ratio", "--home", "leicester", "--away", "Newcastle").iloc[0]
    assert ",".join(row.index[:9]) == "home,away,home_rate,away_rate,p_home,p_draw,p_away,likeliest_score,p_likeliest"
    assert (row.home, row.likeliest_score) == ("Leicester", "1-0")
    assert (row.home_rate, row.away_rate, row.p_likeliest) == approx((1.417683, 0.893325, 0.140579), abs=1e-6)


def test_predict_the_remaining_fixtures(printed):
    table = printed("predict", *MAY_2015)
    assert list(table.p_home + table.p_draw + table.p_away) == approx([1] * 40)


def test_predict_needs_no_choice_of_competition(printed, tmp_path):
    north, south = (
        simulated(4).assign(league="North"),
        simulated(4).replace("^T", "U", regex=True).assign(league="South"),
    )
    both = pd.concat([north, south], ignore_index=True)
    both.loc[[11, 23], ["home_goals", "away_goals"]] = None
    both.to_csv(tmp_path / "both.csv", index=False)
    assert sorted(printed("predict", tmp_path / "both.csv").home) == sorted(both.home[[11, 23]])


def test_strengths(printed):
    table = printed("strengths", *MAY_2015)
    assert list(table)[:4] == ["team", "attack", "defence", "overall"]
    assert len(table) == 20 and set(table.team[:2]) <= {"Chelsea", "Manchester City", "Arsenal"}


def test_backtest(printed, tmp_path):
    out = tmp_path / "out.csv"
    table = printed(
        "backtest", PREMIER_LEAGUE, "--since", "2025-07-01", "--model", "dynamic", "--model", "elo", "--forecasts", out
    )
    assert list(table)[:5] == ["model", "matches", "rps", "log_loss", "accuracy"] and list(table.matches) == [380, 380]
    forecasts = pd.read_csv(out)
    assert list(forecasts)[:7] == ["model", "date", "home", "away", "p_home", "p_draw", "p_away"]
    assert len(forecasts) == 760 and forecasts.date[0] == "2025-08-15"


def test_a_readable_table_and_notices_apart(touchline):
    code, out, err = touchline("strengths", PREMIER_LEAGUE, "--model", "poisson")
    assert code == 0 and out.split()[:2] == ["team", "attack"] and "Older results" in err and "Older" not in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["predict", PREMIER_LEAGUE, "--home", "Arsenal"], "both --home and --away"),
        (["predict", PREMIER_LEAGUE, "--home", "Arsenal", "--away", "arsenal"], "cannot play itself"),
        (["strengths", PREMIER_LEAGUE, "--model", "magic"], 'no model called "magic"'),
        (["strengths", PREMIER_LEAGUE, "--season", "1999/00"], "2014/15"),
        (["strengths", PREMIER_LEAGUE, "--until", "03/04/2020"], "like 2020-03-13"),
        (["backtest", PREMIER_LEAGUE, "--since", "2040-01-01"], "nothing to test"),
        (["strengths", "no-such-file.csv"], "no-such-file.csv"),
    ],
)
def test_bad_input_exits_2_with_one_message(touchline, arguments, cause):
    code, out, err = touchline(*arguments)
    assert (code, out) == (2, "") and cause in err and err.count("\n") == 1
