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
from .headlines import hindsight, projection_answer
from .html_table import Cell, Column, cells, table_frame, table_html
from .kits import Kits, kits, line_styles
from .league_table import chance_columns, change, most_telling, place_chances, table_outcomes, teams_column
from .match_parts import likely_goals, match_answer, outcome_bar_html
from .provenance import EVIDENCE_NAMES, as_things_stood, credit, method, when
from .published import published_page
from .season_sheets import plain_sheet
from .season_text import key_match_answer, points_answer, race_answer, settlement_answer, what_if_answer, zone_verdict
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
    "as_things_stood",
    "bracket_html",
    "briefing_answer",
    "cells",
    "chance_columns",
    "chance_tiles",
    "change",
    "credit",
    "figures",
    "hindsight",
    "key_match_answer",
    "kits",
    "likely_goals",
    "line_styles",
    "match_answer",
    "method",
    "most_telling",
    "next_round",
    "ordinal",
    "outcome_bar_html",
    "percent",
    "place_chances",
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
    "table_outcomes",
    "team_answer",
    "team_column",
    "teams_column",
    "tiles",
    "what_can_be_settled",
    "what_if_answer",
    "what_was_settled",
    "when",
    "who_moved",
    "zone_colour",
    "zone_verdict",
]
