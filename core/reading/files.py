"""Paths, bytes, open files, text and frames as one kind of thing."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any

import pandas as pd

from ..basics import TouchlineError
from .answers import Answers
from .limits import MAX_BYTES


@dataclass(frozen=True)
class File:
    """Content with a name, and the answers that are about it alone."""

    name: str
    content: bytes | pd.DataFrame
    answers: Answers = field(default_factory=Answers)
    address: str = field(default="", repr=False)  # from which it is fetched again. It may be a secret


type Source = str | os.PathLike[str] | bytes | IO[Any] | pd.DataFrame | File


def opened(source: Source) -> File:
    """A source's content. Text with a line break in it is pasted text, and other text is a path."""
    if isinstance(source, File):
        return source
    if isinstance(source, pd.DataFrame):
        return File("The table", source)
    if isinstance(source, str) and "\n" in source:
        return File("Pasted text", _saved(source))
    if isinstance(source, bytes):
        return File("The file", source)
    if isinstance(source, str | os.PathLike):
        try:
            with Path(source).open("rb") as stream:
                return opened(stream)
        except OSError as error:
            raise TouchlineError(f"{source} cannot be opened: {error.strerror}.") from None
    content = source.read(MAX_BYTES + 1)
    name = Path(str(getattr(source, "name", "The file"))).name
    return File(name, _saved(content) if isinstance(content, str) else content)


def _saved(text: str) -> bytes:
    """With a byte-order mark, so that its encoding need not be guessed."""
    return text.encode("utf-8-sig", "replace")
