"""League tables: rules, the real table, simulated final tables, and ways to settle a stopped season."""

from .clinching import Bounds, prove_bounds, quick_bounds
from .fixtures import FixturesLeft, fixtures_left
from .presets import preset, presets, rules_for
from .projection import Outlook, Projection, outlook, project
from .rules import MAX_DEDUCTION, MAX_MEETINGS, MAX_POINTS, TIE_BREAKS, ZONE_KINDS, Award, Deduction, Rules, Zone
from .schedule import LISTED_ONLY
from .season import Season
from .settings import from_settings, to_settings
from .settlement import METHODS, settle, share_in
from .simulation import SIMULATIONS

__all__ = [
    "LISTED_ONLY",
    "MAX_DEDUCTION",
    "MAX_MEETINGS",
    "MAX_POINTS",
    "METHODS",
    "SIMULATIONS",
    "TIE_BREAKS",
    "ZONE_KINDS",
    "Award",
    "Bounds",
    "Deduction",
    "FixturesLeft",
    "Outlook",
    "Projection",
    "Rules",
    "Season",
    "Zone",
    "fixtures_left",
    "from_settings",
    "outlook",
    "preset",
    "presets",
    "project",
    "prove_bounds",
    "quick_bounds",
    "rules_for",
    "settle",
    "share_in",
    "to_settings",
]
