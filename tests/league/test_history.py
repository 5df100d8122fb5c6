"""Two writers, a long history, and edits that must not move the season."""

import datetime
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from core import Analysis
from core.league.edits import Edit
from core.league.entries import AWARDED
from core.league.file import to_bytes
from core.league.history import KEPT_STEPS
from core.models.adjustments import DatedAdjustment, with_adjustment
from core.season import Award
from core.serving.opened import OpenedLeague
from core.serving.store import Store

from ..conftest import ROOT
from .common import START, another_tab, drawn_up, of_text, points, saved, with_rules

TWELVE = [f"Club {letter}" for letter in "ABCDEFGHIJKL"]


def adjusted(tab, team, goals):
    tab.apply(
        Edit.between(
            tab.league,
            replace(tab.league, adjustments=with_adjustment(tab.league.adjustments, DatedAdjustment(team, goals))),
        )
    )


def adjust_thirty(folder, key, prefix):
    tab = another_tab(OpenedLeague(drawn_up().league, Store(Path(folder)), key))
    for number in range(30):
        adjusted(tab, f"{prefix}{number}", 1)


def test_two_processes_lose_nothing(tmp_path):
    tab = saved(drawn_up().league, Store(tmp_path))
    command = [sys.executable, "-c", f"import sys, {__name__} as tests; tests.adjust_thirty(*sys.argv[1:])"]
    writers = [subprocess.Popen([*command, tmp_path, tab.key, prefix], cwd=ROOT) for prefix in "ab"]
    assert [writer.wait(120) for writer in writers] == [0, 0]
    tab.refresh()
    assert len(tab.league.adjustments) == len(tab.history.steps) == 60


def test_the_history_keeps_its_last_steps_and_goes_with_the_league(tmp_path):
    tab = saved(drawn_up().league, Store(tmp_path))
    for number in range(2 * KEPT_STEPS + 5):
        adjusted(tab, "Town", 1 + number % 2)
    stored = another_tab(tab).history
    assert KEPT_STEPS <= len(stored.steps) < 2 * KEPT_STEPS and stored.head == tab.history.head
    tab.store.delete(tab.key)
    assert not list(tmp_path.glob(f"{tab.key}*"))


def test_a_removed_upload_comes_back_by_undo_and_is_in_no_download(tmp_path):
    league = of_text("Ash 1-0 Birch\n", "Secret 2-0 Birch\n").league
    tab = saved(league, Store(tmp_path))
    tab.apply(Edit.between(league, replace(league, files=league.files[:1])))
    assert b"Secret" not in to_bytes(tab.league)
    later = another_tab(tab)
    later.apply(later.history.to_undo.inverse())
    assert later.league == league and later.history.to_undo is None


def test_a_line_that_a_crash_cut_short_costs_only_its_own_step(tmp_path):
    tab = saved(drawn_up().league, Store(tmp_path))
    adjusted(tab, "Town", 1)
    adjusted(tab, "Town", 2)
    (lines,) = tmp_path.glob("*.history")
    lines.write_bytes(lines.read_bytes()[:-20])
    adjusted(another_tab(tab), "Town", 3)
    assert len(another_tab(tab).history.steps) == 2


def after_rounds(count, start=START):
    analysis = drawn_up(TWELVE, start=start)
    book = analysis.keeping.scorebook
    lines = [line for own in list(book.rounds.values())[:count] for line in own]
    typed = {line.match: line.entry((2, 1), "played", line.now.date) for line in lines}
    return replace(analysis, league=analysis.data.resolved.with_records("entries", typed))


@pytest.mark.parametrize("start", [START, None])
def test_an_early_walkover_counts_and_skips_no_round(start):
    before = after_rounds(7, start)
    line = list(before.keeping.scorebook.rounds.values())[10][0]
    after = before.with_result(line.match.home, line.match.away, (3, 0), AWARDED)
    assert (after.rounds.last.name, after.rounds.next.name, after.rounds.unscheduled) == ("Round 7", "Round 8", ())
    assert after.snapshot.newest == before.snapshot.newest
    assert points(after)[line.match.home] == points(before)[line.match.home] + 3


def test_replays_do_not_change_how_often_teams_meet():
    analysis = drawn_up()
    for line in analysis.keeping.scorebook.lines.values():
        analysis = analysis.with_result(line.match.home, line.match.away, (1, 1))
    for home, away in (("Rovers", "Town"), ("Athletic", "Wanderers")):
        analysis = analysis.with_result(home, away, (1, 0), date=datetime.date(2024, 12, 1))
    assert analysis.season.meetings == 2 and analysis.season.finished and points(analysis)["Rovers"] == 9


def test_a_new_team_does_not_end_a_running_season():
    before = after_rounds(20)
    league = before.keeping.keeping_schedule(before.keeping.league_with_fixture("Club A", "Newcomers"))
    after = Analysis(league).with_result("Club A", "Newcomers", (1, 0))
    assert len(after.season.remaining) == len(before.season.remaining) + 23


def test_an_award_with_the_venues_swapped_takes_the_pairs_one_match():
    analysis = drawn_up(meetings=1)
    home, away = analysis.fixture_names()[0][2:4]
    awarded = with_rules(analysis, awards=(Award(away, home, 3, 0),))
    assert (len(awarded.season.matches), points(awarded)[away], points(awarded)[home]) == (6, 3, 0)
