"""Files, pasted text and frames to `Matches`. docs/file-formats.md says what is understood.

`reader` runs the steps: `formats` turns bytes into cells, `columns` cells into rows, and `merge` rows into one history.
"""

from ..matches import Matches
from .answers import Answers
from .files import File, opened
from .history import with_history
from .reader import Reading, examine, read


def open_league(code: str, season: str | None = None, *, refresh: bool = False) -> Matches:
    """Download and read one season of a league such as "en.1", with what came before it. By default, the latest."""
    from ..sources.downloads import download  # not above, since that package imports this one

    return download(code, season, refresh=refresh).matches()
