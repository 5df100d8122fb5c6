"""Ask each question of made-up results at the edges of what the reader accepts. It needs Linux."""

import argparse
import resource
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd

from core import Analysis, Answers, League, Staking, TouchlineError
from core.attendance import Settings
from core.attendance.models import DEFAULT, QUICK
from core.reading import File
from core.report import published_page
from tests.leagues import simulated

from .common import report

_FIRST_DAY = np.datetime64("2000-08-05")


def names(count: int) -> np.ndarray:
    """So unlike each other that the reader has no doubt about them."""
    letters = np.random.default_rng(0).choice(list("abcdefghijklmnopqrstuvwxyz"), (count, 9))
    return np.array(["".join(own).title() for own in letters])


def _results(days: np.ndarray, sides: np.ndarray, teams: int, seed: int = 0) -> pd.DataFrame:
    """With crowds, shots and odds. The last day's matches are still to play."""
    rng = np.random.default_rng(seed)
    quality, following = rng.normal(0, 0.2, teams), rng.lognormal(9, 0.5, teams)
    edge = quality[sides] - quality[sides[::-1]]
    goals = rng.poisson(np.exp(edge + np.array([[0.4], [0.15]])))
    home, away = names(teams)[sides]
    crowd = following[sides[0]] * rng.lognormal(0, 0.15, len(days))
    played = pd.DataFrame({"home_goals": goals[0], "away_goals": goals[1], "attendance": crowd.astype(int)})
    listed = pd.DataFrame({"date": _FIRST_DAY + days, "home": home, "away": away})
    listed[["odds_home", "odds_draw", "odds_away"]] = (2.2, 3.4, 3.3)
    return listed.join(played[days < days.max()].astype("Int64"))


def heap(teams: int, weeks: int, seed: int = 0) -> pd.DataFrame:
    """Every team is drawn against another each week."""
    rng = np.random.default_rng(seed)
    sides = np.concatenate([rng.permutation(teams).reshape(2, -1) for _ in range(weeks)], axis=1)
    return _results(7 * np.arange(weeks).repeat(teams // 2), sides, teams, seed)


def leagues(count: int, teams: int, seasons: int, seed: int = 0) -> pd.DataFrame:
    """Double round-robins, which never meet each other."""
    rounds = simulated(teams)
    pairs = np.array([rounds.home.str[1:].astype(int), rounds.away.str[1:].astype(int)])
    week = (rounds.date - rounds.date.min()).dt.days.to_numpy() // 7
    day = week * min(7, 280 // week.max())
    season, league, match = np.indices((seasons, count, len(rounds))).reshape(3, -1)
    frame = _results(365 * season + season // 4 + day[match], pairs[:, match] + teams * league, count * teams, seed)
    frame["date"] -= pd.Timedelta(days=365 * max(seasons - 24, 0))
    return frame.assign(competition=names(count)[league] + " League") if count > 1 else frame


def half_played(frame: pd.DataFrame) -> pd.DataFrame:
    frame.loc[len(frame) // 2 :, ["home_goals", "away_goals", "attendance"]] = None
    return frame


def cup(teams: int) -> pd.DataFrame:
    """Its first round, half played."""
    ties = np.arange(teams // 2)
    frame = _results(ties * 2 // len(ties), np.array([2 * ties, 2 * ties + 1]), teams)
    frame["home_goals"] += frame.home_goals == frame.away_goals
    return frame.assign(stage=f"Round of {teams}")


EXTREMES: dict[str, Callable[[], pd.DataFrame]] = {
    "league of 100": lambda: half_played(leagues(1, 100, 1)),
    "cup of 512": lambda: cup(512),
    "150 seasons": lambda: leagues(1, 20, 150),
    "2,000 teams, 20 weeks": lambda: heap(2_000, 20),
    "100 leagues, 1,000,000 rows": lambda: leagues(100, 20, 26),
    "2,000 teams, 1,000,000 rows": lambda: heap(2_000, 999),
}

QUESTIONS: dict[str, Callable[[Analysis], object]] = {
    "strengths": lambda analysis: analysis.strengths(),
    "strength history": lambda analysis: analysis.teams.strength_history(),
    "fit poisson": lambda analysis: analysis.with_model("poisson").fitted,
    "fit additive": lambda analysis: analysis.with_model("additive").fitted,
    "backtest": lambda analysis: analysis.backtests.backtest(analysis.backtests.usual_first_day, False),
    "backtest dixon-coles": lambda analysis: analysis.with_model("dixon-coles").backtest("1800-01-01", False),
    "past bets": lambda analysis: analysis.betting_record(None, Staking()),
    "projection": lambda analysis: analysis.projection(),
    "race": lambda analysis: analysis.race(),
    "publish": published_page,
    "coming crowds": lambda analysis: analysis.crowds.of_fixtures(Settings(), DEFAULT),
    "test of crowds": lambda analysis: analysis.crowds.accuracy(Settings(), QUICK, None),
}


def ask(question: str, content: bytes) -> dict[str, object]:
    """From the file's bytes, in a process that does nothing else."""
    start, refusal = time.process_time(), ""
    analysis = Analysis(League("Extreme", (File("results.csv", content),), Answers(as_written=True)))
    try:
        QUESTIONS[question](analysis.at(competition=analysis.data.usual_competition))
    except TouchlineError as error:
        refusal = str(error)[:70]
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
    return {"question": question, "CPU seconds": time.process_time() - start, "MB": megabytes, "refusal": refusal}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=EXTREMES, default=list(EXTREMES))
    parser.add_argument("--ask", nargs="+", choices=QUESTIONS, default=list(QUESTIONS))
    chosen = parser.parse_args()
    for name in chosen.only:
        content = EXTREMES[name]().to_csv(index=False).encode()
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
            report(name, list(pool.map(ask, chosen.ask, [content] * len(chosen.ask))))


if __name__ == "__main__":
    main()
