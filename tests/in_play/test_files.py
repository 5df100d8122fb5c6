import numpy as np
import pandas as pd
import pytest

from core import TouchlineError
from core.clubs.index import TeamIndex
from core.in_play.events import SAMPLE_EVENTS, read_events
from core.in_play.lineups import read_lineups
from core.in_play.slots import slots_of
from core.in_play.steps import MINUTES
from core.pre_match.squads.players import Roster
from core.pre_match.squads.ratings import TEAM_RATINGS, lines_of, read_ratings, squad_ratings

from .made_up import LINES, two_matches

CLEAN = """match_id,minute,added_time,side,event,player,player_in
7,15,0,home,goal,Rashford M.,
7,45,2,away,own_goal,Shaw L.,
7,50,0,home,yellow,Shaw L.,
7,60,0,home,sub,Rashford M.,Cavani E.
7,70,0,home,red,Shaw L.,
7,90,3,home,goal,Cavani E.,
8,30,0,away,yellow,Shaw L.,
"""
AS_TYPED = """Date;Home Team;Away Team;Min;Team;Type
12/09/2020;Manchester United;Florenz;15';Manchester United;Goal
12/09/2020;Manchester United;Florenz;45+2;Manchester United;Own Goal
12/09/2020;Manchester United;Florenz;50;H;Yellow Card
12/09/2020;Manchester United;Florenz;60;Home;Substitution
12/09/2020;Manchester United;Florenz;70;Home;Second yellow
12/09/2020;Manchester United;Florenz;93;Home;Goal
19/09/2020;Florenz;Manchester United;30;Away;Booking
"""


def test_a_file_as_typed_reads_as_a_clean_one():
    clean, typed = (read_events(text, two_matches()) for text in (CLEAN, AS_TYPED))
    columns = ["match", "when", "side", "kind"]
    pd.testing.assert_frame_equal(clean.table[columns], typed.table[columns])
    assert clean.score(MINUTES)[:, 0].tolist() == [[0, 1, 1, 1, 1, 1, 1], [0, 0, 0, 0, 1, 1, 1]]


def test_what_is_left_out_is_reported():
    events = read_events(CLEAN + "8,5,0,home,goal,,\n9,5,0,home,goal,,\n7,5,0,home,corner,,\n", two_matches())
    assert events.rows.tolist() == [0]
    assert [cause in " ".join(events.notices) for cause in ("not among", "corner", "do not add up")] == [True] * 3


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("minute", "when", "no column called minute"),
        ("match_id", "number", "must name each match"),
        ("7,50", "7,late", 'Line 4 of the events file: the minute "late"'),
        ("50,0,home", "50,0,left", 'the side "left"'),
    ],
)
def test_bad_events_are_refused(old, new, cause):
    with pytest.raises(TouchlineError, match=cause):
        read_events(CLEAN.replace(old, new), two_matches())


def test_the_bundled_files_fit_the_bundled_results(premier_league):
    events = read_events(SAMPLE_EVENTS, premier_league)
    assert (len(events), events.notices) == (1903, ())
    assert set(read_ratings(TEAM_RATINGS).club) <= set(premier_league.teams)


def test_clubs_are_matched_only_where_it_is_clear():
    right = {"Man Utd": "Manchester United", "Man City": "Manchester City", "Wolves": "Wolverhampton Wanderers"}
    right |= {"QPR": "Queens Park Rangers", "Nott'm Forest": "Nottingham Forest", "1-fc-koln": "1. FC Köln"}
    right |= {"Arsenal": "Arsenal FC"}
    clubs = [*right.values(), "Arsenal Tula", "FK Austria Wien", "Sheffield United", "Bristol City", "Bristol Rovers"]
    assert TeamIndex(clubs).pair_off([*right, "Wimbledon", "Sheffield Weds", "Bristol", "Rangers"]) == right


def test_players_are_matched_exactly_and_then_fuzzily():
    roster = Roster(
        (name, name) for name in ("Geoff Cameron", "Callum Wilson", "Marcel Büchel", "Yaya Touré", "Kolo Touré")
    )
    assert roster.exactly("Cameron G.") == roster.exactly("G. CAMERON") == "Geoff Cameron"
    assert (roster.exactly("Marcel Buechel"), roster.fuzzily("Marcel Buechel")) == (None, "Marcel Büchel")
    assert roster.fuzzily("Wilson M.") is roster.fuzzily("Toure") is None


def test_positions_fall_into_lines():
    positions = {0: "GK|Goalkeeper", 1: "DF|CB|LWB|Left Back|Defender", 2: "MF|CDM|RM|CAM|AM|Defensive Midfield"}
    positions |= {3: "FW|ST, CAM|LW|CF|Centre-Forward|Striker", -1: "|Coach"}
    for line, names in positions.items():
        assert set(lines_of(pd.Series(names.split("|")))) == {line}


def test_a_seasons_ratings_are_known_only_after_it():
    days, values = squad_ratings(read_ratings("Season,Team,OVR\n2019/20,A,80\n2019/20,B,70\n"), ("A", "B", "C"))
    assert days.astype("datetime64[D]").tolist() == [pd.Timestamp("2020-08-03").date()]
    np.testing.assert_array_equal(values[..., 0], [[np.nan] * 3, [5, -5, np.nan]])
    with pytest.raises(TouchlineError, match="season or a date"):
        read_ratings("Team,OVR\nA,80\n")


def test_slots_follow_the_match_with_last_seasons_ratings():
    names = {"home": [f"Home Number{n}" for n in range(11)], "away": [f"Away Number{n}" for n in range(11)]}
    names["home"][1], names["home"][10] = "Luke Shaw", "Marcus Rashford"
    listed = [(7, side, name, line) for side in names for name, line in zip(names[side], LINES, strict=True)]
    clubs = {"home": "Manchester United", "away": "Fiorentina"}
    rated = [(name, clubs[side], "CM", 60 + n) for side in names for n, name in enumerate(names[side])]
    rated = pd.DataFrame([*rated, ("Edinson Cavani", clubs["home"], "ST", 85)], columns=["name", "club", "pos", "ovr"])
    ratings = read_ratings(pd.concat([rated.assign(season="2019/20"), rated.assign(season="2020/21", ovr=99)]))
    frame = pd.DataFrame(listed, columns=["match_id", "side", "player", "position"])
    lineups = read_lineups(frame, read_events(CLEAN, two_matches()), ratings)
    slots = slots_of(lineups, 2, MINUTES)
    shaw, rashford, cavani = slots[0, :, 0, [5, 22, 24]]  # the fourth defender, and the first and third attackers
    assert shaw[:, 0] == pytest.approx([0.61] * 5 + [0] * 2)
    assert shaw[:, 1].tolist() == [0, 0, 0, 0, 0.5, 1.5, 1.5]
    assert rashford[:, 0] == pytest.approx([0.7] * 4 + [0] * 3)
    assert rashford[:, 2].tolist() == [0] + [1] * 6
    assert cavani[:, 0] == pytest.approx([0] * 4 + [0.85] * 3)
    assert not cavani[:, 2].any()
    assert not slots[1].any()
    assert "100.0% of their starters were matched" in lineups.notices[0]
