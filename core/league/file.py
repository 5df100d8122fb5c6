"""The league file: one league as JSON, with a version. Every release must open every earlier version."""

import codecs
import json
import os
import re
from collections import Counter
from pathlib import Path

lazy from pydantic import ValidationError

from ..basics import TouchlineError
from ..basics.disk import write_whole
from ..reading import File
from ..reading.limits import MAX_BYTES
from ..reading.problems import quoted
from ..sources.addresses import LEFT_OUT, is_address
from ..sources.menu import leagues
from .value import League
lazy from .schema import SavedLeague

VERSION = 2
SUFFIX = ".touchline.json"
_MARK = re.compile(rb'"format"\s*:\s*"touchline-league"')
MAX_MEETINGS_TYPED = 200  # records of one kind about one pairing in one season
_TOO_LARGE = f"is over {MAX_BYTES // 10**6} MB, which is the limit"


def is_league_file(file: File) -> bool:
    """A damaged one counts, so that it is not taken for results."""
    content = file.content
    return isinstance(content, bytes) and (file.name.endswith(SUFFIX) or bool(_MARK.search(content)))


def file_name(league: League) -> str:
    """For a download."""
    return (re.sub(r"\W+", "-", league.name).strip("-")[:60] or "league") + SUFFIX


def to_bytes(league: League) -> bytes:
    try:
        content = SavedLeague.of(league).model_dump_json(indent=1, exclude_defaults=True).encode()
    except ValidationError as error:
        raise TouchlineError(f"This league cannot be saved: {_first_fault(error)}.") from None
    if len(content) > MAX_BYTES:
        raise TouchlineError(f"This league cannot be saved: it {_TOO_LARGE}.")
    return content + b"\n"


def from_file(file: File) -> League:
    """The league as it was saved. An open league has still to be downloaded."""
    if len(file.content) > MAX_BYTES:
        raise TouchlineError(f"{file.name} {_TOO_LARGE}.")
    content = bytes(file.content).removeprefix(codecs.BOM_UTF8)
    try:
        league = SavedLeague.model_validate_json(content).opened()
    except ValidationError as error:
        _refuse_other_versions(file.name, content)
        raise TouchlineError(f"{file.name} is a damaged league file: {_first_fault(error)}.") from None
    except (TouchlineError, ValueError) as error:
        raise TouchlineError(f"{file.name} is a damaged league file. {error}") from None
    for records in (league.entries, league.what_ifs, league.prices):
        for (*_, home, away), count in Counter(record.match.pairing for record in records).most_common(1):
            if count > MAX_MEETINGS_TYPED:
                limit = f"{count:,} times in a season, and the limit is {MAX_MEETINGS_TYPED}"
                raise TouchlineError(f"{file.name} has {quoted(f'{home} v {away}')} {limit}.")
    if not all(one.address.startswith(LEFT_OUT) or is_address(one.address) for one in league.linked_files):
        raise TouchlineError(f"{file.name} is a damaged league file: an address in it is not a web address.")
    if league.is_open and league.code not in leagues():
        raise TouchlineError(f"{file.name} is of the open league {quoted(league.code)}, which this Touchline lacks.")
    return league


def save_league(league: League, path: str | os.PathLike[str]) -> None:
    """Write a league file. If that is cut short, whatever was at `path` is still there."""
    write_whole(Path(path), to_bytes(league))


def _refuse_other_versions(name: str, content: bytes) -> None:
    try:
        written = json.loads(content)
    except ValueError, RecursionError:
        raise TouchlineError(f"{name} is a damaged league file: it is cut short, or is not JSON.") from None
    if not _MARK.search(content) or not isinstance(written, dict):
        raise TouchlineError(f"{name} is not a Touchline league file.")
    if isinstance(version := written.get("version"), int) and version > VERSION:
        raise TouchlineError(
            f"{name} was saved by a newer Touchline: it has version {version}, and this one reads up to {VERSION}. "
            "Update Touchline to open it."
        )


def _first_fault(error: ValidationError) -> str:
    fault = error.errors(include_input=False)[0]
    place = " ".join(f"number {step + 1}" if isinstance(step, int) else quoted(step) for step in fault["loc"])
    return f"at {place or 'the top'}, {fault['msg'][0].lower()}{fault['msg'][1:]}"
