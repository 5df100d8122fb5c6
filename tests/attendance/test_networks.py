import numpy as np
import pytest

from core import Matches
from core.attendance import backtest, errors, explain, prepare
from core.attendance.by_team import Networks
from tests.training import train

from ..test_pages import tables
from .crowds import crowded

pytest.importorskip("jax")
neural = pytest.importorskip("core.attendance.networks")


@pytest.fixture
def small_grid(monkeypatch):
    """One batch of eight, since each batch takes seconds to compile."""
    monkeypatch.setattr(neural, "GRID", [shape for shape in neural.GRID if shape.padded == (40, 40)])


def test_the_grid_is_the_papers():
    assert len(set(neural.GRID)) == 40 and {shape.l1 for shape in neural.GRID} == {0.001, 0.0001}
    assert {width for shape in neural.GRID for width in shape.widths} == {20, 40, 60, 80}


def test_gedeons_importance_on_paper():
    # The units carry 3/4 and 1/4 of the output. The first input has 1/2 of one and 1/4 of the other.
    network = neural.Network([np.array([[1, 1], [-1, 3]]), np.array([[3, -1]])], 0)
    assert network.importance() == pytest.approx([7 / 16, 9 / 16])


def test_the_search_learns_and_keeps_its_padding_empty(small_grid):
    games = prepare(Matches.from_frame(crowded(teams=2, legs=60, sunday=-0.5)))
    shares = []
    networks = Networks.search(games.counted, 0, shares.append)
    assert shares == [0.5, 1]
    for ranked in networks.ranked.values():
        assert len(ranked) == 5 and [each.rmse for each in ranked] == sorted(each.rmse for each in ranked)
        for shape, _, network in ranked:
            for width, layer in zip(shape.widths, network.layers, strict=False):
                assert layer.weight[:width].any() and not layer.weight[width:].any()
    importance = explain.importance(networks)
    assert importance.sum().to_numpy() == pytest.approx(100, rel=1e-4)
    assert (importance.idxmax() == "Day of the week").all() and len(explain.chosen_networks(networks)) == 2
    mape = errors(backtest(games, ["network", "ensemble", "mean"])).set_index("model").mape
    assert max(mape["network"], mape["ensemble"]) < mape["mean"] / 2


@pytest.mark.parametrize(("section", "words"), [("Networks", "lean on most"), ("Accuracy", "had not seen")])
def test_the_page_trains_networks_when_asked(open_page, small_grid, section, words):
    page = open_page("attendance", show=section, split="By date")
    train(page)
    assert not page.exception and not page.error and any(words in text.value for text in page.markdown)
    assert any("Units in each layer" in table or "Best five networks" in table for table in tables(page))
