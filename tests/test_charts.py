"""Teams' colours, and labels at the ends of lines."""

import numpy as np
import pytest
from plotly.colors import hex_to_rgb

from core.report.kits import kits, line_styles
from core.report.labels import spread


def test_clubs_have_their_own_colours_and_two_reds_differ_in_dash(premier_league):
    among = kits(premier_league.teams)
    (red, _, blue), (city_red, _, city_blue) = (hex_to_rgb(among[t].colour) for t in ("Liverpool", "Manchester City"))
    assert red > 4 * blue and city_blue > 2 * city_red
    styles = line_styles(["Liverpool", "Manchester City", "Arsenal"], among)
    assert [style["dash"] for style in styles.values()] == ["solid", "solid", "dash"]


def test_no_line_is_lost_on_a_light_or_a_dark_page(premier_league):
    for kit in kits(premier_league.teams).values():
        assert max(hex_to_rgb(kit.colour)) > 120 and min(hex_to_rgb(kit.colour)) < 160


def test_labels_move_only_as_far_as_they_must():
    assert spread(np.array([0.9, 0.5, 0.5, 0.1]), 0.1) == pytest.approx([0.9, 0.45, 0.55, 0.1])


@pytest.mark.parametrize("seed", range(10))
def test_labels_keep_their_order_stay_in_the_chart_and_never_touch(seed):
    wanted = np.random.default_rng(seed).random(12).round(1) ** 3
    places = spread(wanted, 0.06)[np.argsort(wanted, kind="stable")]
    assert np.diff(places).min() > 0.0599 and places[0] >= 0 and places[-1] <= 1 + 1e-9
