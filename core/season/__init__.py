"""League tables: rules, the real table, simulated final tables, and ways to settle a stopped season."""

from .clinching import Bounds, prove_bounds, quick_bounds
from .presets import rules_for
from .projection import Outlook, Projection, outlook, project
from .rules import Award, Deduction, Rules, Zone
from .season import Season, coming_fixtures
from .settlement import METHODS, settle
from .simulation import SIMULATIONS

__all__ = [
    "METHODS",
    "SIMULATIONS",
    "Award",
    "Bounds",
    "Deduction",
    "Outlook",
    "Projection",
    "Rules",
    "Season",
    "Zone",
    "coming_fixtures",
    "outlook",
    "project",
    "prove_bounds",
    "quick_bounds",
    "rules_for",
    "settle",
]
