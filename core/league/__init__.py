"""What a user keeps. docs/keeping.md says what is stored, and where.

`value` is the `League` itself. `entries`, `teams` and `placing` lay it over the matches that were read.
`scorebook`, `pasting` and `fixture_list` are the ways to add to it. `schema` and `file` write it down, `store` holds
the files, `guard` says who may use the store, and `kept` follows a league through one tab's changes.
`room` limits the bytes of files that all tabs hold.
"""

from .entries import AWARDED, BOTH_LOSE, FIXTURE, PLAYED, POSTPONED, REMOVED, Entry
from .file import file_name, from_file, is_league_file, load_league, save_league, to_bytes
from .fixture_list import Schedule, league_of_teams, season_from
from .guard import may_save
from .kept import Kept, is_edit
from .pasting import Paste, likely_team, recognised
from .room import Room, Tab
from .scorebook import Line, Scorebook
from .store import Store, is_key
from .teams import renamed, with_answers, without_team
from .value import UNNAMED, League, WhatIf, checked_name, sample_league

__all__ = [
    "AWARDED",
    "BOTH_LOSE",
    "FIXTURE",
    "PLAYED",
    "POSTPONED",
    "REMOVED",
    "UNNAMED",
    "Entry",
    "Kept",
    "League",
    "Line",
    "Paste",
    "Room",
    "Schedule",
    "Scorebook",
    "Store",
    "Tab",
    "WhatIf",
    "checked_name",
    "file_name",
    "from_file",
    "is_edit",
    "is_key",
    "is_league_file",
    "league_of_teams",
    "likely_team",
    "load_league",
    "may_save",
    "recognised",
    "renamed",
    "sample_league",
    "save_league",
    "season_from",
    "to_bytes",
    "with_answers",
    "without_team",
]
