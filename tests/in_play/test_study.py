from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core import Matches, TouchlineError
from core.in_play import shapes
from core.in_play.events import read_events
from core.in_play.lineups import read_lineups
from core.in_play.rule import rule_chances, rule_picks
from core.in_play.steps import Steps
from core.in_play.study import study
from core.in_play.team_news import regulars, with_team_news

from .made_up import lineups_for, played_out

pytest.importorskip("jax")

FRAME, EVENTS = played_out(legs=14)


def prepared(frame=FRAME, table=EVENTS):
    events = read_events(table, Matches.from_frame(frame))
    return study(events, read_lineups(lineups_for(frame), events))


@pytest.fixture(scope="module")
def results():
    return prepared().run()


def test_every_model_learns_that_the_score_matters(results):
    accuracy = results.by_step.pivot(index="minute", columns="model", values="accuracy")
    assert set(accuracy) == {"live", "lstm", "cnn", "rule"}
    assert (accuracy.loc[90] > accuracy.loc[0] + 0.2).all()
    assert accuracy.loc[90].drop("rule").min() > 0.85


def test_later_events_cannot_change_an_earlier_step(results):
    """The last match gains three goals and a red card just after half-time. All else repeats exactly, seed and all."""
    frame = FRAME.copy()
    frame.loc[frame.index[-1], "away_goals"] += 3
    more = pd.DataFrame({"side": ["away"] * 3 + ["home"], "event": ["goal"] * 3 + ["red"]})
    more = more.assign(match_id=frame.index[-1], minute=46, added_time=0, player="Player3")
    changed = prepared(frame, pd.concat([EVENTS, more])).run()
    last = int(changed.tested.extras.match_id.argmax())
    for model, chances in results.chances.items():
        moved = abs(changed.chances[model] - chances).max(-1) > 1e-7
        assert not moved[last, :4].any(), model
        assert not np.delete(moved, last, 0).any(), model
        assert moved[last, 4:].all() or model == "rule"


@pytest.mark.parametrize("shape", [shapes.LSTM, shapes.CNN, shapes.Shape("cnn", 2, 16, 0.2, kernel=3)])
def test_each_network_learns_a_pattern_that_needs_memory(shape):
    """An input shows the result at minute 15 and at no other step."""
    base = prepared()
    team = np.zeros_like(base.steps.team)
    team[:, 1, :3] = 3 * np.eye(3)[base.outcome]
    planted = replace(base, steps=Steps(team, base.steps.slots))
    right = (planted.train(shape)(planted.steps).argmax(-1) == base.outcome[:, None])[base.split :].mean(0)
    assert right[1:].min() > 0.95
    assert right[0] < 0.6


def test_the_seed_decides_the_training(results):
    again, other = (replace(prepared(), seed=seed).train(shapes.CNN).curve for seed in (0, 1))
    assert np.array_equal(again, results.curves["cnn"])
    assert not np.array_equal(other, again)


def test_misses_are_split_by_line(results):
    misses = results.misses("live", 45).set_index("line")
    chances, outcome = results.at("live", 45)
    missed = chances.argmax(1) != outcome
    assert misses.goals_missed.sum() == pytest.approx(results.tested.goals.sum(0)[missed].mean())
    assert misses.goals_right["Defence"] > 2 * misses.goals_right["Goalkeeper"] > 0


def test_a_side_without_its_regulars_is_marked_down_if_such_sides_lost_before():
    matches = Matches.from_frame(FRAME)
    rested = matches.extras.match_id[(matches.outcome == 2) & (np.arange(len(matches)) % 3 == 0)]
    listed = lineups_for(FRAME)
    listed.loc[listed.match_id.isin(rested) & (listed.side == "home"), "player"] += listed.match_id.astype(str)
    lineups = read_lineups(listed, read_events(EVENTS, matches))
    shares = regulars(lineups, matches)
    assert np.isnan(shares[:, :5]).all()
    assert shares[0, rested.index[-1]] == 0
    rates, no_ratings = np.full((2, len(matches)), 1.3), np.full(len(matches), np.nan)
    home, away = with_team_news(rates, lineups, matches, no_ratings, 500)[:, rested.index[-1]]
    assert home < 1.1 < 1.5 < away


def test_the_rule_on_paper():
    score = np.array([[[0, 0, 0, 1, 1], [0, 0, 0, 0, 0]], [[0, 1, 1, 1, 1], [0, 0, 0, 0, 0]]])
    reds = np.array([[[0] * 5, [0] * 5], [[0] * 5, [0, 0, 1, 1, 1]]])
    picks = rule_picks(np.array([3, np.nan]), np.ones((2, 2)), score, reds)
    assert picks.tolist() == [[0, 1, 2, 1, 1], [1, 1, 0, 0, 0]]
    assert (rule_chances(picks, picks, np.array([2, 2])).argmax(-1) == picks).all()


def test_too_few_matches_are_refused():
    with pytest.raises(TouchlineError, match="at least 100 matches"):
        prepared(*played_out(legs=2))
