"""The guards: what is asked before anything is forecast, and what the answers do."""

import pandas as pd
import pytest

from core import read
from core.__main__ import main
from core.clubs.index import TeamIndex
from core.reading import examine
from core.reading.merge.teams import near_names

from ..season.tournaments import GROUPS_AND_KNOCKOUT, tournament
from .files import NAMES, csv, season, unplayed


def answered(label, *sources):
    """The matches, once the only doubt about some files has had the answer that starts with `label`."""
    (doubt,) = examine(*sources).doubts
    assert doubt.message in read(*sources).notices and not examine(*sources, as_written=True).doubts
    (remedy,) = (remedy for said, remedy in doubt.remedies.items() if said.startswith(label))
    reading = examine(*sources, answers=remedy)
    assert not reading.doubts
    return reading.matches


def renamed(frame, rows, old, new):
    return pd.concat([frame.drop(index=rows), frame.loc[rows].replace(old, new)]).sort_index()


def test_an_unknown_status_beside_a_score():
    frame = season(status="Finished")
    frame.loc[29, "status"] = "Frozen pitch"
    assert answered("They were not played", frame).played.sum() == 29


def test_an_unknown_stage_beside_a_score():
    frame = season(stage="Regular season")
    frame.loc[29, "stage"] = "Jubilee"
    assert answered("They stay out", frame).knockout.sum() == 1


@pytest.mark.parametrize("slip", ["Atheltic", "Athletc", "The Tics"])
def test_a_team_with_one_match_that_another_lacks(slip):
    frame = season()
    wrong = renamed(frame, frame.index[frame["home"] == "Athletic"][:1], "Athletic", slip)
    assert answered("It is Athletic", wrong).to_frame().equals(read(frame).to_frame())


def test_a_fixture_list_that_spells_a_team_another_way():
    frame = unplayed(season(), 15)
    assert answered("It is Wanderers", renamed(frame, frame.index[15:], "Wanderers", "Trotters")).teams == tuple(
        sorted(NAMES[:6])
    )


def test_a_team_that_withdrew_is_not_asked_about():
    frame = season()
    assert not examine(frame[(frame.index < 6) | ((frame["home"] != "Town") & (frame["away"] != "Town"))]).doubts


def test_a_group_that_starts_late_is_not_asked_about():
    first, second = season(teams=NAMES[:4], legs=1, group="A"), season("2024-10-05", NAMES[4:8], 1, group="B")
    assert not examine(pd.concat([first, unplayed(second, 0)])).doubts


def test_a_tournament_in_its_first_days_is_not_asked_about():
    assert not examine(tournament(GROUPS_AND_KNOCKOUT, 8)).doubts


def test_a_rearranged_match_under_both_its_dates():
    frame = season()
    twice = pd.concat([frame, frame[:1].assign(date=pd.Timestamp("2024-11-20"))])
    assert answered("Keep the first", twice).to_frame().equals(read(frame).to_frame())


def test_two_sources_that_give_different_scores():
    frame, other = season(), season()
    other.loc[4, "home_goals"] += 1
    assert answered("Keep the last", frame, other).goals.sum() == read(other).goals.sum()


def test_a_third_source_that_differs_from_two_that_agree():
    frame, other = season(), season()
    other.loc[4, "home_goals"] += 1
    assert answered("Keep the first", frame, frame, other).goals.sum() == read(frame).goals.sum()


def test_hosts_that_are_never_visitors_are_asked_about_unless_they_are_one_club():
    frame = season()
    (doubt,) = examine(frame.assign(home=frame["home"] + " (h)")).doubts
    assert "both at home and away" in doubt.message
    assert not examine(season(legs=4).query("home == 'Town'")).doubts


def test_sources_may_differ_by_extra_time():
    header = "Date,Home,Away,Score\n2024-09-14,Rovers,Town,"
    reading = examine(f"{header}1-1\n", f"{header}2-1 aet (1-1)\n")
    assert not reading.doubts and len(reading.matches) == 1


def test_teams_split_from_a_cell_that_holds_no_teams():
    text = "Date,Info,HG,AG\n" + "".join(f"2024-09-{13 + week},Harbour League - Week {week},1,0\n" for week in range(8))
    (doubt,) = examine(text).doubts
    assert "do not look like a league's" in doubt.message and doubt.layout


def test_a_season_label_that_was_dragged_down_its_column():
    frame = season().assign(season=[f"2024/{25 + max(row - 24, 0)}" for row in range(30)])
    assert answered("Take the seasons", frame).seasons == ("2024/25",)


def test_commands_stop_with_the_option_that_answers_but_matches_does_not(tmp_path, capsys):
    frame = season()
    path = tmp_path / "league.csv"
    path.write_bytes(csv(renamed(frame, frame.index[frame["home"] == "Athletic"][:1], "Athletic", "Atheltic")))
    assert main(["table", str(path)]) == 2 and "--merge Atheltic=Athletic" in capsys.readouterr().err
    assert main(["table", str(path), "--as-written"]) == main(["matches", str(path)]) == 0


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Barnsley", "Burnley"),
        ("Australia", "Austria"),
        ("Canada", "Canary Islands"),
        ("Braga (POR)", "FC Porto (POR)"),
    ],
)
def test_different_clubs_are_not_offered_for_merging(one, other):
    assert near_names(read(season(teams=[one, *NAMES[:3]]), season("2025-08-16", [other, *NAMES[:3]]))) == []


def test_a_team_whose_club_is_absent_gets_no_other():
    teams = ["Southampton", "Chester", "Everton", "Arsenal", "Liverpool", "Man United"]
    clubs = ["Southend United", "Chesterfield", "Everton de Viña del Mar", "Arsenal Tula", "Manchester City"]
    assert TeamIndex([*clubs, "Liverpool FC"]).pair_off(teams) == {"Liverpool": "Liverpool FC"}


def test_a_known_club_is_not_given_to_a_namesake_abroad():
    italy = ["Inter", "Juventus", "Napoli", "Lazio", "Roma", "Fiorentina"]
    assert TeamIndex(italy).pair_off(["Inter Miami", "Orlando City", "Seattle Sounders"]) == {}
    assert TeamIndex(italy).pair_off(["Inter Milan", "Orlando City", "Seattle Sounders"]) == {"Inter Milan": "Inter"}
