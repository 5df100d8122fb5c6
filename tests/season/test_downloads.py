"""A season's downloads hold what the screen does."""

import io

import pandas as pd

from ..test_pages import tables
from .tournaments import GROUPS_AND_KNOCKOUT, analysed, tournament


def saved(downloads, name):
    return pd.read_csv(io.StringIO(dict(downloads)[name]), dtype=str)


def test_the_projected_table_is_saved_as_it_reads(open_page, downloads):
    shown = tables(open_page("projection").run())[0]
    table = saved(downloads, "projected-table.csv")
    for column in ("Now", "Played", "Points", "Final points", "Title", "Top four", "Relegation", "Can finish"):
        assert table[column].tolist() == shown[column].tolist()
    assert table.loc[0, ["Team", "Title", "Top four", "2nd", "3rd"]].tolist() == [
        "Liverpool",
        ">99%",
        "100%",
        "<1%",
        "0%",
    ]


def test_a_bracket_is_certain_only_of_ties_that_are_known(open_page, downloads):
    open_page("projection", analysed(tournament(GROUPS_AND_KNOCKOUT, 13)).league, show="Bracket")
    slots = saved(downloads, "bracket.csv")
    assert slots.Chance.str.endswith("%").all()
    assert (slots.Known == "True").tolist() == (slots.Chance == "100%").tolist()
