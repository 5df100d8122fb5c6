"""Results as sentences and HTML tables, which the dashboard and the published page share."""

from .bracket import bracket_html
from .colours import BLUE, DASHES, GREEN, GREY, ORANGE, OUTCOME_COLOURS, PALETTE, PINK, RED, SKY, zone_colour
from .headlines import hindsight, projection_answer
from .html_table import Cell, Column, Sheet, cells, table_frame, table_html
from .kits import Kits, kits, line_styles
from .league_table import chance_columns, change, most_telling, place_chances, table_outcomes, teams_column
from .provenance import EVIDENCE_NAMES, credit, method, when
from .season_sheets import part_sheet, plain_sheet, projected_sheet, rounds_on_show, rounds_sheet
from .season_text import key_match_answer, points_answer, race_answer, settlement_answer, what_if_answer, zone_verdict
from .style import static
from .team_cells import team_column
from .team_parts import chance_tiles, figures, team_answer, tiles
from .text import ordinal, percent
from .week_parts import mover_columns, next_round_columns, points_news, week_answer

__all__ = [
    "BLUE",
    "DASHES",
    "EVIDENCE_NAMES",
    "GREEN",
    "GREY",
    "ORANGE",
    "OUTCOME_COLOURS",
    "PALETTE",
    "PINK",
    "RED",
    "SKY",
    "Cell",
    "Column",
    "Kits",
    "Sheet",
    "bracket_html",
    "cells",
    "chance_columns",
    "chance_tiles",
    "change",
    "credit",
    "figures",
    "hindsight",
    "key_match_answer",
    "kits",
    "line_styles",
    "method",
    "most_telling",
    "mover_columns",
    "next_round_columns",
    "ordinal",
    "part_sheet",
    "percent",
    "place_chances",
    "plain_sheet",
    "points_answer",
    "points_news",
    "projected_sheet",
    "projection_answer",
    "race_answer",
    "rounds_on_show",
    "rounds_sheet",
    "settlement_answer",
    "static",
    "table_frame",
    "table_html",
    "table_outcomes",
    "team_answer",
    "team_column",
    "teams_column",
    "tiles",
    "week_answer",
    "what_if_answer",
    "when",
    "zone_colour",
    "zone_verdict",
]
