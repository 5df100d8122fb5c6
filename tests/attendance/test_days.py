import pytest

from core.attendance.days import country_of

from ..leagues import typed


@pytest.mark.parametrize(("team", "country"), [("한화", "KR"), ("ガンバ大阪", "JP"), ("上海申花", ""), ("Köln", "")])
def test_only_korean_and_japanese_script_choose_the_holidays(team, country):
    assert country_of(typed((team, "B", 1, 0))) == country
