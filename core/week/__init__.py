"""The weekly briefing: what the last round changed, and what hangs on the next."""

from .clinched import clinched
from .news import Namer, scenario_in_words, settled_news, worth_telling
from .scenarios import Scenario, scenarios
from .stakes import causes, moves, numbers_in, points_needed, stakes

__all__ = [
    "Namer",
    "Scenario",
    "causes",
    "clinched",
    "moves",
    "numbers_in",
    "points_needed",
    "scenario_in_words",
    "scenarios",
    "settled_news",
    "stakes",
    "worth_telling",
]
