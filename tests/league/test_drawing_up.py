import datetime
from dataclasses import replace

import pytest

from core import Analysis, TouchlineError, league_of_teams
from core.league import Draw, Schedule
from core.league.draws import first_ties, into_groups
from core.league.file import from_file, to_bytes
from core.league.fixture_list import fits_fixtures
from core.reading import File
from core.season import Rules, templates
from core.season.answers.progress import open_draw

from .common import TEAMS, drawn_up

ELEVEN = [f"Club {letter}" for letter in "ABCDEFGHIJK"]


def cup(teams, **choices):
    rules = templates.cup(Rules(), teams=len(teams), **choices)
    return Analysis(league_of_teams("Cup", teams, "2027", rules=rules, draw=Draw(by_hand=[teams[:2]], lot=0)))


def changed(analysis, league):
    return replace(analysis, league=league)


@pytest.mark.parametrize("lot", range(5))
def test_seeds_are_kept_apart_and_have_the_byes(lot):
    groups = into_groups(ELEVEN, 3, Draw(ELEVEN[:6], lot=lot))
    assert [own[:2] for own in groups] == [["Club A", "Club F"], ["Club B", "Club E"], ["Club C", "Club D"]]
    assert sorted(map(len, groups)) == [3, 4, 4]
    ties = first_ties(ELEVEN, 5, Draw(ELEVEN[:8], lot=lot))
    assert [len(set(tie) & set(ELEVEN[5:8])) for tie in ties] == [1, 1, 1]
    assert {team for tie in ties for team in tie} == set(ELEVEN[5:])


@pytest.mark.parametrize(
    ("by_hand", "cause"),
    [
        ([["Club A"], ["Club A"]], "placed twice"),
        ([["Nobody"]], "does not have Nobody"),
        ([ELEVEN[:9]], "at least two"),
    ],
)
def test_groups_that_cannot_be_are_refused(by_hand, cause):
    with pytest.raises(TouchlineError, match=cause):
        into_groups(ELEVEN, 3, Draw(by_hand=by_hand))


def test_groups_placed_by_hand_may_differ_by_more_than_one():
    rules = templates.groups_and_knockout(Rules(), groups=2, qualifiers=2)
    league = league_of_teams("Cup", ELEVEN[:8], "2027", Schedule(1), rules, Draw(by_hand=[ELEVEN[:5]]))
    season = Analysis(league).season
    assert len(season.stages[0].matches) == 10 + 3 and not season.inferred.any()


def test_a_draw_skips_dates_and_says_who_rests():
    start, christmas = datetime.date(2026, 12, 19), datetime.date(2026, 12, 26)
    analysis = Analysis(league_of_teams("Sunday", TEAMS[:3], "2026/27", Schedule(1, start, free_days=(christmas,))))
    assert [str(day) for day in analysis.matches.date] == ["2026-12-19", "2027-01-02", "2027-01-09"]
    resting = [analysis.ties.resting(label) for label in analysis.keeping.scorebook.rounds]
    assert sorted(resting) == [[team] for team in TEAMS[:3]]


def test_a_format_that_does_not_fit_is_drawn_again():
    league = drawn_up().with_result("Rovers", "Town", (1, 0))
    as_a_cup = templates.cup(league.rules, teams=4)
    assert not fits_fixtures(as_a_cup, league.season) and fits_fixtures(templates.league(league.rules), league.season)
    season = changed(league, league.keeping.drawn_again(as_a_cup, Schedule(), Draw())).season
    assert len(season.remaining) == len(season.matches) == 2 and list(season.names) == TEAMS


def test_a_level_tie_may_be_replayed():
    level = cup(TEAMS[:2]).with_result("Athletic", "Rovers", (1, 1))
    replayed = changed(level, level.ties.league_with_replay(*level.ties.level()))
    assert not replayed.ties.level() and len(replayed.keeping.scorebook.rounds["Final"]) == 2
    assert replayed.with_result("Rovers", "Athletic", (2, 0)).season.ties().winner.tolist() == ["Rovers"]


def test_a_shoot_out_lapses_when_a_correction_settles_the_tie():
    level = cup(TEAMS[:3], legs=2).with_result("Athletic", "Rovers", (1, 0)).with_result("Rovers", "Athletic", (1, 0))
    decided = changed(level, level.ties.league_with_shoot_out(*level.ties.level(), "Rovers"))
    assert decided.season.ties().winner[0] == "Rovers"
    first = decided.with_result("Athletic", "Rovers", (2, 0)).season.ties().iloc[0]
    assert (first.score, first.winner) == ("2-0, 0-1", "Athletic")


def test_ties_that_no_longer_fit_may_be_cleared_or_left():
    analysis = cup(TEAMS[:3]).with_result("Athletic", "Rovers", (1, 0))
    (final,) = analysis.keeping.scorebook.rounds["Final"]
    corrected = analysis.with_result(final.match.home, final.match.away, (2, 0)).with_result(
        "Athletic", "Rovers", (0, 1)
    )
    misfit = corrected.ties.misfit()
    assert [list(corrected.season.names[teams]) for teams in (misfit.outsiders, misfit.left_out)] == [
        ["Athletic"],
        ["Rovers"],
    ]
    cleared = changed(corrected, corrected.ties.league_without(misfit.ties)).season
    assert set(cleared.names[cleared.fixtures[:, 0]]) == {"Rovers", "Town"}
    answers = replace(corrected.league.answers, settled=(corrected.ties.subject(misfit),))
    assert changed(corrected, replace(corrected.league, answers=answers)).ties.misfit() is None


def test_a_dead_heat_on_the_line_of_a_split_is_asked_about():
    rules = templates.league_that_splits(Rules(), upper=2, meetings=1)
    analysis = Analysis(league_of_teams("Split", TEAMS, "2027", Schedule(1), rules))
    for home, away in analysis.matches.names(analysis.matches.sides.T):
        goals = (1, 1) if {home, away} == {"Rovers", "Town"} else (int(home < away), int(away < home))
        analysis = analysis.with_result(home, away, goals)
    season = analysis.season
    assert list(season.names[list(season.stages[1].dead_heat)]) == ["Rovers", "Town"] and not len(season.remaining)
    assert analysis.projection().chance(rules.zones[1])[1:3] == pytest.approx([0.5, 0.5], abs=0.03)
    assert "Rovers and Town" in season.format_notices[0]
    settled = changed(analysis, analysis.ties.league_with_ahead("Town")).season
    assert settled.table("Upper half").team.tolist() == ["Athletic", "Town"]


def test_next_seasons_cup_has_the_byes_that_its_teams_need():
    played = cup(TEAMS).with_result("Athletic", "Rovers", (1, 0))
    league = played.keeping.next_season("Cup", [*TEAMS, "United"], "2028", Schedule())
    following = Analysis(from_file(File("saved", to_bytes(league))))
    assert len(following.season.knockouts[0].byes) == 3 and open_draw(following.season) is None
    assert following.projection().champion.sum() == pytest.approx(1)


def test_a_typed_time_and_ground_outlast_a_score_and_the_file():
    analysis = drawn_up()
    book = analysis.keeping.scorebook
    line = book.line_for("Rovers", "Town", None)
    entry = book.to_keep(line, line.held_at(line.entry(None, "fixture", line.now.date), "14:30", "The Rec"))
    moved = changed(analysis, analysis.data.resolved.with_records("entries", {line.match: entry}))
    reopened = Analysis(from_file(File("saved", to_bytes(moved.with_result("Rovers", "Town", (1, 0)).league))))
    result = reopened.matches.results
    assert (result.kick_off.tolist(), result.ground.tolist()) == (["14:30"], ["The Rec"])
