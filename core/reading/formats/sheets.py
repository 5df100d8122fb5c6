"""A file's bytes to sheets of text, whatever its format."""

import codecs
import io
import re
import zipfile
import zlib
from dataclasses import dataclass, replace
from math import inf

import numpy as np
import pandas as pd
lazy from charset_normalizer import from_bytes
lazy from pyarrow import ArrowException, parquet
lazy from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from ...basics import TouchlineError
from ..cells import as_text, trimmed
from ..files import File
from ..limits import check_bytes, check_size
from .delimited import split
from .records import from_json

_COMMON_ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp932", "cp949"]
_GUESSED = {"cp1252": "Western European", "cp932": "Japanese", "cp949": "Korean"}
_ZIP, _XLS, _PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_SAVE_AS = "Save the results as CSV or as an Excel workbook (xlsx)."


@dataclass(frozen=True, eq=False)
class Worksheet:
    cells: pd.DataFrame  # trimmed text by its line, without empty rows and columns
    title: str = ""  # a workbook's name for it
    unit: str = "line"
    notice: str = ""  # about its encoding


def sheets_of(content: bytes | pd.DataFrame, encoding: str | None) -> list[Worksheet]:
    """The sheets that hold anything. Only a workbook has more than one."""
    if isinstance(content, pd.DataFrame):
        sheets = [_from_frame(content)]
    elif content.startswith(_PARQUET):
        sheets = [_from_frame(_parquet(content))]
    elif content.startswith((_ZIP, _XLS)):
        sheets = _workbook(content)
    else:
        text, notice = _decoded(content, encoding)
        sheets = [replace(_from_text(text.lstrip("\ufeff")), notice=notice)]
    if all(sheet.cells.empty for sheet in sheets):
        raise TouchlineError("it is empty.")
    return [sheet for sheet in sheets if not sheet.cells.empty]


def needs_encoding(file: File) -> bool:
    """Whether a file is text whose encoding has to be guessed or named, as it is not Unicode."""
    raw = file.content
    if not isinstance(raw, bytes) or raw.startswith((_ZIP, _XLS, _PARQUET, *_MARKS)):
        return False
    return len(raw.decode(errors="ignore").encode()) < len(raw)


def _decoded(raw: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and what the user should know about how it was decoded. A byte-order mark beats a named encoding."""
    if encoding and not raw.startswith(_MARKS):
        try:
            text = raw.decode(encoding, "replace")
        except LookupError, ValueError:
            raise TouchlineError(f'there is no encoding called "{encoding}". Try utf-8 or cp1250.') from None
        before, misfit, _ = text.partition("\ufffd")
        line = len(f"{before}.".splitlines())
        notice = f"has bytes that are not {encoding}, the first on line {line}. Each is read as {misfit}."
        return text, notice if misfit else ""
    # The library ranks readings by how tidy they look, which would take a few accents in valid UTF-8 for Korean.
    readings = from_bytes(raw, cp_isolation=_COMMON_ENCODINGS, threshold=inf)
    best = min(readings, key=lambda reading: reading.encoding != "utf_8", default=None)
    if best is None:
        raise TouchlineError(f"it is not text in a common encoding. Name its encoding. {_SAVE_AS}")
    if best.encoding not in _GUESSED:
        return str(best), ""
    advice = "If names look wrong, choose its encoding or save it as UTF-8."
    return str(best), f"is read as {_GUESSED[best.encoding]} text ({best.encoding}). {advice}"


def _from_text(text: str) -> Worksheet:
    start = text[:2000].lstrip()
    if start.startswith("%PDF") or len(re.findall(r"[\x00-\x08]", start)) * 50 > len(start) + 50:
        raise TouchlineError(f"it is not text or a workbook. {_SAVE_AS}")
    if re.match(r"<(!doctype|html|head|body|table|meta|div|\?xml|!--)", start, re.IGNORECASE):
        raise TouchlineError(f"it is a web page (HTML), not a table. Copy the table and paste it instead. {_SAVE_AS}")
    if re.match(r"(//.*\n\s*)?(\{|\[\s*[{\]])", start):
        return Worksheet(from_json(text), unit="record")
    return Worksheet(_unwrapped(split(text)))


def _unwrapped(cells: pd.DataFrame) -> pd.DataFrame:
    """Split again where a spreadsheet has put each whole line into one cell."""
    if cells.shape[1] != 1:
        return cells
    return split("\n".join(cells.iloc[:, 0].reindex(range(1, cells.index[-1] + 1), fill_value="")))


def _from_frame(frame: pd.DataFrame) -> Worksheet:
    """The header is row 0, so that the first row of data is row 1."""
    check_size(*frame.shape)
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(allow_duplicates=True)
    grid = np.empty((len(frame) + 1, frame.shape[1]), object, order="F")
    for place, (name, column) in enumerate(frame.items()):
        header = " ".join(map(str, name)) if isinstance(name, tuple) else str(name)
        texts = map(as_text, column.astype(object).where(column.notna(), None))
        once: dict[str, str] = {}  # equal texts share one object: millions of cells would take gigabytes
        grid[:, place] = [header, *(once.setdefault(text, text) for text in texts)]
    return Worksheet(trimmed(grid), unit="row")


def _parquet(raw: bytes) -> pd.DataFrame:
    try:
        about = parquet.read_metadata(io.BytesIO(raw))
        check_size(about.num_rows, about.num_columns)
        check_bytes(sum(about.row_group(group).total_byte_size for group in range(about.num_row_groups)))
        # As dictionaries, a long text that every row repeats is held once.
        return parquet.read_table(io.BytesIO(raw), read_dictionary=about.schema.names).flatten().to_pandas()
    except ArrowException, OSError:
        raise TouchlineError(f"it is a damaged Parquet file. {_SAVE_AS}") from None


def _workbook(raw: bytes) -> list[Worksheet]:
    try:
        if raw.startswith(_ZIP):
            _check_unpacked(zipfile.ZipFile(io.BytesIO(raw)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        tables = []
        for sheet in (book.get_sheet_by_name(name, load_merged_cells=False) for name in names):
            check_size(*(place + 1 for place in sheet.end or (0, 0)))
            tables.append(sheet.to_python(skip_empty_area=False))
    except CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, ValueError, EOFError, OSError:
        raise TouchlineError(f"it is damaged, has a password or is not a workbook. {_SAVE_AS}") from None
    grids = (trimmed([[*map(as_text, row)] for row in table]).rename(lambda row: row + 1) for table in tables)
    return [Worksheet(_unwrapped(cells), name, "row") for name, cells in zip(names, grids, strict=True)]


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
