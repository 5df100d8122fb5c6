"""Competitions: their rules, the real tables and ties, simulated endings, and ways to settle a stopped league."""

from . import templates
from .answers.clinching import prove_bounds
from .answers.projection import Projection, project
from .answers.settlement import settle
from .engine.season import Season
from .infer.recognition import rules_for
from .rules.settings import from_settings, to_settings
from .rules.value import Award, Deduction, Rules, Withdrawal, Zone
