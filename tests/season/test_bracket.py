import pytest

from core.report.bracket import bracket_html
from core.report.headlines import projection_answer
from core.season.answers.bracket import paths

from ..leagues import simulated
from .tournaments import CUP, GROUPS_AND_KNOCKOUT, analysed, tournament


def laid_out(rows, first=None):
    analysis = analysed(tournament(rows)).at(first=first)
    return paths(analysis.projection(), analysis.endings.known_bounds)


def headline(analysis):
    return projection_answer(analysis.projection(), analysis.endings.proved_bounds())


def test_a_finished_cup_has_each_tie_beside_those_that_led_to_it():
    (path,) = laid_out(CUP)
    for this, following in zip(path.rounds, path.rounds[1:], strict=False):
        assert this.joins
        assert [tie.winner for tie in this.ties] == [slot.teams[0] for tie in following.ties for slot in tie.slots]
    assert (path.prize, path.takers.teams, path.takers.is_sure) == ("Champion", (0,), True)


def test_rounds_that_are_not_drawn_have_no_slots():
    (path,) = laid_out(CUP, 3)
    assert [len(this.ties) for this in path.rounds] == [8, 0, 0, 0]
    assert [round(sum(this.pool.chances), 6) for this in path.rounds[1:]] == [8, 4, 2]


def test_the_final_has_the_teams_of_one_semi_final_in_each_slot():
    (path,) = laid_out(GROUPS_AND_KNOCKOUT, 12)
    semi_finals, (final,) = (this.ties for this in path.rounds)
    for tie, slot in zip(semi_finals, final.slots, strict=True):
        assert set(slot.teams) == {side.teams[0] for side in tie.slots}
        assert sum(slot.chances) == pytest.approx(1)


def test_names_in_a_bracket_stay_text():
    analysis = analysed(tournament(CUP, 9).replace({"Town A": "<img src=x>"}))
    markup = bracket_html(analysis.projection(), analysis.endings.known_bounds)
    assert "&lt;img src=x&gt;" in markup and "<img" not in markup


@pytest.mark.parametrize(
    ("played", "words"),
    [(0, "no results yet"), (6, "title favourites"), (15, "Deal won the title, beating Bath in the final.")],
)
def test_the_headline_of_a_tournament(played, words):
    assert words in headline(analysed(tournament(GROUPS_AND_KNOCKOUT, played)))


@pytest.mark.parametrize(("played", "verb"), [(40, "finish"), (56, "finished")])
def test_an_unknown_format_has_no_champion_and_no_relegation(played, verb):
    said = headline(analysed(simulated(8)[:played]))
    assert f"{verb} first" in said and f"{verb} last" in said
    assert not any(word in said for word in ("title", "champion", "relegat", "down"))


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("world-cup-2022.json", "Argentina won the title, beating France in the final"),
        ("austria-2023-24.json", "Sturm Graz won the title, and Austria Lustenau finished in the relegation place."),
        ("championship-2023-24.json", "Leicester won the title; Leicester, Ipswich and Southampton went up"),
        ("liga-mx-2024-25.json", "Toluca won the title"),
    ],
)
def test_real_competitions_end_with_the_right_headline(shared, name, words):
    assert words in headline(analysed(shared / "data/formats" / name))
