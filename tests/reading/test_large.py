"""Files large enough to be parsed on several threads."""

import pytest

from core import read

from ..leagues import simulated


@pytest.mark.parametrize("title", ["", "Results of the season\n"], ids=["plain", "with a title"])
def test_line_breaks_in_cells_survive_the_split_between_threads(title):
    frame = simulated(40, 8).assign(report="A long day. " * 5 + "\nNobody saw the ball.")
    raw = (title + frame.to_csv(index=False)).encode()
    matches = read(raw)
    assert len(raw) > 500_000 and len(matches) == len(frame)
    assert matches.goals.sum(1).tolist() == [frame.home_goals.sum(), frame.away_goals.sum()]
    assert matches.extras.report.nunique() == 1
