import subprocess
import sys

from core.connections import components

from .conftest import ROOT
from .leagues import typed


def test_teams_are_connected_through_their_opponents():
    a, b, c, d, e, f = components(typed(("A", "B"), ("C", "B"), ("D", "C"), ("E", "F")))
    assert a == b == c == d != e == f


def test_a_team_without_matches_is_alone():
    a, b, c, d, e = components(typed(("A", "B"), ("C", "B"), ("D", "E"))[:2])
    assert a == b == c and len({a, d, e}) == 3


def test_a_league_is_fitted_without_importing_scipy():
    script = "import sys, core; core.fit(core.read('data/premier-league.csv')).notices; print('scipy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).strip() == "False"
