import subprocess
import sys

import pandas as pd

from core import Matches
from core.clubs.connections import components, connected_to, pools

from .conftest import ROOT
from .leagues import typed


def test_teams_are_connected_through_their_opponents():
    a, b, c, d, e, f = components(typed(("A", "B"), ("C", "B"), ("D", "C"), ("E", "F")))
    assert a == b == c == d != e == f


def test_a_team_without_matches_is_alone():
    a, b, c, d, e = components(typed(("A", "B"), ("C", "B"), ("D", "E"))[:2])
    assert a == b == c and len({a, d, e}) == 3


def test_a_team_needs_its_competition_and_those_that_are_linked_to_it():
    rows = [("A", "B", "North"), ("C", "D", "North"), ("E", "F", "South"), ("D", "E", "Cup"), ("G", "H", "Island")]
    matches = Matches.from_frame(pd.DataFrame(rows, columns=["home", "away", "competition"]))
    assert list(matches.names(connected_to(matches, [0]).present)) == list("ABCDEF")
    assert list(matches.names(connected_to(matches, [7]).present)) == list("GH")


def test_a_heap_of_matches_under_one_name_is_connected_only_by_who_met():
    pairs = [(f"H{index}", f"V{index}") for index in range(51)]
    assert len(set(pools(typed(*pairs[:50])))) == 1 and len(set(pools(typed(*pairs)))) == 51


def test_a_league_is_fitted_without_importing_scipy():
    script = "import sys, core; core.fit(core.read('data/premier-league.csv')).notices; print('scipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "False"
