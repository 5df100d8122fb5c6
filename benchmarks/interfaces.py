"""Time each feature through Python and the command line on five inputs, and see how its cost grows."""

import subprocess
import sys
import tempfile
import tracemalloc
from collections.abc import Callable, Sized
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import core
from core import Analysis, CutOff, League, Staking, attendance
from core.evaluation.backtest import after_cut_off, forecast, since
from core.in_play.live import follow
from core.league.file import from_file, to_bytes
from core.markets import forecast_table
from core.models import models, pairing
from core.reading import File, opened
from core.report import published_page
from core.season import Season, project, settle
from core.teams import profile

from .common import arguments, report, side_by_side
from .inputs import write_inputs

Feature = tuple[Callable[[], object], list[str]]


def features(path: Path) -> dict[str, Feature]:
    """Each feature's own work, given the matches and the fit, and the arguments of its whole command."""
    stopped = core.snapshot(core.read(path))
    model = core.fit(stopped.known)
    home, away = stopped.known.names(stopped.known.sides[:, -1])
    pair, teams = pairing(stopped.known, home, away), ["--home", home, "--away", away]
    return {
        "matches": (partial(core.read, path), []),
        "strengths": (lambda: profile(core.fit(stopped.known), stopped.current.present), []),
        "table": (lambda: Season.of(stopped).table(), []),
        "predict": (lambda: forecast_table(model, Season.of(stopped).remaining + pair), []),
        "project": (lambda: project(Season.of(stopped), model), []),
        "settle": (lambda: settle(Season.of(stopped), "row-sum", lambda: None), ["--method", "row-sum"]),
        "backtest": (lambda: forecast(after_cut_off(stopped), "dynamic"), []),
        "live": (lambda: follow(model, pair).at(60, (1, 0)), [*teams, "--minute", "60", "--score", "1-0"]),
    }


def whole_features(league: League, cut_off: CutOff, folder: Path) -> dict[str, Feature]:
    """Those that only an `Analysis` offers. Each starts from the files' bytes, with nothing cached."""

    def fresh() -> Analysis:
        return Analysis(league, cut_off)

    return {
        "week": (lambda: fresh().moves(), []),
        "publish": (lambda: published_page(fresh()), ["--out", str(folder / "page.html")]),
        "bets": (lambda: fresh().coming_bets(Staking()), []),
    }


def timings(path: Path, folder: Path) -> dict[str, str]:
    league = League(path.stem, (opened(path),))
    cells = timed([path], features(path) | whole_features(league, CutOff(), folder))
    core.save_league(league, saved := folder / "league.touchline.json")
    of_saved = timed([saved], {"strengths": (lambda: Analysis(core.load_league(saved)).strengths(), [])})
    return cells | {"strengths, from a league file": of_saved["strengths"]}


def world_cup(shared: Path, folder: Path) -> dict[str, str]:
    """After a week of 2022's, with every international as history."""
    tournament, history = shared / "data/formats/world-cup-2022.json", shared / "data/internationals.csv"
    league = League("World Cup", (opened(tournament),), history=(opened(history),))
    cut_off = CutOff(until="2022-11-27")
    jobs = {"project": (lambda: Analysis(league, cut_off).projection(), []), **whole_features(league, cut_off, folder)}
    return timed([tournament, "--history", history, "--until", cut_off.until], jobs)


def timed(data: list[object], jobs: dict[str, Feature]) -> dict[str, str]:
    """A feature that refuses the data gets a dash."""
    cells = {}
    for command, (job, options) in jobs.items():
        line = [sys.executable, "-m", "core", command, *data, *options, "--csv"]
        try:
            inside, outside = side_by_side(job, partial(subprocess.run, line, capture_output=True), rounds=3)
            cells[command] = f"{inside:.3f} / {outside:.2f}"
        except core.TouchlineError:
            cells[command] = "-"
    return cells


def peak(job: Callable[[], object]) -> int:
    tracemalloc.start()
    job()
    most = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return most


def multiples(jobs: dict[str, Callable[[Any], object]], large: Sized, small: Sized) -> list[dict[str, object]]:
    rows = []
    for name, job in jobs.items():
        more, fewer = partial(job, large), partial(job, small)
        slow, quick = side_by_side(more, fewer, rounds=5)
        rows.append(
            {"what": name, "matches": len(large) / len(small), "time": slow / quick, "memory": peak(more) / peak(fewer)}
        )
    return rows


def model_growth(frames: list[pd.DataFrame]) -> list[dict[str, object]]:
    jobs = {f"fit {name}": partial(core.fit, model=name) for name, model in models().items() if model.scores}
    jobs["backtest dynamic"] = lambda matches: forecast(since(matches, "1900-01-01"), "dynamic")
    jobs["project"] = lambda matches: project(Season.of(core.snapshot(matches)), core.fit(matches))
    return multiples(jobs, *map(core.read, frames))


def league_growth(frames: list[pd.DataFrame]) -> list[dict[str, object]]:
    """From a file's text. Every match is given the same odds, so that there are bets to test."""

    def league(frame: pd.DataFrame) -> League:
        return League("England", (opened(frame.to_csv(index=False)),))

    jobs: dict[str, Callable[[pd.DataFrame], object]] = {
        "week": lambda frame: Analysis(league(frame)).moves(),
        "publish": lambda frame: published_page(Analysis(league(frame))),
        "bets --since": lambda frame: Analysis(league(frame)).betting_record("1900-01-01", Staking()).summary,
        "league file": lambda frame: from_file(File("saved", to_bytes(league(frame)))),
    }
    return multiples(jobs, *(frame.assign(odds_home=2.2, odds_draw=3.4, odds_away=3.3) for frame in frames))


def crowd_growth(path: Path) -> list[dict[str, object]]:
    """Five leagues over four seasons, against a tenth of them cut in two ways."""

    def forecast_all(matches: core.Matches) -> object:
        games = attendance.prepare(matches)
        return attendance.fit(games).forecast(games.table)

    def test_at_random(matches: core.Matches) -> object:
        return attendance.backtest(attendance.prepare(matches), ["pooled"])

    football = core.read(path)
    one_league = football[(football.competition == 0) & (football.season < 2)]
    rows = multiples({"crowds, against the first games": forecast_all}, football, football[: len(football) // 10])
    jobs = {"crowds, against one league": forecast_all, "crowds tested, against one league": test_at_random}
    return rows + multiples(jobs, football, one_league)


def main() -> None:
    parts = ("times", "growth")
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        inputs = write_inputs(chosen.shared, folder)
        if "times" in chosen.only:
            columns = {title: timings(path, folder) for title, path in inputs.items()}
            table = pd.DataFrame(columns | {"World Cup": world_cup(chosen.shared, folder)}).fillna("")
            report("Seconds in Python / on the command line", table.reset_index(names="feature"))
            (start_up,) = side_by_side(partial(subprocess.run, [sys.executable, "-c", "import pandas"]))
            print(f"Starting Python and importing pandas takes {start_up:.2f}")
        if "growth" in chosen.only:
            thirty = pd.read_csv(inputs["thirty seasons"])
            frames = [thirty, thirty[thirty.season >= np.sort(thirty.season.unique())[-3]]]
            crowds = crowd_growth(chosen.shared / "data/attendance/football-2015-2019.csv")
            report("Ten times the matches, as multiples", model_growth(frames) + league_growth(frames) + crowds)


if __name__ == "__main__":
    main()
