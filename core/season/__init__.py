"""League tables: rules, the real table, simulated final tables, and ways to settle a stopped season."""

from .presets import rules_for
from .rules import Award, Deduction, Rules, Zone
from .season import Season, coming_fixtures

__all__ = ["Award", "Deduction", "Rules", "Season", "Zone", "coming_fixtures", "rules_for"]
