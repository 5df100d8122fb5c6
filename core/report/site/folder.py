"""Putting a site in a folder: all of it or none of it, and with no harm to any other file there."""

import json
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from hashlib import sha256
from pathlib import Path

from ...basics import TouchlineError
from ...basics.text import first_few

RECORD = ".touchline-site.json"  # the digest of each file that was written here, by its path


def write_site(files: Iterable[tuple[str, bytes]], folder: Path) -> None:
    """Nothing in the folder changes until every file is ready. A file of the last site goes only if it is unchanged."""
    before, written = _recorded(folder), {}
    with ExitStack() as undo:
        _make_folder(folder, undo)
        with tempfile.TemporaryDirectory(dir=folder, prefix=".draft-") as scratch:
            new, old = Path(scratch, "new"), Path(scratch, "old")
            for path, content in files:
                (new / path).parent.mkdir(parents=True, exist_ok=True)
                (new / path).write_bytes(content)
                written[path] = sha256(content).hexdigest()
            if foreign := [path for path in written if path not in before and (folder / path).exists()]:
                raise TouchlineError(
                    f"{folder} has {first_few(foreign, 3)}, which Touchline did not write. Give --out another folder."
                )
            (new / RECORD).write_text(json.dumps(written, indent=0))
            gone = [path for path in before.keys() - written if _is_unchanged(folder, path, before[path])]
            _swap(folder, new, old, [*written, RECORD, *gone])
        undo.pop_all()
    for emptied in sorted({parent for path in gone for parent in Path(path).parents[:-1]}, reverse=True):
        with suppress(OSError):  # it holds something else
            (folder / emptied).rmdir()


def _swap(folder: Path, new: Path, old: Path, paths: Iterable[str]) -> None:
    """Move these files out to `old` and in from `new`. If that fails, every move is taken back."""
    old.mkdir()
    with ExitStack() as undo:
        for number, path in enumerate(paths):
            place, aside = folder / path, old / str(number)
            if place.is_file():
                place.replace(aside)
                undo.callback(aside.replace, place)
            if (new / path).exists():
                _make_folder(place.parent, undo)
                (new / path).replace(place)
                undo.callback(place.unlink)
        undo.pop_all()


def _make_folder(folder: Path, undo: ExitStack) -> None:
    if not folder.is_dir():
        _make_folder(folder.parent, undo)
        folder.mkdir()
        undo.callback(folder.rmdir)


def _recorded(folder: Path) -> dict[str, str]:
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / RECORD).read_bytes()))
    return {}


def _is_unchanged(folder: Path, path: str, digest: str) -> bool:
    place = folder / path
    is_inside = place.resolve().is_relative_to(folder.resolve())
    return is_inside and place.is_file() and sha256(place.read_bytes()).hexdigest() == digest
