"""The user's own files that are kept on the web, such as a Google Sheet. Each is a `File` that has an `address`."""

import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

from ..basics import TouchlineError
from ..reading.answers import Answers
from ..reading.cells import tidy
from ..reading.files import File
from ..reading.limits import MAX_BYTES, MAX_NAME
from .addresses import LEFT_OUT, SHEETS, Reach, direct, fingerprint, host_of
from .download_cache import DownloadCache, Remote, stands_in
from .fetching import Copy, Request, cache_folder
from .replies import Expected

_FILE_NAME = re.compile(r"/([^/?]+\.(?:csv|tsv|txt|json|xlsx?|parquet))(?:\?.*)?$", re.IGNORECASE)


def linked(address: str) -> File:
    """A file that has still to be fetched."""
    return File("", b"", address=direct(address))


def fetched(file: File, reach: Reach, answers: Answers, is_new: bool = False) -> tuple[File, str]:
    """The file as it is now at its address, or else its last good copy and a warning. `answers` are its league's.

    A file that `is_new` owes nothing to an earlier copy, so a Sheet can be reused for another league.
    What a visitor asks for is not saved on the server's disk.
    """
    if file.address.startswith(LEFT_OUT):
        raise TouchlineError(f"This league file was saved without the link to {file.name}. Give that link too.")
    host, layout = host_of(file.address), Answers(columns=answers.columns, sheet=answers.sheet)
    place = None if reach is Reach.SHEETS_AND_GITHUB else _place(file)
    request = Request(direct(file.address), host, MAX_BYTES, reach)
    remote = Remote(request, Expected(answers=layout | file.answers), place, is_new=is_new)
    held = Copy(bytes(file.content), saved=0) if len(file.content) else None
    copy, miss = DownloadCache().get(remote, refresh=True, held=held)
    if not copy:
        raise TouchlineError(f"The file at {host} cannot be downloaded: {miss and miss.cause}.")
    name = file.name or _name_of(copy, file.address)
    return replace(file, name=name, content=copy.content), stands_in(name, copy, miss) if miss else ""


def has_been_fetched(file: File) -> bool:
    """Whether this computer's user has had it fetched before."""
    return _place(file).exists()


def _place(file: File) -> Path:
    return cache_folder() / "linked" / fingerprint(file.address)


def _name_of(copy: Copy, address: str) -> str:
    """It may be published, so no part of the address goes into it but a plain file's name or the host."""
    in_path = _FILE_NAME.search(address)
    usual = "Google Sheet" if host_of(address) == SHEETS else f"Results from {host_of(address)}.csv"
    name = copy.name or (unquote(in_path[1]) if in_path else usual)
    return tidy(name.replace("/", " "))[-MAX_NAME:]
