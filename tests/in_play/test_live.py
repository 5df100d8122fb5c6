import io
from dataclasses import asdict, replace

import numpy as np
import pandas as pd
import pytest
from scipy.linalg import expm
from scipy.stats import skellam

import core
from core import Matches, TouchlineError
from core.in_play import clock
from core.in_play.constants import Constants, constants_on
from core.in_play.events import read_events
from core.in_play.fit import fit_constants
from core.in_play.live import Live, follow
from core.in_play.timeline import timeline, turning_point, typed_incidents
from core.league.value import PREMIER_LEAGUE
from core.models import models, pairing
from core.models.laws import Poisson
from tests.leagues import simulated

from .made_up import played_out

RATES = np.array([[1.6], [1.1]])
EVEN = Constants(rise=0, first_added=0, second_added=10, leading=0, trailing=0, settled=0)
TEAMS = ("--home", "Arsenal", "--away", "Chelsea", "--season", "2015/16")


@pytest.mark.parametrize("name", [name for name, model in models().items() if model.scores])
def test_kick_off_is_the_pre_match_forecast(name):
    model = core.fit(Matches.from_frame(simulated(legs=4)), name)
    grid = follow(model, pairing(model.matches, "T01", "T02")).at(0)
    assert grid.cells == pytest.approx(model.predict("T01", "T02").cells, abs=1e-6)


def test_without_a_score_effect_the_goals_to_come_are_poisson():
    home, away = RATES[:, 0] * 0.4 * np.exp([EVEN.their_red, EVEN.own_red])  # 40 of 100 minutes are left
    chances = Live(Poisson(), RATES, EVEN).at(60, (0, 1), (0, 1)).outcomes
    assert chances == pytest.approx([skellam.sf(1, home, away), skellam.pmf(1, home, away), skellam.cdf(0, home, away)])


def test_the_chain_agrees_with_a_matrix_exponential():
    constants, size = replace(EVEN, leading=-0.2, trailing=0.3), 16
    generator = np.zeros((size + 1,) * 4)
    for home, away in np.ndindex(size, size):
        effects = np.exp([(-0.2, 0.3), (0, 0), (0.3, -0.2)][1 - np.sign(home - away)]) * RATES[:, 0]
        generator[home, away, [home + 1, home, home], [away, away + 1, away]] = *effects, -effects.sum()
    flat = generator.reshape((size + 1) ** 2, -1)
    whole, rest = (expm(flat * share).reshape(generator.shape)[..., :size, :size] for share in (1, 0.7))
    expected = (rest[0, 1] * (Poisson().cells(*RATES[:, 0], size) / whole[0, 0].clip(1e-30)) ** 0.49)[:7, :7]
    found = Live(Poisson(), RATES, constants).at(30, (0, 1)).cells[:7, :7]
    assert found / found.sum() == pytest.approx(expected / expected.sum(), abs=1e-9)


def test_time_runs_out_in_order_and_added_time_counts():
    moments = np.array([clock.parse(text) for text in ("0", "45", "45+1", "HT", "46", "90", "90+2", "99", "FT")])
    left = Constants().share_left(moments)
    assert (left[0], left[-1]) == (pytest.approx(1), 0)
    assert (np.diff(left) < 0).all()
    live = Live(Poisson(), RATES)
    assert 0.87 < live.at(90, (1, 0)).outcomes[0] < 0.95
    assert live.at(clock.FULL_TIME, (1, 0)).chance(1, 0) == 1


def test_only_added_time_is_quieter_in_a_settled_match():
    constants = replace(EVEN, settled=np.log(0.5))
    assert constants.share_left(np.array([60.0] * 3), np.array([1, 2, -3])) == pytest.approx([0.4, 0.35, 0.35])
    assert Live(Poisson(), RATES, constants).at(90, (0, 2)).expected_goals == pytest.approx([0.08, 2.055])


def test_a_match_has_the_added_time_of_its_date_and_an_undated_one_has_todays():
    model = core.fit(Matches.from_frame(simulated()))
    undated = pairing(model.matches, "T01", "T02")
    days = np.array(["2015-05-02", "2021-06-30", "2022-12-31", "2023-01-01", "2040-01-01"], "datetime64[D]")
    lengths = [follow(model, replace(undated, date=day[None])).constants.second_added for day in days]
    assert lengths == [3.66, 3.66, 5.98, 7.15, 7.15]
    assert follow(model, undated).constants == Constants()


def test_options_change_only_what_they_name_in_an_old_match(touchline, tmp_path):
    (tmp_path / "same.csv").write_text("constant,value\nrise,0.349\n")
    state = ("live", PREMIER_LEAGUE, *TEAMS, "--until", "2015-10-01", "--minute", 80, "--score", "1-0", "--csv")
    usual = touchline(*state)[1]
    assert touchline(*state, "--added-time", 3.66)[1] == usual
    assert touchline(*state, "--constants", tmp_path / "same.csv")[1] == usual
    assert touchline(*state, "--added-time", 8)[1] != usual


def test_a_fit_keeps_its_own_eras_constants_where_the_events_are_silent():
    frame, events = played_out(legs=4)
    frame["date"] -= pd.Timedelta(weeks=520)
    events = read_events(events[events.event == "goal"], Matches.from_frame(frame))
    found = fit_constants(events, np.tile([[1.5], [1.1]], len(events)))
    assert found.own_red == pytest.approx(constants_on(np.datetime64("2014-01-01")).own_red)


def test_a_run_of_matches_keeps_its_own_events():
    frame, events = played_out(legs=2)
    run = read_events(events, Matches.from_frame(frame))[20:50]
    assert len(run) == 30
    assert (run.score(np.array([clock.FULL_TIME]))[..., 0] == run.matches.goals).all()


def test_a_side_that_is_behind_scores_faster():
    live = Live(Poisson(), RATES)
    assert live.at(60, (0, 1)).expected_goals[0] > live.at(60, (0, 0)).expected_goals[0] * 1.05


@pytest.mark.parametrize(
    ("rates", "score", "reds"), [((30, 28), (15, 17), (0, 4)), ((0, 2), (3, 0), (0, 0)), ((1, 1), (60, 0), (4, 4))]
)
def test_extreme_states_give_a_proper_grid(rates, score, reds):
    cells = Live(Poisson(), np.array(rates, float)[:, None]).at(50, score, reds).cells
    assert cells.min() >= 0
    assert cells[score[0] :, score[1] :].sum() == pytest.approx(1)


def test_a_typed_match_is_followed_to_the_whistle():
    live = Live(Poisson(), RATES)
    path = timeline(live, typed_incidents(["23', 90 + 6", "45+2"], ["", "71"]))
    assert path.score[path.event != ""].tolist() == ["1-0", "1-1", "1-1", "2-1"]
    assert path.elapsed.is_monotonic_increasing
    assert path.set_index("minute").p_home["80"] == pytest.approx(live.at(80, (1, 1), (0, 1)).outcomes[0])
    assert path.p_home.iloc[-1] == 1
    assert turning_point(path)[1].minute == "90+6"
    assert turning_point(timeline(live, typed_incidents(["", ""]))) is None


def test_the_fit_finds_planted_constants():
    planted = Constants(0.1, 2.5, 6.0, leading=-0.2, trailing=0.25, own_red=-0.2, their_red=0.2, settled=-0.6)
    frame, events = played_out(legs=200, constants=planted)
    found = fit_constants(read_events(events, Matches.from_frame(frame)), np.tile([[1.5], [1.1]], len(frame)))
    assert asdict(found) == pytest.approx(asdict(planted), rel=0.1, abs=0.06)


def test_the_command_equals_predict_at_kick_off(touchline):
    live, match = (
        pd.read_csv(io.StringIO(touchline(name, PREMIER_LEAGUE, *TEAMS, "--csv")[1])) for name in ("live", "predict")
    )
    columns = ["p_home", "p_draw", "p_away"]
    assert live[columns].to_numpy() == pytest.approx(match[columns].to_numpy())


def test_refitted_constants_can_be_used(touchline, tmp_path):
    frame, events = played_out(legs=20, constants=Constants(second_added=18))
    frame.to_csv(results := tmp_path / "results.csv", index=False)
    events.to_csv(tmp_path / "events.csv", index=False)
    (tmp_path / "constants.csv").write_text(
        touchline("fit-live", results, "--events", tmp_path / "events.csv", "--csv")[1]
    )
    state = ("live", results, "--home", "T01", "--away", "T02", "--minute", 90, "--score", "1-0", "--csv")
    usual, longer = (
        pd.read_csv(io.StringIO(touchline(*state, *more)[1])).p_home[0]
        for more in ((), ("--constants", tmp_path / "constants.csv"))
    )
    assert longer < usual - 0.03


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--minute", "soon", "not a minute"),
        ("--minute", "60+2", "not a minute"),
        ("--minute", "500", "not a minute"),
        ("--score", "1", "like 1-0"),
        ("--score", "99-0", "0 to 60 goals"),
        ("--reds", "5-0", "abandoned"),
        ("--added-time", "nan", "Added time"),
    ],
)
def test_the_command_refuses_an_impossible_state(touchline, option, value, cause):
    code, _, message = touchline("live", PREMIER_LEAGUE, *TEAMS, option, value)
    assert code == 2
    assert cause in message


def test_nothing_is_typed_after_the_whistle():
    with pytest.raises(TouchlineError, match="final whistle"):
        typed_incidents(["FT", ""])
