"""Paths, bytes, open files and frames to sheets of text."""

import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import sha256
from math import inf
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from .column import Cells, Column
from .delimited import from_rows, split, unwrap
from .limits import MAX_BYTES, check_bytes, check_size

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932", "cp949"]
_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SAVE_AS = "Save the results as CSV or as an Excel workbook (xlsx)."


@dataclass(frozen=True)
class File:
    """Content with a name. `columns` maps roles to headers, for this file alone."""

    name: str
    content: bytes | pd.DataFrame
    columns: Mapping[str, str] = field(default_factory=dict, hash=False)


Source: TypeAlias = str | os.PathLike[str] | bytes | IO[Any] | pd.DataFrame | File


@dataclass(frozen=True, eq=False)
class Sheet:
    cells: Cells
    title: str = ""  # a workbook's name for it
    unit: str = "line"
    encoding: str = "utf_8"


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


def digest_of(files: Iterable[File]) -> str:
    """A SHA-256 of the names and the bytes, to key caches on."""
    return sha256(repr([(file.name, sha256(file.content).hexdigest()) for file in files]).encode()).hexdigest()


@contextmanager
def about(name: str) -> Iterator[None]:
    """Put the name of what is being read before the message of a plain error."""
    try:
        yield
    except TouchlineError as error:
        if type(error) is not TouchlineError:
            raise
        raise TouchlineError(f"{name}: {error}") from None


def sheets_of(file: File) -> list[Sheet]:
    """The sheets that hold anything. Only a workbook has more than one."""
    with about(file.name):
        if isinstance(file.content, pd.DataFrame):
            sheets = [Sheet(_from_frame(file.content), unit="row")]
        else:
            check_bytes(len(file.content))
            sheets = _workbook(file.content) if file.content.startswith((_ZIP, _XLS)) else [_text(file.content)]
        if not any(sheet.cells for sheet in sheets):
            raise TouchlineError("it is empty.")
    return [sheet for sheet in sheets if sheet.cells]


def _text(raw: bytes) -> Sheet:
    from charset_normalizer import from_bytes

    # The library ranks readings by how tidy they look, which would take a few accents in valid UTF-8 for Korean.
    readings = from_bytes(raw, cp_isolation=_ENCODINGS, threshold=inf)
    decoded = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    text = str(decoded)
    start = text[:2000].lstrip("\ufeff \t\r\n")
    if decoded is None or start.startswith("%PDF") or len(re.findall(r"[\x00-\x08]", start)) * 50 > len(start) + 50:
        raise TouchlineError(f"it is not text or a workbook. {_SAVE_AS}")
    if re.match(r"<(!doctype|html|head|body|table|meta|div|\?xml|!--)", start, re.IGNORECASE):
        raise TouchlineError(f"it is a web page (HTML), not a table. Copy the table and paste it instead. {_SAVE_AS}")
    if re.match(r"(//.*\n\s*)?(\{|\[\s*[{\]])", start):
        return Sheet(_from_json(text.lstrip("\ufeff")), unit="record")
    return Sheet(unwrap(split(raw if decoded.encoding == "utf_8" else text.encode())), encoding=decoded.encoding)


def _workbook(raw: bytes) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if raw.startswith(_ZIP):
            _check_unpacked(zipfile.ZipFile(io.BytesIO(raw)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        tables = []
        for sheet in (book.get_sheet_by_name(name, load_merged_cells=False) for name in names):
            check_size(*(place + 1 for place in sheet.end or (0, 0)))
            tables.append(sheet.to_python(skip_empty_area=False))
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError):
        raise TouchlineError(f"it is damaged, has a password or is not a workbook. {_SAVE_AS}") from None
    grids = (from_rows([[_cell(value) for value in row] for row in table]) for table in tables)
    return [Sheet(unwrap(cells), name, "row") for name, cells in zip(names, grids, strict=True)]


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    """A sheet is loaded as a full rectangle, so one cell in a far corner counts as all the cells before it."""
    check_bytes(sum(member.file_size for member in archive.infolist()))
    if "content.xml" in archive.namelist():  # OpenDocument repeats cells by a count, so its size says nothing
        raise TouchlineError(f"it is an OpenDocument file. {_SAVE_AS}")
    for name in archive.namelist():
        if "worksheets/" in name:
            filled = re.findall(rb"""\br=["']([A-Z]{1,3})(\d{1,9})["'][^>]{0,200}(?<!/)>""", archive.read(name))
            letters = max((column.rjust(3, b"@") for column in {column for column, _ in filled}), default=b"")
            width = sum((letter - ord("@")) * 26**power for power, letter in enumerate(letters[::-1]))
            check_size(max((int(row) for _, row in filled), default=0), width)


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(getattr(value, "value", value)).encode(errors="replace").decode()


def _from_frame(frame: pd.DataFrame) -> Cells:
    """The header is row 0, so that the first row of data is row 1."""
    check_size(*frame.shape)
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(allow_duplicates=True)
    names = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame]
    columns = [
        Column.join([Column.of([name]), Column.from_series(frame.iloc[:, place])]) for place, name in enumerate(names)
    ]
    return Cells.of(columns, np.arange(len(frame) + 1))


def _from_json(text: str) -> Cells:
    """A list of records, or openfootball's object with its `name` and its `matches`, perhaps inside `rounds`."""
    try:
        document = json.loads(text)
        records = [_flat(record) for record in _records(document)]
    except json.JSONDecodeError as error:
        raise TouchlineError(f"line {error.lineno} is not valid JSON: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise TouchlineError("its JSON is nested too deeply, or has a number that is too long.") from None
    if not records:
        raise TouchlineError('its JSON has no list of "matches".')
    title = isinstance(document, dict) and re.fullmatch(
        r"(.*?)\s*(\d{4}(?:[-/]\d+)?)?", _cell(document.get("name"))[:200]
    )
    shared = {"competition": title[1], "season": title[2] or ""} if title and title[0] else {}
    names = list(dict.fromkeys(name for record in [*records, shared] for name in record))
    check_size(len(records), len(names))
    return from_rows([names, *([record.get(name) or shared.get(name, "") for name in names] for record in records)], 0)


def _records(document: Any) -> list[dict[str, Any]]:
    if isinstance(document, list):
        return [record for record in document if isinstance(record, dict)]
    if not isinstance(document, dict):
        return []
    rounds = _records(document.get("rounds"))
    nested = [{"round": stage.get("name")} | record for stage in rounds for record in _records(stage.get("matches"))]
    return nested or _records(document.get("matches"))


def _flat(record: dict[str, Any], prefix: str = "") -> dict[str, str]:
    """One level of text: {"score": {"ft": [2, 1]}} gives "score ft" as "2-1". Goals in extra time count."""
    flat: dict[str, str] = {}
    for name, value in record.items():
        if name == "score" and isinstance(value, list):
            value = {"ft": value}
        if isinstance(value, dict):
            flat |= _flat(value | ({"ft": value["et"]} if value.get("et") else {}), f"{prefix}{name} ")
        else:
            flat[_cell(prefix + name)] = "-".join(map(_cell, value)) if isinstance(value, list) else _cell(value)
    return flat
