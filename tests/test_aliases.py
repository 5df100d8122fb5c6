"""One club, one name, and the deductions that belong to it."""

from datetime import date
from itertools import permutations

import pandas as pd
import pytest

from core import badges
from core.clubs import aliases
from core.clubs.badges import SHADES, Badge
from core.reading import examine
from core.season.rules import deductions

DUTCH = ["AFC Ajax", "FC Utrecht", "FC Groningen"]
ENGLISH = ["Arsenal", "Chelsea", "Fulham", "Brentford"]
PUBS = ["Red Lion", "Kings Arms", "Nags Head"]


def league(teams, start):
    pairs = list(permutations(teams, 2))
    return pd.DataFrame(pairs, columns=["home", "away"]).assign(date=pd.date_range(start, periods=len(pairs), freq="W"))


def two_leagues(one, start, other, other_start):
    return pd.concat([league(one, start), league(other, other_start)])


def two_seasons(earlier, later, others):
    return two_leagues([earlier, *others], "2022-08-06", [later, *others], "2023-08-05")


def test_a_renamed_club_takes_its_latest_name_unless_another_is_kept():
    rows = two_seasons("PSV Eindhoven", "PSV", DUTCH)
    assert aliases.joins(rows) == {"PSV Eindhoven": "PSV"}
    assert aliases.joins(rows[:13]) == {"PSV Eindhoven": "PSV"}
    assert aliases.joins(rows, keep=["PSV Eindhoven"]) == {"PSV": "PSV Eindhoven"}


def test_a_stray_spelling_gives_way_to_the_usual_one():
    rows = league(["Leyton Orient", *ENGLISH], "2025-08-02")
    rows.loc[2, "home"] = "Leyton"
    assert aliases.joins(rows) == aliases.joins(rows.assign(date=pd.NaT)) == {"Leyton": "Leyton Orient"}


def test_a_match_dated_in_the_wrong_year_does_not_keep_names_apart():
    rows = two_leagues(["Bolton Wanderers", *ENGLISH], "2025-01-04", ["Bolton", *ENGLISH[::-1]], "2025-01-04")
    assert aliases.joins(rows.assign(season=["2024/25"] * 20 + ["2025/26"] * 20))


def test_a_consistent_file_is_not_renamed(premier_league):
    assert aliases.joins(league(["PSV Eindhoven", *DUTCH], "2022-08-06")) == {}
    assert aliases.joins(premier_league.to_frame()) == {}


@pytest.mark.parametrize(
    "rows",
    [
        two_seasons("Wolves", "Wolverhampton Wanderers", PUBS),
        two_seasons("Everton U21", "Everton FC", ENGLISH),
        two_seasons("Wimbledon", "AFC Wimbledon", ENGLISH),
        two_seasons("Liverpool (URU)", "Liverpool FC", ENGLISH),
        league(["Wolves", "Wolverhampton Wanderers", *ENGLISH], "2023-08-05"),
        two_leagues(["Bradford", *ENGLISH], "2023-08-05", ["Bradford City", *ENGLISH[::-1]], "2023-08-05"),
        two_leagues(["Accrington", *ENGLISH], "1890-09-06", ["Accrington Stanley", *ENGLISH], "2023-08-05"),
        two_leagues(["Inter", "Santos", "Palmeiras"], "2022-01-01", ["Inter Milan", "Roma", "Lazio"], "2023-08-05"),
    ],
)
def test_different_teams_are_never_joined(rows):
    assert aliases.joins(rows) == {}


def test_european_and_national_spellings_are_joined():
    europe = league(["PSV (NED)", "AS Monaco FC (MCO)", "Celtic FC (SCO)"], "2024-09-17")
    untagged = league(["Monaco", "Celtic", "Bayern Munich", "Benfica"], "2023-09-19")
    rows = pd.concat([europe, untagged, league(["PSV Eindhoven", *DUTCH], "2022-08-06")])
    assert aliases.joins(rows) == {
        "PSV Eindhoven": "PSV (NED)",
        "Monaco": "AS Monaco FC (MCO)",
        "Celtic": "Celtic FC (SCO)",
    }
    assert aliases.joins(two_seasons("United States", "USA", ["Wales", "England"])) == {"United States": "USA"}


def test_known_teams_have_short_names_and_their_own_colours():
    found = badges(["Manchester City FC", "Liverpool FC", "Tottenham Hotspur FC", "Woking", *ENGLISH])
    assert found["Manchester City FC"] == Badge("Man City", (SHADES["sky blue"],))
    assert found["Liverpool FC"] == Badge("Liverpool", (SHADES["red"],))
    assert found["Tottenham Hotspur FC"].colours == (SHADES["white"], SHADES["navy"])
    assert found["Woking"] == Badge("Woking")
    assert badges(["United States", "Netherlands", "Andorra"])["Netherlands"].colours == (SHADES["orange"],)
    assert badges(["Celtic FC (SCO)", "PSV (NED)", "FC Andorra"])["Celtic FC (SCO)"].short_name == "Celtic"


@pytest.mark.parametrize(
    "teams",
    [
        ["Brighton & Hove Albion FC", *PUBS],
        ["Brazil", "Jordan", *PUBS],
        ["Arsenal", "Reading", "Wolves", "Leeds", *PUBS],
        ["Arsenal U21", "Chelsea U21", "Fulham U21"],
    ],
)
def test_namesakes_get_no_badge(teams):
    assert badges(teams) == {team: Badge(team) for team in teams}


def test_short_names_stay_distinct():
    assert len({badge.short_name for badge in badges(["Wolves", "Wolverhampton", *ENGLISH]).values()}) == 6


def test_every_colour_has_a_shade_and_white_or_black_has_a_second():
    for club in {club for clubs in aliases._table().values() for club in clubs if club.colours}:
        assert set(club.colours) <= set(SHADES), club
        assert len(club.colours) == (2 if club.colours[0] in ("white", "black") else 1), club


def test_two_known_clubs_are_not_offered_as_one():
    assert examine(two_seasons("Celta", "Ceuta", ["Sevilla", "Getafe", "Osasuna", "Valencia"])).near_names == []
    assert examine(two_seasons("Celta", "Ceuta", PUBS)).near_names


def test_no_spelling_belongs_to_two_clubs_of_one_country():
    for spelling, clubs in aliases._table().items():
        assert len({club.country for club in clubs}) == len(clubs), spelling


def test_deductions_belong_to_their_leagues_own_clubs():
    taken = deductions.known_deductions("en.1", "2023/24", ["Everton FC", "Nott'm Forest", *ENGLISH])
    assert [(penalty.team, penalty.points) for penalty in taken] == [
        ("Everton FC", 10),
        ("Everton FC", -4),
        ("Everton FC", 2),
        ("Nott'm Forest", 4),
    ]
    assert taken[0].date == date(2023, 11, 17)
    assert deductions.known_deductions("en.1", "2023/24", ["Everton U21", "Waltham Forest", *ENGLISH]) == ()
    assert deductions.known_deductions("en.1", "2023/24", ["Everton", *PUBS]) == ()
    assert deductions.known_deductions("en.2", "2023/24", ["Everton", *ENGLISH]) == ()


def test_every_deduction_names_a_club_of_its_country():
    for league in deductions._leagues().values():
        for entry in league["deductions"]:
            assert aliases.country([entry["team"]]) == league["country"], entry


def test_the_caveat_says_how_far_the_list_goes():
    assert deductions.deductions_caveat("en.1", "2019", ENGLISH) == ""
    assert "30 June 2026" in deductions.deductions_caveat("en.1", "2026", ENGLISH)
    assert "only from 2010" in deductions.deductions_caveat("en.2", "2008", ENGLISH)
    assert "no full list" in deductions.deductions_caveat("pt.1", "2024", ["Porto", "Benfica"])
    assert (
        deductions.deductions_caveat("en.1", "2026", PUBS)
        == deductions.deductions_caveat("euro", "2024", ["Spain", "Italy"])
        == ""
    )


def test_the_reference_deductions_are_all_listed(shared):
    totals = pd.read_csv(shared / "data/formats/deductions.csv").groupby(["league", "season", "team"])["points"].sum()
    for (code, season, team), points in totals.items():
        taken = deductions.known_deductions(code, f"{season} Apertura Clausura", [team])
        assert sum(penalty.points for penalty in taken) == points, team
