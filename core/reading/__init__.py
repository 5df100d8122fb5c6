"""Files, pasted text and frames to `Matches`. docs/file-formats.md says what is understood.

`sheets` turns bytes into cells, `table` and `roles` find the header and what each column is for, `shapes` and `parsing`
make one row a match, `teams`, `history`, `checks` and `repeats` join the rows into one history, and `doubts` says what
looks wrong in it. `reader` runs these.
"""

from .answers import Answers
from .background import with_history
from .files import File, Source, opened
from .open_leagues import leagues
from .openfootball import download, open_league, published_seasons
from .problems import AmbiguousDates, BadLines, Doubt, Layout, Question, SeveralSheets, UnknownColumns
from .reader import Reading, examine, read
from .sheets import needs_encoding
from .side import KINDS, Columns, kind_of
from .summary import evidence, never_met
from .teams import near_names

__all__ = [
    "KINDS",
    "AmbiguousDates",
    "Answers",
    "BadLines",
    "Columns",
    "Doubt",
    "File",
    "Layout",
    "Question",
    "Reading",
    "SeveralSheets",
    "Source",
    "UnknownColumns",
    "download",
    "evidence",
    "examine",
    "kind_of",
    "leagues",
    "near_names",
    "needs_encoding",
    "never_met",
    "open_league",
    "opened",
    "published_seasons",
    "read",
    "with_history",
]
