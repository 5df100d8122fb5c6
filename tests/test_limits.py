"""Work that would take minutes or gigabytes is refused at once, or waits its turn. Real data are never refused."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
import pytest

import core
from core import Analysis, League, Matches, TouchlineError, attendance
from core.evaluation.backtest import forecast, since
from core.league.edits import Edit
from core.models import limits, models
from core.reading import File, opened
from core.season import Season, project
from core.serving.cache import Cache
from core.serving.opened import OpenedLeague
from core.serving.quota import Tab, UploadQuota

from .attendance.crowds import crowded
from .leagues import simulated


def test_a_dynamic_fit_is_limited_by_the_teams_that_are_joined(monkeypatch):
    frame = simulated(60, 1)
    other = frame.assign(home="Other " + frame.home, away="Other " + frame.away, competition="Other")
    two_leagues = core.read(frame.assign(competition="One"), other, as_written=True)
    monkeypatch.setattr(limits, "MAX_DYNAMIC_WORK", 3_540 * 60**2)
    limits.check_fit("dynamic", two_leagues)
    monkeypatch.setattr(limits, "MAX_DYNAMIC_WORK", 3_000 * 60**2)
    with pytest.raises(TouchlineError, match=r"Among 60 teams .* up to 3,000 results, and there are 3,540"):
        core.fit(two_leagues)
    assert core.fit(two_leagues, "elo")
    monkeypatch.setattr(limits, "MAX_ADDITIVE_TEAMS", 59)
    with pytest.raises(TouchlineError, match=r"up to 59 teams .* there are 60"):
        core.fit(two_leagues, "additive")


def test_a_walk_is_refused_with_the_number_of_weeks_that_would_do(monkeypatch):
    matches = Matches.from_frame(simulated(10, 2))
    monkeypatch.setattr(limits, "MAX_REFIT_WORK", 16_000)  # five fits of a little over 3,000 each
    trial = since(matches, "2024-10-01")
    with pytest.raises(TouchlineError, match=r"in 10 different weeks.* the limit is 5\."):
        forecast(trial, "poisson")
    assert len(forecast(trial.single_split(), "poisson").chances) == 50
    assert len(forecast(since(matches, "2024-11-05"), "poisson").chances) == 25


@pytest.mark.parametrize("name", ["internationals", "many-leagues"])
def test_every_model_may_be_tested_on_the_whole_of_the_largest_real_files(shared, name):
    matches = core.read(shared / f"data/{name}.csv", as_written=True)
    rows = np.unique(since(matches, "1800-01-01").stops).tolist()
    assert len(rows) > 150
    for model in models():
        limits.check_fit(model, matches)
        limits.check_walk(model, matches, rows)


def test_a_large_league_is_simulated_fewer_times():
    stopped = core.snapshot(Matches.from_frame(simulated(40, 2)), first=60)
    with pytest.raises(TouchlineError, match="up to 2,666,666 times"):  # 1,500 fixtures
        project(Season.of(stopped), core.fit(stopped.known), 3_000_000)


@pytest.mark.parametrize(
    ("limit", "most", "message"),
    [
        ("games.MAX_CROWDS", 179, "up to 179 games with a crowd, and there are 180"),
        ("games.MAX_HOSTS", 9, "up to 9 home teams, and there are 10"),
        ("evaluation.MAX_IN_FOLDS", 179, "up to 179 games, and there are 180. Hold games back by date"),
    ],
)
def test_too_many_crowds_are_refused(monkeypatch, limit, most, message):
    monkeypatch.setattr(f"core.attendance.{limit}", most)
    with pytest.raises(TouchlineError, match=message):
        attendance.backtest(attendance.prepare(Matches.from_frame(crowded())))


def test_large_leagues_take_turns_and_small_ones_do_not_wait(monkeypatch):
    monkeypatch.setattr("core.analysis.topic.MANY_TEAMS", 5)
    cache, fitting, waiting, may_finish = Cache(), threading.Event(), threading.Event(), threading.Event()

    @contextmanager
    def working(what):
        if what.startswith("Waiting"):
            waiting.set()
        elif what.startswith("Fitting") and not fitting.is_set():
            fitting.set()
            may_finish.wait(60)
        yield None

    def fit(teams):
        league = League("", (opened(simulated(teams).to_csv(index=False)),))
        return len(Analysis(league, cache=cache, working=working).model.teams)

    with ThreadPoolExecutor() as pool:
        first = pool.submit(fit, 6)
        assert fitting.wait(60)
        second = pool.submit(fit, 8)
        assert waiting.wait(60) and fit(4) == 4 and not second.done()
        may_finish.set()
        assert (first.result(), second.result()) == (6, 8)


def test_tabs_share_the_room_and_a_closed_one_frees_its_part():
    room, one, other, file = UploadQuota(10), Tab(), Tab(), File("a", bytes(6))
    room.note(one, [file, File("the same content", file.content)])
    room.claim(other, [File("b", bytes(4))])
    with pytest.raises(TouchlineError, match="no room"):
        room.claim(other, [File("c", bytes(1))])
    del one
    room.claim(other, [file])


def test_undo_lets_go_of_the_oldest_replaced_files(monkeypatch):
    monkeypatch.setattr("core.league.history.MAX_BYTES", 25)
    first, *later = (League("", (File(name, name.encode() * 10),)) for name in "abcde")
    kept = OpenedLeague(first, None)
    for league in later:
        kept.apply(Edit.between(kept.league, league))
    assert {file.name for file in kept.files} == {"c", "d", "e"}


def test_an_upload_is_refused_when_there_is_no_room(open_page, monkeypatch):
    monkeypatch.setattr("pages.ui.session.QUOTA", UploadQuota(4_000))
    app = open_page("your_data")
    app.sidebar.file_uploader[0].set_value([("small.csv", simulated(6).to_csv(index=False).encode(), "text/csv")]).run()
    assert not app.error and "30 results read" in str([caption.value for caption in app.sidebar.caption])
    app.sidebar.file_uploader[0].set_value([("big.csv", simulated(12).to_csv(index=False).encode(), "text/csv")]).run()
    assert "no room" in app.error[0].value and not app.exception


def test_ctrl_c_ends_a_command_quietly(touchline, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(attendance, "backtest", interrupted)
    assert touchline("attendance", attendance.SIMULATED, "--model", "mean")[:2] == (130, "")
