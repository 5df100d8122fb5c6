"""Odds from the file or typed in, the grids that typed figures give, and the `bets` command."""

import io

import numpy as np
import pandas as pd
import pytest

from core import Matches, Staking, TouchlineError, fit, parse_odds
from core.betting.implied import grid_from_goals, grid_from_odds
from core.models import models
from core.scores import fair_chances

from .common import GOALS, ODDS, WHOLE, analyse, league_frame

SCORE_MODELS = [name for name, model in models().items() if model.scores]


@pytest.mark.parametrize(
    "text", ["2 3.5 4", " 2.00, 3.50, 4.00", "2,3.5,4", "2,0 3,5 4,0", "2;3,5;4", "evens 5/2 3/1", "+100\t+250\t+300"]
)
def test_odds_as_people_type_them(text):
    assert parse_odds(text) == (2, 3.5, 4)


@pytest.mark.parametrize("text", ["", "2 3.5", "2 3.5 4 5", "1 3.5 4", "2 x 4", "20 3.5 4", "1.1 1.2 1.3", "inf 2 2"])
def test_slips_are_refused(text):
    with pytest.raises(TouchlineError):
        parse_odds(text)


@pytest.mark.parametrize("name", SCORE_MODELS)
def test_typed_figures_give_the_grid_of_the_models_own_law(name):
    model = fit(Matches.from_frame(WHOLE), name)
    grid = model.predict("T01", "T02")
    assert grid_from_goals(model.law, *grid.expected_goals).cells[:5, :5] == pytest.approx(grid.cells[:5, :5], abs=1e-4)
    assert grid_from_odds(model.law, tuple(1 / grid.outcomes)).cells[:5, :5] == pytest.approx(
        grid.cells[:5, :5], abs=1e-4
    )
    for goals in [(0.2, 0.3), (4.5, 0.3), (30, 25)]:
        assert grid_from_goals(model.law, *goals).expected_goals == pytest.approx(goals, abs=1e-3)
    for odds in [(1.05, 15, 41), (2.9, 2.6, 3.1)]:
        chances = fair_chances(np.array(odds)[:, None])[0]
        assert grid_from_odds(model.law, odds).outcomes == pytest.approx(chances, abs=1e-3)


def test_typed_goals_under_poissons_law():
    law = fit(Matches.from_frame(WHOLE), "poisson").law
    assert grid_from_goals(law, 2, 1).chance(2, 1) == pytest.approx(2 * np.exp(-3), abs=1e-5)
    with pytest.raises(TouchlineError, match="must be from"):
        grid_from_goals(law, 0, 1)


def test_typed_odds_follow_their_match_through_new_results_and_a_new_date():
    analysis = analyse(league_frame())
    match = analysis.fixture_names()[-1]
    prices = analysis.with_price(match, (2, 3.5, 4)).league.prices
    later = league_frame(80)
    later.loc[(later.home == match.home) & (later.away == match.away), "date"] += pd.Timedelta(days=3)
    typed = analyse(later.drop(columns=ODDS), prices=prices)
    bets = typed.coming_bets(Staking())
    assert bets.odds.tolist() == [2, 3.5, 4] and set(bets.home) == {match.home}
    assert typed.bets.priced_fixture(match.home, match.away).odds[:, 0].tolist() == [2, 3.5, 4]
    assert np.isnan(typed.bets.priced_fixture(match.home, match.away, neutral=True).odds).all()
    assert typed.with_price(match, None).coming_bets(Staking()).empty


def test_typed_odds_move_no_forecast_and_no_past_bet():
    analysis = analyse(league_frame())
    typed = analyse(league_frame()).with_price(analysis.fixture_names()[0], (2, 3.5, 4))
    assert typed.bets.priced_forecasts().p_home.equals(analysis.bets.priced_forecasts().p_home)
    assert typed.betting_record(None, Staking()).summary == analysis.betting_record(None, Staking()).summary


def test_a_past_bet_knows_neither_its_result_nor_its_odds_nor_any_adjustment():
    changed = league_frame()
    changed.loc[70:74, [*GOALS, *ODDS]] = 9, 0, 1.1, 10, 20
    first = analyse(league_frame()).betting_record("2024-10-01", Staking())
    second = analyse(changed).with_adjustment("T01", 2).betting_record("2024-10-01", Staking())
    assert (first.chances == second.chances).all()


@pytest.fixture
def run(touchline, tmp_path):
    def run(frame, command, *options):
        frame.to_csv(tmp_path / "league.csv", index=False)
        code, out, notes = touchline(command, tmp_path / "league.csv", *options, "--csv")
        return None if code else pd.read_csv(io.StringIO(out)), notes

    return run


def test_the_command_prices_the_coming_fixtures(run):
    bets, _ = run(league_frame(), "bets")
    assert list(bets)[:8] == ["date", "home", "away", "bet", "odds", "chance", "edge", "stake"] and len(bets) == 45
    forecasts, _ = run(league_frame(), "predict")
    assert bets.chance.tolist() == forecasts[["p_home", "p_draw", "p_away"]].to_numpy().ravel().tolist()
    assert bets.edge.to_numpy() == pytest.approx(bets.chance * bets.odds - 1)
    assert ((bets.stake > 0) == (bets.edge > 0)).all()
    adjusted, notes = run(league_frame(), "bets", "--adjust", "T01=-1")
    moved = (bets.home == "T01") | (bets.away == "T01")
    assert "T01 -1" in notes and ((adjusted.chance - bets.chance).abs() > 1e-6).equals(moved)


def test_a_match_whose_day_has_passed_is_no_bet(run):
    frame = league_frame()
    frame.loc[3, GOALS] = np.nan
    bets, notes = run(frame, "bets")
    assert len(bets) == 45 and "1 fixture dated before" in notes


def test_past_returns_can_be_worked_out_from_the_backtests_file(run, tmp_path):
    run(league_frame(), "backtest", "--since", "2024-09-15", "--forecasts", tmp_path / "out.csv")
    made = pd.read_csv(tmp_path / "out.csv")
    odds = made[ODDS].to_numpy()
    backed = made[["p_home", "p_draw", "p_away"]].to_numpy() * odds > 1
    won = np.sign(made.home_goals - made.away_goals).to_numpy()[:, None] == [1, 0, -1]
    record, notes = run(league_frame(), "bets", "--since", "2024-09-15")
    assert list(record)[:6] == ["bets", "staked", "profit", "yield", "yield_low", "yield_high"]
    assert record.bets[0] == backed.sum() and record.profit[0] == pytest.approx((won * odds - 1)[backed].sum())
    assert "No profit is shown" in notes


def test_without_odds_the_command_says_so(run):
    bets, notes = run(league_frame().drop(columns=ODDS), "bets")
    assert bets.empty and "No coming fixture has odds" in notes
    record, notes = run(league_frame().drop(columns=ODDS), "bets", "--since", "2024-09-15")
    assert record is None and "no past bets" in notes
