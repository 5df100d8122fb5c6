"""Every published season of every league in the menu is laid out on its format, and gains no fixture."""

import pytest

from core import Analysis, League
from core.reading import opened
from core.sources.menu import leagues

WITHOUT_A_PRESET = {"cn.1 2020"}  # a format that was used once


@pytest.mark.parametrize("code", [code for code in leagues() if code not in ("euro", "worldcup")])
def test_no_published_season_gains_a_fixture(shared, code):
    paths = sorted((shared / "data/openfootball").glob(f"*/{code}.json"))
    assert paths
    for path in paths:
        season = Analysis(League(code, (opened(path),), code=code)).season
        assert not season.inferred.any() and not season.question, path
        if f"{code} {path.parent.name}" not in WITHOUT_A_PRESET:
            assert season.prize("title") and not len(season.unplaced), path
