"""Files, pasted text and frames to `Matches`. docs/file-formats.md says what is understood.

`sources` turns bytes into cells, `table` and `roles` find the header and what each column is for, `shapes` and
`parsing` make one row a match, and `teams`, `history` and `checks` join the rows into one history. `reader` runs these.
"""

from .openfootball import open_league
from .problems import AmbiguousDates, BadLines, Layout, SeveralSheets, UnknownColumns
from .reader import Reading, examine, read, read_table
from .sources import File, Source, digest_of
from .teams import near_names

__all__ = [
    "AmbiguousDates",
    "BadLines",
    "File",
    "Layout",
    "Reading",
    "SeveralSheets",
    "Source",
    "UnknownColumns",
    "digest_of",
    "examine",
    "near_names",
    "open_league",
    "read",
    "read_table",
]
