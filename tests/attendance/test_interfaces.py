import io
import runpy

import pandas as pd
import pytest

from core.attendance import SIMULATED

from ..conftest import ROOT
from ..test_pages import tables
from .crowds import crowded


def table(touchline, *options):
    code, out, err = touchline("attendance", SIMULATED, "--csv", *options)
    assert code == 0, err
    return pd.read_csv(io.StringIO(out)), err


def test_the_simulated_season_is_what_its_script_makes():
    made = runpy.run_path(str(ROOT / "data/build_attendance.py"))["season"]()
    assert made.to_csv(index=False).splitlines() == SIMULATED.read_text().splitlines()


def test_without_jax_the_other_models_are_printed(touchline, monkeypatch):
    monkeypatch.setattr("core.neural.extra.find_spec", lambda name: None)
    scores, err = table(touchline, "--since", "2025-12-01")
    assert scores.model.tolist() == ["pooled", "linear", "mean"] and scores.mape.idxmin() == 0
    assert "neural extra" in err and "empty stadium" in err


def test_fixtures_and_one_game(touchline):
    coming, _ = table(touchline, "--fixtures", "--input", "Rain (mm)")
    game = coming.iloc[0]
    one, _ = table(touchline, "--home", game.home, "--away", game.away, "--date", game.date, "--input", "Rain (mm)")
    assert len(coming) == 48 and one.forecast.item() == pytest.approx(game.forecast)
    assert len(table(touchline, "--fixtures", "--first", 100)[0]) == 140


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--since", "soon"], "not a date"),
        (["--since", "2030-01-01"], "No game from"),
        (["--since", "2000-01-01"], "too few"),
        (["--model", "oracle"], "Choose from"),
        (["--home", "Larkmoor Town"], "both"),
        (["--home", "Larkmoor Town", "--away", "larkmoor town"], "itself"),
    ],
)
def test_bad_options_name_the_cause(touchline, options, cause):
    code, _, err = touchline("attendance", SIMULATED, *options)
    assert code == 2 and cause in err


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ({}, "biggest of the next games"),
        ({"show": "Pick a game", "host": "Larkmoor Town", "on": "2026-05-04", "holidays": "United Kingdom"}, "4 May"),
        ({"show": "Accuracy", "split": "By date"}, "had not seen"),
        ({"show": "What draws a crowd", "inputs": "Rain (mm)"}, "Derby"),
        ({"show": "Set aside"}, "1 of the games"),
    ],
)
def test_the_page_answers_and_says_that_it_is_simulated(open_page, query, words):
    page = open_page("attendance", **query)
    assert not page.error and any(words in text.value for text in page.markdown)
    assert "simulated" in page.main.header[0].value


@pytest.mark.parametrize("columns", [["date", "home", "away", "attendance"], ["home", "away", "attendance"]])
def test_crowds_without_scores_work_from_the_sidebar(open_page, columns):
    earlier, latest = crowded(legs=2), crowded(legs=2, seed=1)
    earlier["date"] -= pd.Timedelta(weeks=52)
    latest.loc[80:, "attendance"] = None
    page = open_page("attendance")
    text = pd.concat([earlier, latest])[columns].rename(columns=str.title).to_csv(index=False)
    page.sidebar.file_uploader[0].set_value([("crowds.csv", text.encode(), "text/csv")]).run()
    assert not page.exception and not page.error
    assert any("170 crowds" in caption.value for caption in page.main.caption)
    assert any("biggest of the next games" in text.value for text in page.markdown)


def test_a_marked_period_becomes_an_input(open_page):
    page = open_page("attendance", show="What draws a crowd")
    rows = {"name": ["Half price"], "first": [pd.Timestamp("2025-10-01")], "last": [pd.Timestamp("2025-10-31")]}
    page.session_state["periods-kept"] = page.session_state["periods-start"] = pd.DataFrame(rows)
    assert "Half price" in tables(page.run())[0].Input.tolist()
