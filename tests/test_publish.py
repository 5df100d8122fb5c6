"""What the published page holds, and what it leaves out."""

import pytest

from .leagues import simulated


@pytest.fixture
def publish(touchline, tmp_path):
    def run(frame, *options):
        frame.to_csv(results := tmp_path / "ours.csv", index=False)
        code, _, err = touchline("publish", results, "--out", out := tmp_path / "page.html", *options)
        assert code == 0, err
        return out.read_text("utf-8")

    return run


def test_it_holds_no_other_column_and_nothing_from_after_the_cut_off(publish):
    frame = simulated(6).assign(referee="A private note")
    rewritten = frame.copy()
    rewritten.loc[18:, "home_goals"] = 9
    page = publish(frame, "--first", 18)
    assert page == publish(rewritten, "--first", 18) and "private" not in page


def test_an_adjustment_is_named(publish):
    page = publish(simulated(6), "--first", 18, "--adjust", "T01=-0.3")
    assert "T01" in page.split('<p class="caution">')[-1].partition("</p>")[0]


@pytest.mark.parametrize("first", [0, 276, 552])
def test_a_high_scoring_league_of_24_stays_small(publish, first):
    assert len(publish(simulated(24, level=2.5), "--first", first).encode()) < 500_000


def test_it_never_writes_over_the_results(touchline, tmp_path):
    simulated(6).to_csv(results := tmp_path / "ours.csv", index=False)
    code, _, err = touchline("publish", results, "--out", results)
    assert code == 2 and "another name" in err and results.read_text().startswith("date,")
