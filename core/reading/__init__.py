"""Files, pasted text and frames to `Matches`. docs/file-formats.md says what is understood.

`sheets` turns bytes into cells, `table` and `roles` find the header and what each column is for, `shapes` and `parsing`
make one row a match, `teams`, `history`, `checks` and `repeats` join the rows into one history, and `doubts` says what
looks wrong in it. `reader` runs these.
"""

from ..matches import Matches
from .answers import Answers
from .background import with_history
from .files import File, Source, opened
from .problems import AmbiguousDates, Awaited, BadLines, Doubt, Layout, Question, SeveralSheets, UnknownColumns
from .reader import Reading, examine, read
from .sheets import needs_encoding
from .side import KINDS, Columns, kind_of
from .summary import evidence, never_met
from .teams import near_names

__all__ = [
    "KINDS",
    "AmbiguousDates",
    "Answers",
    "Awaited",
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
    "evidence",
    "examine",
    "kind_of",
    "near_names",
    "needs_encoding",
    "never_met",
    "open_league",
    "opened",
    "read",
    "with_history",
]


def open_league(code: str, season: str | None = None, *, refresh: bool = False) -> Matches:
    """Download and read one season of a league such as "en.1", with what came before it. By default, the latest."""
    from ..open_leagues import download  # not above, since that package imports this one

    return download(code, season, refresh=refresh).matches()
