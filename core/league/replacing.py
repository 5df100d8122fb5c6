"""A newer copy of a file, read as the old one was wherever that still fits."""

from collections.abc import Sequence
from dataclasses import replace

from ..basics import TouchlineError
from ..reading import Answers, File, examine
from ..reading.formats.sheets import needs_encoding
from ..reading.problems import AmbiguousDates, BadLines


def in_place_of(file: File, replaced: Sequence[File]) -> File:
    """The file with the answers of the first of the `replaced` that fit it. One of the same name is tried first.

    Its own bad lines have not been agreed to. A date order or an encoding comes only from its namesake or from the one
    file that it replaces, since nothing in a file shows that those are wrong.
    """
    namesakes = [old for old in replaced if old.name == file.name]
    before = (namesakes or replaced)[0].answers if namesakes or len(replaced) == 1 else Answers()
    encoding = before.encoding if needs_encoding(file) else None
    plain = Answers(kind=before.kind, encoding=encoding, date_order=before.date_order)
    for old in (old.answers for old in (*namesakes, *replaced)):
        for sheet, columns in dict.fromkeys([(old.sheet, old.columns), ((), old.columns), (old.sheet, ())]):
            candidate = replace(file, answers=replace(plain, sheet=sheet, columns=columns))
            if (sheet or columns) and _has_that_layout(candidate):
                return candidate
    return replace(file, answers=plain)


def _has_that_layout(file: File) -> bool:
    try:
        examine(file)
    except AmbiguousDates, BadLines:  # these come once the sheet and the columns are found
        return True
    except TouchlineError:
        return False
    return True
