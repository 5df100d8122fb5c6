"""What a model says of single teams."""

import numpy as np
import pytest

from core import Matches, fit
from core.models.bivariate import Bivariate
from core.teams import profile

from .leagues import simulated


def test_a_bivariate_teams_goals_include_the_shared_ones():
    matches = Matches.from_frame(simulated(12, legs=8, law=Bivariate(0.6), spread=0.05))
    teams = profile(fit(matches, "bivariate"), matches.present)
    assert teams[["scores", "concedes"]].mean().to_numpy() == pytest.approx(np.mean(matches.goals), rel=0.03)
