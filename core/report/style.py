"""The style sheets and the script that the tables and the bracket need."""

from functools import cache
from pathlib import Path

_STATIC = Path(__file__).with_name("static")


@cache
def static(pattern: str, folder: Path = _STATIC) -> str:
    """The text of the folder's files with such a name."""
    return "".join(path.read_text("utf-8") for path in sorted(folder.glob(pattern)))
