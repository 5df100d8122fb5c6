"""The Your data page."""

import pytest

from core import read
from core.reading.summary import by_season, evidence, never_met

from ..test_pages import tables
from .files import NAMES, season, unplayed


@pytest.mark.parametrize(("tab", "rows"), [("Seasons", 12), ("Matches", 4560), ("Teams", 35)])
def test_each_tab_lists_the_sample(open_page, tab, rows):
    app = open_page("your_data")
    app.session_state["about"] = tab
    assert len(tables(app.run())[0]) == rows and not app.exception


def test_the_summary_of_two_divisions():
    north = unplayed(season(teams=NAMES[:4], league="North", attendance=100), 10)
    matches = read(north, season(teams=NAMES[4:], league="South"))
    counts = by_season(matches)[["competition", "teams", "results", "fixtures"]]
    assert counts.to_numpy().tolist() == [["North", 4, 10, 2], ["South", 6, 30, 0]]
    assert evidence(matches) == {"attendance": 12}
    assert never_met(matches, NAMES[0]) == sorted(NAMES[4:])
