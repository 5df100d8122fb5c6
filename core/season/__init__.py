"""Competitions: rules and stages, the real tables and ties, simulated endings, and ways to settle a stopped league."""

from . import templates
from .bracket import BracketRound, BracketTie, Path, Slot, paths
from .certainty import decided
from .clinching import Bounds, prove_bounds, quick_bounds
from .fixtures import FixturesLeft, counted_results, fixtures_left
from .knockouts import RoundSoFar
from .outcomes import Outcome
from .outlook import SAFE, Outlook, outlooks
from .presets import code_of, preset, presets, rules_for
from .projection import Projection, project
from .records import PARTS, form, furthest, lines_in_table, part_table, places_gained
from .rules import MAX_DEDUCTION, MAX_POINTS, ZONE_KINDS, Award, Deduction, Host, Rules, Withdrawal, Zone
from .schedule import LISTED_ONLY
from .season import Season
from .settings import from_settings, to_settings
from .settlement import METHODS, bottom_places, settle, share_in
from .simulation import SIMULATIONS
from .stages import CARRIES, MAX_MEETINGS, TIE_BREAKS, Gap, Group, Knockout, Table
from .tables import TableSoFar

__all__ = [
    "CARRIES",
    "LISTED_ONLY",
    "MAX_DEDUCTION",
    "MAX_MEETINGS",
    "MAX_POINTS",
    "METHODS",
    "PARTS",
    "SAFE",
    "SIMULATIONS",
    "TIE_BREAKS",
    "ZONE_KINDS",
    "Award",
    "Bounds",
    "BracketRound",
    "BracketTie",
    "Deduction",
    "FixturesLeft",
    "Gap",
    "Group",
    "Host",
    "Knockout",
    "Outcome",
    "Outlook",
    "Path",
    "Projection",
    "RoundSoFar",
    "Rules",
    "Season",
    "Slot",
    "Table",
    "TableSoFar",
    "Withdrawal",
    "Zone",
    "bottom_places",
    "code_of",
    "counted_results",
    "decided",
    "fixtures_left",
    "form",
    "from_settings",
    "furthest",
    "lines_in_table",
    "outlooks",
    "part_table",
    "paths",
    "places_gained",
    "preset",
    "presets",
    "project",
    "prove_bounds",
    "quick_bounds",
    "rules_for",
    "settle",
    "share_in",
    "templates",
    "to_settings",
]
