"""Downloading a league from openfootball. These are the only requests that Touchline makes."""

import json
import os
import time
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cache
from pathlib import Path
from uuid import uuid4

from ..errors import TouchlineError
from ..matches import Matches
from ..names import find
from ..samples import DATA
from ..types import Progress, quietly
from .files import File
from .reader import Reading, examine
from .seasons import season_label, winter_label

ADDRESS = "https://raw.githubusercontent.com/openfootball/football.json/master"
HISTORY = 3  # earlier seasons that come with the chosen one
TIME_OUT = 15  # seconds for one file
FRESH_FOR = 6 * 3600  # seconds before a running season is fetched again
_FIRST_YEAR = 2010
_LARGEST = 5_000_000  # bytes; a season is about 150,000


@dataclass(frozen=True)
class League:
    code: str
    country: str
    name: str
    winter: bool

    def seasons(self) -> list[str]:
        """Every season that may be published by now, newest first."""
        today = date.today()
        years = range(today.year - (self.winter and today.month < 7), _FIRST_YEAR - 1, -1)
        return [winter_label(year) if self.winter else str(year) for year in years]


@cache
def leagues() -> dict[str, League]:
    listed = tomllib.loads((DATA / "open-leagues.toml").read_text("utf-8"))
    return {
        code: League(code, title.partition(": ")[0], title.partition(": ")[2], kind == "winter")
        for kind, titles in listed.items()
        for code, title in titles.items()
    }


@dataclass(frozen=True)
class Download:
    files: tuple[File, ...]  # oldest first
    notices: tuple[str, ...]
    stale: bool  # whether the network failed, so that saved copies stand in

    def examine(self, merge: Mapping[str, str] | None = None) -> Reading:
        """The league's name changes from file to file, so it is left out; and nobody here can mend a bad record."""
        return examine(*self.files, columns={"competition": ""}, merge=merge, skip_bad_lines=True, notices=self.notices)


def open_league(code: str, season: str | None = None, *, refresh: bool = False) -> Matches:
    """One season of an openfootball league, such as "en.1", with the seasons before it. By default, the latest."""
    return download(code, season, refresh=refresh).examine().matches


def download(code: str, season: str | None = None, *, refresh: bool = False, progress: Progress = quietly) -> Download:
    """Fetch a season and its history, or take them from the disk. `refresh` fetches them all again."""
    league = list(leagues().values())[find(code, list(leagues()), "league")]
    seasons = league.seasons()
    start = find(season_label(season), seasons, "season") if season else 0
    files: list[File] = []
    notices: list[str] = []
    shelf = _Shelf(league.code, refresh, notices)
    for tried, label in enumerate(seasons[start:]):
        progress(len(files) / (HISTORY + 1))
        if content := shelf.get(label):
            files.append(File(f"{league.name} {label}", content))
        elif files:
            notices.append(f"{league.name} {label} is not available, so the history starts after it.")
        elif not season and tried < HISTORY:
            continue  # the newest season is often published late
        if not content or len(files) > HISTORY:
            break
    if not files and shelf.failure:
        raise TouchlineError(
            f"{league.name} cannot be downloaded: {shelf.failure}. Check your connection and try again."
        )
    if not files:
        raise TouchlineError(f"openfootball has no {season or 'recent'} season of {league.name}. Try another season.")
    return Download(tuple(files[::-1]), tuple(notices), bool(shelf.failure))


@dataclass
class _Shelf:
    """One league's files on the disk, topped up from the network until that fails once."""

    code: str
    refresh: bool
    notices: list[str]
    failure: str = ""

    def get(self, season: str) -> bytes | None:
        from platformdirs import user_cache_path

        name = f"{season.replace('/', '-')}/{self.code}.json"
        path = Path(os.environ.get("TOUCHLINE_CACHE") or user_cache_path("touchline")) / name
        saved = path.stat().st_mtime if path.is_file() else None
        if saved and not self.refresh and _is_fresh(saved, season):
            return path.read_bytes()
        if not self.failure:
            try:
                content = _fetch(f"{os.environ.get('TOUCHLINE_OPENFOOTBALL', ADDRESS).rstrip('/')}/{name}")
            except TouchlineError as error:
                self.failure = str(error)
            else:
                if content:
                    _save(path, content)
                    return content
        if not saved:
            return None
        self.notices.append(f"{season} could not be updated, so this is the copy saved on {date.fromtimestamp(saved)}.")
        return path.read_bytes()


def _is_fresh(saved: float, season: str) -> bool:
    """A copy is final if it was saved well after its season: from September of the year after that began."""
    return time.time() - saved < FRESH_FOR or date.fromtimestamp(saved) >= date(int(season[:4]) + 1, 9, 1)


def _fetch(address: str) -> bytes | None:
    """The file, or None if there is none or it lists no matches yet."""
    from http.client import HTTPException
    from urllib.error import HTTPError
    from urllib.request import urlopen

    content, deadline = b"", time.monotonic() + TIME_OUT
    try:
        with urlopen(address, timeout=TIME_OUT) as response:
            while len(content) <= _LARGEST and (part := response.read1()):
                content += part
                if time.monotonic() > deadline:
                    raise TimeoutError
        document = json.loads(content)
        return content if document.get("matches") or document.get("rounds") else None
    except HTTPError as error:
        if error.code == 404:
            return None
        raise TouchlineError(f"openfootball answered with error {error.code}") from None
    except (OSError, HTTPException):
        raise TouchlineError("openfootball cannot be reached, or took too long to answer") from None
    except (ValueError, AttributeError, RecursionError):
        raise TouchlineError("what came back is not a list of matches") from None


def _save(path: Path, content: bytes) -> None:
    """Written whole or not at all, since another visitor may be reading it. A read-only disk just means no cache."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{uuid4().hex}")
        draft.write_bytes(content)
        draft.replace(path)
