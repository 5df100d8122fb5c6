"""Every page and command gives the same table and the same fixtures left."""

import io

import numpy as np
import pandas as pd
import pytest

from core.season import Award, Deduction, Rules, to_settings

from ..conftest import ROOT
from ..leagues import simulated
from ..test_pages import paste, tables


def random_league(seed):
    """Results, a postponed match and part of the fixture list, under rules with a deduction and an award."""
    rng = np.random.default_rng(seed)
    frame = simulated(int(rng.integers(5, 9)), seed=seed)
    played, listed = int(len(frame) * rng.uniform(0.3, 0.7)), int(rng.integers(0, 5))
    walkover = frame.iloc[played + int(rng.integers(0, 5))]
    frame.loc[[int(rng.integers(played)), *range(played, len(frame))], ["home_goals", "away_goals"]] = np.nan
    rules = Rules(
        win=int(rng.integers(2, 4)),
        meetings=2,
        deductions=(Deduction("T01", int(rng.integers(1, 6))),),
        awards=(Award(walkover.home, walkover.away, 3, 0),),
    )
    return frame[: played + listed], rules, len(frame) - played


@pytest.mark.parametrize("seed", range(3))
def test_pages_and_commands_agree(seed, touchline, open_page, tmp_path):
    frame, rules, left = random_league(seed)
    frame.to_csv(results := tmp_path / "results.csv", index=False)
    (settings := tmp_path / "rules.json").write_text(to_settings(rules))
    table, projected, fixtures = (
        pd.read_csv(io.StringIO(touchline(command, results, "--rules", settings, "--csv")[1]))
        for command in ("table", "project", "predict")
    )
    points = table.set_index("team").points.to_dict()
    assert projected.set_index("team").points.to_dict() == points and len(fixtures) == left
    to_play = pd.concat([fixtures.home, fixtures.away]).value_counts()
    assert (table.set_index("team").played.add(to_play, fill_value=0) == 2 * (len(table) - 1)).all()
    assert (fixtures.inferred == fixtures.date.isna()).all()

    app = open_page("rules")
    paste(app, frame)
    app.run().session_state["link_read"] = True
    visit = app.session_state["visit"]
    scope = (None, app.session_state["analysis"].snapshot.label)
    visit.held[visit.slot].league.rules[scope] = rules
    for page in ("rules", "projection", "suspended"):
        shown = tables(app.switch_page(str(ROOT / f"pages/{page}.py")).run())[0]
        assert shown.set_index("Team").Points.astype(int).to_dict() == points, page
    app.switch_page(str(ROOT / "pages/fixtures.py")).run().selectbox(key="round").select("All the fixtures left")
    shown = tables(app.run())[0]
    assert sorted(zip(shown.Home, shown.Away, strict=True)) == sorted(zip(fixtures.home, fixtures.away, strict=True))


def test_the_command_line_asks_how_long_the_season_is(touchline, tmp_path):
    frame = simulated(6, 1)
    frame.loc[4, ["home_goals", "away_goals"]] = np.nan
    frame.to_csv(path := tmp_path / "half.csv", index=False)
    code, out, err = touchline("project", path)
    assert (code, out) == (2, "") and "--meetings" in err.splitlines()[-1]
    assert touchline("table", path)[0] == touchline("project", path, "--meetings", 2)[0] == 0
    assert "--meetings" in touchline("predict", path)[2]
    assert len(touchline("predict", path, "--meetings", 2, "--csv")[1].splitlines()) == 1 + 16
