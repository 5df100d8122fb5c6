"""Results as sentences and HTML tables, which the dashboard and the published page share."""

from .bracket import bracket_html
from .briefing import (
    Part,
    briefing_answer,
    next_round,
    points_likely_needed,
    what_can_be_settled,
    what_was_settled,
    who_moved,
)
from .colours import BLUE, DASHES, GREY, ORANGE, OUTCOME_COLOURS, PALETTE, SKY, zone_colour
from .crowd_text import biggest_crowd_answer, crowd_accuracy_answer, crowd_answer
from .format_text import format_in_words
from .headlines import hindsight, projection_answer
from .html_table import Cell, Column, cells, table_frame, table_html
from .kits import Kits, kits, line_styles
from .league_table import change, place_chances, teams_column
from .match_parts import likely_goals, match_answer, outcome_bar_html
from .places import places_html
from .provenance import EVIDENCE_NAMES, as_things_stood, credit, method, when
from .published import published_page
from .season_sheets import plain_sheet, what_if_sheet
from .season_text import (
    aim,
    key_match_answer,
    points_answer,
    race_answer,
    settlement_answer,
    what_if_answer,
    what_if_title,
    zone_verdict,
)
from .sections import SECTIONS, section_caption, section_html, section_sheet, sections_of
from .style import static
from .team_cells import team_column
from .team_parts import chance_tiles, figures, team_answer, tiles
from .text import ordinal, percent

__all__ = [
    "BLUE",
    "DASHES",
    "EVIDENCE_NAMES",
    "GREY",
    "ORANGE",
    "OUTCOME_COLOURS",
    "PALETTE",
    "SECTIONS",
    "SKY",
    "Cell",
    "Column",
    "Kits",
    "Part",
    "aim",
    "as_things_stood",
    "biggest_crowd_answer",
    "bracket_html",
    "briefing_answer",
    "cells",
    "chance_tiles",
    "change",
    "credit",
    "crowd_accuracy_answer",
    "crowd_answer",
    "figures",
    "format_in_words",
    "hindsight",
    "key_match_answer",
    "kits",
    "likely_goals",
    "line_styles",
    "match_answer",
    "method",
    "next_round",
    "ordinal",
    "outcome_bar_html",
    "percent",
    "place_chances",
    "places_html",
    "plain_sheet",
    "points_answer",
    "points_likely_needed",
    "projection_answer",
    "published_page",
    "race_answer",
    "section_caption",
    "section_html",
    "section_sheet",
    "sections_of",
    "settlement_answer",
    "static",
    "table_frame",
    "table_html",
    "team_answer",
    "team_column",
    "teams_column",
    "tiles",
    "what_can_be_settled",
    "what_if_answer",
    "what_if_sheet",
    "what_if_title",
    "what_was_settled",
    "when",
    "who_moved",
    "zone_colour",
    "zone_verdict",
]
