"""Learning from everything, and tabling one competition."""

import io

import pandas as pd
import pytest

from core import TouchlineError, fit, read, snapshot
from core.reading import with_history

RATES = ["home_rate", "away_rate"]
MATCH = ("--home", "Arsenal", "--away", "Chelsea")


@pytest.fixture(scope="module")
def seasons(premier_league):
    """Two seasons to learn from, and the one on show."""
    frame = premier_league.to_frame()
    return frame[frame["season"].isin(["2021/22", "2022/23"])], frame[frame["season"] == "2023/24"]


@pytest.fixture
def run(touchline, tmp_path):
    """Run a command, saving any frame among its arguments as a file, and return its table."""

    def saved(place, argument):
        if not isinstance(argument, pd.DataFrame):
            return argument
        argument.to_csv(path := tmp_path / f"{place}.csv", index=False)
        return path

    def command(*arguments):
        code, out, err = touchline(*(saved(*each) for each in enumerate(arguments)), "--csv")
        if code:
            raise TouchlineError(err)
        return pd.read_csv(io.StringIO(out))

    return command


def rates(table):
    return table[RATES].iloc[0].tolist()


def test_history_teaches_as_earlier_seasons_do_and_is_in_no_table(run, seasons):
    earlier, own = seasons
    cut_off = ("--until", "2023-09-01")
    together = run("predict", own, earlier, *MATCH, *cut_off)
    split = ("--history", earlier[:380], "--history", earlier[380:].assign(competition="E0"))
    assert rates(run("predict", own, *split, *MATCH, *cut_off)) == pytest.approx(rates(together))
    assert rates(run("predict", own, *MATCH, *cut_off)) != pytest.approx(rates(together))
    assert run("table", own, "--history", earlier).equals(run("table", own))
    assert run("matches", own, "--history", earlier).equals(run("matches", own))
    with pytest.raises(TouchlineError, match="no season"):
        run("table", own, "--history", earlier, "--season", "2022/23")


def test_a_match_in_both_counts_once_from_the_competitions_file(seasons):
    earlier, own = seasons
    other_source = own.assign(date=own["date"] + pd.Timedelta(days=1), home_goals=9)
    other_source.loc[own.index[:9], ["home", "away"]] = own[["away", "home"]].to_numpy()[:9]
    joined = with_history(read(own), read(pd.concat([earlier, other_source])))
    assert joined.to_frame().equals(with_history(read(own), read(earlier)).to_frame())
    assert "Another 380" in " ".join(joined.notices)


def test_history_after_the_cut_off_is_not_seen(run, seasons):
    _, own = seasons
    cup = own.assign(date=own["date"] + pd.Timedelta(days=3), competition="Cup")[::4]
    rewritten = cup.assign(home_goals=cup["home_goals"].where(cup["date"] <= "2023-12-31", 9))
    for cut_off in (("--until", "2023-12-31"), ("--first", 150)):
        one, other = (run("predict", own, "--history", history, *MATCH, *cut_off) for history in (cup, rewritten))
        assert one.equals(other)


def test_undated_results_follow_their_history_and_do_not_meet_themselves_in_it(seasons):
    earlier, own = seasons
    undated = read(own[:200].drop(columns=["date", "season"]))
    for history in (pd.concat([earlier, own]), earlier.drop(columns="date")):
        joined = with_history(undated, read(history))
        assert joined.in_history.tolist() == [True] * 760 + [False] * 200
        assert snapshot(joined, first=50).known.played.sum() == 810
    with pytest.raises(TouchlineError, match="no dates"):
        with_history(read(own), read(earlier.drop(columns="date")))


def test_the_historys_teams_take_the_competitions_names(run, seasons):
    earlier, own = seasons
    spelt = earlier.replace({"Arsenal": "Gunners", "Chelsea": "CHELSEA FC", "Wolves": "Wolverhampton Wanderers"})
    expected = run("predict", own, "--history", earlier, *MATCH, "--first", 0)
    for merge in ("Gunners=Arsenal", "Arsenal=Gunners"):
        merged = run("predict", own, "--history", spelt, "--merge", merge, *MATCH, "--first", 0)
        assert rates(merged) == pytest.approx(rates(expected))
    assert "no team called Arsenal, Luton and Sheffield United" in with_history(read(own), read(spelt)).notices[-1]
    with pytest.raises(TouchlineError, match="none of this competition's teams"):
        with_history(read(own), read(earlier.assign(home=earlier["home"] + " U21", away=earlier["away"] + " U21")))


def test_a_team_that_the_history_calls_by_another_name_is_known_by_its_fixtures(seasons):
    earlier, own = seasons
    history = pd.concat([earlier, own]).replace("Arsenal", "Woolwich")
    joined = with_history(read(own), read(history))
    assert "Woolwich" not in joined.teams and joined.in_history.sum() == len(earlier)


def test_a_competition_chooses_the_table_and_the_fit_learns_from_the_rest(run, seasons):
    earlier, own = seasons
    both = pd.concat([earlier.assign(competition="Old League"), own.assign(competition="New League")])
    chosen = ("--competition", "New League")
    everything = run("predict", both, *MATCH, "--until", "2023-09-01")
    assert rates(run("predict", both, *chosen, *MATCH, "--until", "2023-09-01")) == pytest.approx(rates(everything))
    assert len(run("matches", both, *chosen)) == len(run("matches", both, *chosen, "--until", "2023-09-01")) == 380
    assert run("backtest", both, *chosen, "--since", "2022-08-01", "--model", "poisson")["matches"].tolist() == [380]
    stopped = snapshot(read(both), competition="New League", first=0)
    assert len(stopped.current) == 380 and stopped.known.played.sum() == 760 and fit(stopped.known)


def test_history_since_a_finished_competition_counts_up_to_the_cut_off(seasons):
    earlier, own = seasons
    joined = with_history(read(earlier), read(own))
    assert snapshot(joined).known.played.sum() == 1140
    assert snapshot(joined, until="2023-08-14").known.played.sum() == 770
    assert snapshot(joined, season="2022/23").known.played.sum() == 760


def test_the_world_cup_learns_from_every_international(run, shared):
    everything = shared / "data/internationals.csv"
    match = ("--home", "USA", "--away", "Cape Verde", "--neutral", "--until", "2026-06-10")
    with_file = run("predict", shared / "data/formats/world-cup-2026.json", "--history", everything, *match)
    chosen = run("predict", everything, "--competition", "FIFA World Cup", "--home", "United States", *match[2:])
    assert with_file["p_home"][0] == pytest.approx(chosen["p_home"][0], abs=0.005)
