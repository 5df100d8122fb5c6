"""Typed results, new names and pasted text, and what stays when the data change."""

import datetime
from collections import Counter
from dataclasses import replace
from itertools import groupby, permutations

import numpy as np
import pytest

from core import Analysis, Answers, League, TouchlineError, sample_league
from core.league import Schedule
from core.league.entries import AWARDED, BOTH_LOSE, FIXTURE, POSTPONED, REMOVED
from core.league.fixture_list import round_robin
from core.league.teams import renamed, with_answers, without_team
from core.reading import File
from core.season import Award, Deduction

from ..leagues import simulated
from .common import START, TEAMS, drawn_up, of_text, paste, pasted, points, with_files, with_rules, with_what_ifs

UNDATED = "Rovers 2-1 Athletic\nTown 0-0 Wanderers\n"
FIXTURES = "date,home,away\n2024-09-21,Athletic,Town\n2024-09-21,Wanderers,Rovers\n"
DATED = "date,home,away,score\n2024-09-07,Rovers,Athletic,2-1\n2024-09-07,Town,Wanderers,0-0\n2024-09-14,Rovers,Town,\n"


@pytest.mark.parametrize("teams", range(2, 22))
def test_a_fixture_list_is_complete_and_balanced(teams):
    rounds = round_robin(teams, 2)
    assert sorted(pair for pairs in rounds for pair in pairs) == list(permutations(range(teams), 2))
    assert all(len({team for pair in pairs for team in pair}) == teams // 2 * 2 for pairs in rounds)
    for team in range(teams):
        at_home = [pair[0] == team for pairs in rounds for pair in pairs if team in pair]
        assert abs(2 * sum(at_home[: teams - 1]) - (teams - 1)) <= 1
        assert teams == 4 or max(len(list(run)) for _, run in groupby(at_home)) <= 2


@pytest.mark.parametrize("meetings", [1, 2, 3, 4])
@pytest.mark.parametrize("start", [START, None])
def test_a_drawn_up_league_is_read_as_it_was_drawn(meetings, start):
    analysis = drawn_up([*TEAMS, "Rovers FC"], meetings, start)
    season = analysis.season
    assert len(season.remaining) == 10 * meetings and not season.inferred.any() and not season.question
    assert not analysis.reading.doubts and analysis.title == "Sunday 2024/25"
    assert not analysis.with_result("Town", "Rovers", (1, 0)).reading.matches.notices
    assert [len(lines) for lines in analysis.keeping.scorebook.rounds.values()] == [2] * 5 * meetings


@pytest.mark.parametrize(
    ("teams", "cause"), [(["A"], "from 2 to"), (["Ayr", "ayr "], "twice"), (["Ayr", "Bo", "TBD"], "TBD")]
)
def test_a_list_of_teams_that_cannot_be_a_league_is_refused(teams, cause):
    with pytest.raises(TouchlineError, match=cause):
        drawn_up(teams)


def test_typed_scores_give_the_table_of_a_file_that_has_them():
    frame = simulated(6, 3, seed=2)
    whole = of_text(frame.to_csv(index=False))
    for listed in (frame.assign(home_goals=None, away_goals=None), frame[:20]):
        typed = of_text(listed.to_csv(index=False))
        for match in frame[listed.home_goals.count() :].itertuples():
            goals = (int(match.home_goals), int(match.away_goals))
            typed = typed.with_result(match.home, match.away, goals, date=match.date.date())
        assert typed.season.table().equals(whole.season.table())
        assert np.allclose(
            typed.fitting.forecaster.rates([[0], [1]], np.array([False])),
            whole.fitting.forecaster.rates([[0], [1]], np.array([False])),
        )


def test_a_match_is_corrected_postponed_awarded_and_removed():
    analysis = of_text(DATED)
    assert points(analysis.with_result("Rovers", "Town", (1, 0)))["Rovers"] == 6
    line = analysis.keeping.scorebook.of_pairing("Rovers", "Athletic")[0]

    def said(goals, status, date=line.now.date):
        entry = analysis.keeping.scorebook.to_keep(line, line.entry(goals, status, date))
        return replace(analysis, league=analysis.data.resolved.with_records("entries", {line.match: entry}))

    assert (
        points(said((1, 1), "played")) == dict.fromkeys(TEAMS, 1)
        and not said((1, 1), "played").keeping.scorebook.disputed
    )
    assert said((2, 1), "played").league == analysis.league
    assert points(said((0, 3), AWARDED))["Athletic"] == 3 and len(said((0, 3), AWARDED).matches.results) == 1
    both_lose = said(None, BOTH_LOSE).season.table().set_index("team")
    assert both_lose.loc[["Rovers", "Athletic"], ["lost", "points"]].to_numpy().tolist() == [[1, 0], [1, 0]]
    assert said(None, POSTPONED, None).matches.played.sum() == 1 and np.isnat(said(None, POSTPONED).matches.date[-1])
    assert said(None, FIXTURE, datetime.date(2024, 10, 5)).matches.date[-1] == np.datetime64("2024-10-05")
    assert len(said(None, REMOVED).matches) == 2


def test_typing_a_score_reads_no_file_again(monkeypatch):
    analysis = drawn_up()
    assert analysis.keeping.scorebook.lines
    monkeypatch.setattr("core.analysis.data.examine", None)
    assert points(analysis.with_result("Rovers", "Town", (1, 0)))["Rovers"] == 3


def test_a_typed_result_stands_when_the_source_catches_up_and_a_disagreement_shows():
    typed = of_text(DATED).with_result("Rovers", "Town", (1, 0)).with_result("Athletic", "Town", (2, 2))
    agrees = with_files(typed, DATED.replace("Town,\n", "Town,1-0\n2024-09-28,Athletic,Town,2-2\n"))
    assert points(agrees) == points(typed) and len(agrees.matches) == 4 and not agrees.keeping.scorebook.disputed
    differs = with_files(typed, DATED.replace("Town,\n", "Town,0-1\n"))
    (line,) = differs.keeping.scorebook.disputed
    assert points(differs) == points(typed) and (line.now.goals, line.listed_goals) == ((1, 0), (0, 1))


def test_a_postponed_match_takes_the_result_that_its_source_gains():
    put_off = of_text(DATED).with_result("Rovers", "Town", None, POSTPONED)
    later = with_files(put_off, DATED.replace("09-14,Rovers,Town,", "10-14,Rovers,Town,4-0"))
    assert points(later)["Rovers"] == 6 and not later.keeping.scorebook.disputed


def test_a_typed_result_follows_its_date_when_an_earlier_meeting_is_listed():
    typed = of_text(DATED).with_result("Rovers", "Town", (1, 0))
    matches = with_files(typed, DATED + "2024-08-31,Rovers,Town,5-5\n").matches
    assert matches.goals[:, [0, -1]].T.tolist() == [[5, 5], [1, 0]]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([UNDATED], [UNDATED, FIXTURES]),
        ([UNDATED, FIXTURES], [UNDATED]),
        ([DATED.replace("2024-09", "2025-02")], [DATED.replace("2024-09", "2025-02") + "2024-12-14,Town,Athletic,\n"]),
        ([DATED], [DATED, "date,home,away,score\n2024-09-07,Ayr,Bo,1-0\n2024-09-14,Bo,Co,1-0\n2024-09-21,Co,Do,1-0\n"]),
    ],
)
def test_all_that_was_said_stays_when_the_season_or_competition_changes_its_name(before, after):
    analysis = with_rules(of_text(*before), win=2, meetings=2)
    analysis = with_rules(analysis, deductions=(Deduction("Town", 5, analysis.snapshot.label),))
    analysis = analysis.with_result("Athletic", "Rovers", (1, 0))
    analysis = with_what_ifs(analysis, {0: (4, 4)})
    pairing = analysis.season.fixtures[:, 0].tolist()
    changed = with_files(analysis, *(File(f"{n}.csv", text.encode()) for n, text in enumerate(after)))
    changed = changed.at(competition="0" if changed.data.usual_competition else None)
    assert changed.rulebook.scope != analysis.rulebook.scope
    assert points(changed) == {"Athletic": 2, "Rovers": 2, "Wanderers": 1, "Town": -4}
    ((fixture, goals),) = changed.keeping.what_if_scores.items()
    assert (changed.season.fixtures[:, fixture].tolist(), goals) == (pairing, (4, 4))


def test_a_later_season_keeps_the_points_for_a_win_and_not_the_deductions():
    analysis = with_rules(of_text(DATED), win=2, deductions=(Deduction("Town", 5),))
    later = with_files(analysis, DATED, DATED.replace("2024", "2025"))
    assert later.snapshot.label == "2025/26" and (points(later)["Rovers"], points(later)["Town"]) == (2, 1)
    assert points(later.with_rules(later.rulebook.automatic))["Rovers"] == 3


def test_a_what_if_result_goes_once_its_match_is_played():
    analysis = with_what_ifs(drawn_up(), {0: (1, 0), 5: (2, 2)})
    home, away = analysis.season.names[analysis.season.fixtures[:, 0]]
    assert analysis.with_result(home, away, (0, 0)).keeping.what_if_scores == {4: (2, 2)}


def said_about_town():
    analysis = of_text(DATED).with_result("Rovers", "Town", (0, 1)).with_adjustment("Town", 0.5)
    analysis = with_rules(
        analysis, meetings=2, deductions=(Deduction("town", 2),), awards=(Award("Town", "Athletic", 3, 0),)
    )
    town = analysis.season.team("Town")
    analysis = with_what_ifs(analysis, {int((analysis.season.fixtures == town).any(0).argmax()): (1, 1)})
    return analysis.with_price(analysis.data.resolved.what_ifs[0].match, (2.0, 3.5, 4.0))


def test_a_renamed_team_takes_everything_with_it():
    before = said_about_town()
    after = before.with_team_renamed("Town", "City").with_team_renamed("City", "Albion")
    assert points(after)["Albion"] == points(before)["Town"] == 5 and after.season.names[0] == "Albion"
    assert (
        after.fitting.adjustments == (("Albion", 0.5),)
        and len(after.keeping.what_if_scores) == 1
        and not after.data.resolved.strays
    )
    assert "own" not in repr(replace(after.league, files=(), renames=()))
    assert points(with_files(after, DATED.replace("Town", "Albion"))) == points(after)
    assert points(after.with_team_renamed("Albion", "Town")) == points(before)
    with pytest.raises(TouchlineError, match="play each other"):
        after.with_team_renamed("Albion", "rovers")


def test_a_renamed_club_keeps_its_league_and_its_known_deduction():
    before = Analysis(replace(sample_league(), code="")).at(season="2023/24")
    after = before.with_team_renamed("Everton", "Toffees").with_team_renamed("Arsenal", "Gunners")
    assert after.rules.name == before.rules.name and points(after)["Toffees"] == points(before)["Everton"] == 40


def test_a_team_renamed_in_the_file_is_asked_about_and_can_be_followed_or_dropped():
    before = said_about_town()
    changed = with_files(before.with_team_renamed("Town", "Town"), DATED.replace("Town", "City"))
    assert changed.data.resolved.strays == ["Town"]
    assert points(replace(changed, league=renamed(changed.league, "Town", "City")))["City"] == 5
    dropped = replace(changed, league=without_team(changed.league, "Town"))
    assert not dropped.data.resolved.strays and points(dropped)["City"] == 1


def test_a_merged_team_leaves_its_deduction_to_the_other_and_the_merge_outlives_an_edit():
    text = UNDATED + "Twon 1-0 Rovers\n"
    analysis = with_rules(of_text(text), deductions=(Deduction("Twon", 1),))
    merged = replace(analysis, league=with_answers(analysis.league, Answers(merge=(("Twon", "Town"),))))
    assert points(with_files(merged, text + "Athletic 0-0 Twon\n"))["Town"] == 4


def test_pasted_results_fill_their_fixtures_once():
    analysis = drawn_up(meetings=4)
    week = "\n".join(
        f"{line.match.home} FC 2-1 {line.match.away}" for line in next(iter(analysis.keeping.scorebook.rounds.values()))
    )
    once = pasted(analysis, week)
    assert len(once.matches) == 24 and once.matches.date[once.matches.played].tolist() == [START, START]
    assert pasted(once, week).league == once.league and "already had 2" in paste(once, week).account(
        once.keeping.scorebook
    )
    assert pasted(once, week.replace("2-1", "0-0")).matches.played.sum() == 4


def test_a_pasted_result_without_a_fixture_is_a_correction_or_another_match_as_the_user_says():
    analysis = with_rules(of_text(UNDATED), meetings=2)
    assert len(paste(analysis, "Rovers 0-1 Athletic").clashes) == 1
    assert points(pasted(analysis, "Rovers 0-1 Athletic"))["Rovers"] == 0
    assert pasted(analysis, "Rovers 0-1 Athletic", corrects=False).matches.played.sum() == 3


def test_pasted_results_may_bring_a_new_team_and_not_another_season():
    assert points(pasted(of_text(DATED), "Albion 1-0 Town"))["Albion"] == 3
    with pytest.raises(TouchlineError, match="not of the season 2024/25"):
        paste(of_text(DATED), "2026-09-05 Town 1-0 Rovers")


@pytest.mark.parametrize("dated", [True, False])
def test_the_next_season_has_the_rules_and_the_history_and_none_of_the_rulings(dated):
    analysis = with_rules(drawn_up(start=START if dated else None), win=2, deductions=(Deduction("Town", 3),))
    for home, away in permutations(TEAMS, 2):
        analysis = analysis.with_result(home, away, (4 * (home == "Town"), 4 * (away == "Town")))
    analysis = analysis.with_team_renamed("Town", "City")
    teams, schedule = (
        ["Athletic", "City", "Rovers", "Newcomers"],
        Schedule(2, datetime.date(2025, 9, 6) if dated else None),
    )
    following = Analysis(analysis.keeping.next_season("Sunday", teams, analysis.keeping.following_season, schedule))
    assert following.title == "Sunday 2025/26" and points(following) == dict.fromkeys(teams, 0)
    assert following.rules.win == 2 and Counter(following.snapshot.known.played.tolist()) == {True: 12, False: 12}
    assert following.strengths().team[0] == "City"


def test_entries_reach_the_models_beside_a_history():
    earlier = File("earlier.csv", DATED.replace("2024", "2023").encode())
    analysis = Analysis(League("Sunday", of_text(DATED).league.files, history=(earlier,)))
    typed = analysis.with_result("Athletic", "Town", (7, 0)).with_team_renamed("Town", "City")
    known = typed.snapshot.known
    assert known.played.sum() == 5 and known.goals[0, -1] == 7 and "Town" not in known.teams


def test_a_renamed_team_keeps_its_events():
    before = Analysis(sample_league()).at(season="2015/16")
    assert len(before.with_team_renamed("Arsenal", "Gunners").live.events) == len(before.live.events) > 300


def test_a_league_goes_by_its_competition_until_it_is_named():
    (file,) = sample_league().files
    upload = League("premier-league", (file,))
    assert Analysis(upload).at(season="2019/20").title == "Premier League 2019/20"
    assert Analysis(replace(upload, name="Ours 2019-20")).at(season="2019/20").title == "Ours 2019-20"


def test_a_pasted_win_in_overtime_earns_the_points_for_one():
    analysis = with_rules(drawn_up(), overtime_win=2, overtime_loss=1)
    after = pasted(analysis, "Rovers 3-2 Town aet\nWanderers 1-1 Athletic (3-4 pens)")
    assert points(after) == {"Rovers": 2, "Town": 1, "Wanderers": 1, "Athletic": 2}
