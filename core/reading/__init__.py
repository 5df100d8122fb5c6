"""Files, pasted text and frames to `Matches`. docs/file-formats.md says what is understood.

`sources` turns bytes into cells, `table` and `roles` find the header and what each column is for, `shapes` and
`parsing` make one row a match, and `teams`, `history` and `checks` join the rows into one history. `reader` runs these.
"""

from .openfootball import HISTORY, leagues, open_league
from .problems import AmbiguousDates, BadLines, Layout, SeveralSheets, UnknownColumns
from .reader import Reading, examine, read, read_table
from .roles import ROLES
from .sources import File, Source, digest_of, opened
from .summary import evidence, never_met
from .teams import near_names

__all__ = [
    "HISTORY",
    "ROLES",
    "AmbiguousDates",
    "BadLines",
    "File",
    "Layout",
    "Reading",
    "SeveralSheets",
    "Source",
    "UnknownColumns",
    "digest_of",
    "evidence",
    "examine",
    "leagues",
    "near_names",
    "never_met",
    "open_league",
    "opened",
    "read",
    "read_table",
]
