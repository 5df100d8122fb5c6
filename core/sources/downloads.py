"""An open league's season and its history, put together from downloaded files."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import partial

from ..basics import Progress, TouchlineError, quietly
from ..basics.text import find
from ..keys import find_season
from ..matches import Matches
from ..reading.answers import Answers
from ..reading.files import File
from ..reading.history import examine_with_history
from ..reading.on_top import laid_over
from ..reading.reader import Reading, examine
from ..snapshot import CutOff
from .addresses import GITHUB
from .download_cache import DownloadCache, Remote, saved_copy, stands_in
from .fetching import Miss, Request, cache_folder
from .menu import FOOTBALL_JSON, OpenLeague, leagues
from .replies import Expected

HISTORY = 3  # earlier seasons that come with the chosen one
_OTHER_SEASONS = 2  # of each league that a cup's clubs play in
_INTERNATIONALS = "martj42/international_results/master/results.csv"
_LARGEST = 20_000_000  # bytes; a season is about 150,000, and all international results 4 million

KEY = "TOUCHLINE_FOOTBALL_DATA_KEY"
FOOTBALL_DATA = "football-data.org"
FOOTBALL_DATA_CREDIT = "Football data provided by the Football-Data.org API."  # as its terms ask


@dataclass(frozen=True)
class Download:
    """The files are equal by value, so they are all that a cache's key needs."""

    season: str  # the newest of the files, such as "2024/25"
    files: tuple[File, ...]  # the competition's seasons, oldest first
    history: tuple[File, ...]  # other competitions, which only the models learn from
    notices: tuple[str, ...]
    warning: str  # the notice that matters most: what has just failed to download, if anything
    newer_results: File | None = None  # football-data.org's copy of the newest season
    outdated: tuple[str, ...] = ()  # why the newest results may be missing

    def matches(self) -> Matches:
        examine_own = partial(examine_downloads, self.files, self.newer_results, self.notices)
        reading = examine_with_history(examine_own, self.history, Answers())
        return reading.with_history or reading.matches


def examine_downloads(
    files: Sequence[File], newer_results: File | None, notices: Sequence[str], answers: Answers
) -> Reading:
    """The league's name changes from file to file, so it is left out; and nobody here can mend a bad record."""
    answers = replace(answers, columns=(("competition", ""),), skip_bad_lines=True)
    reading = examine(*files, answers=answers, notices=notices)
    if not newer_results:
        return reading
    newer = examine(newer_results, skip_bad_lines=True).matches
    matches = laid_over(reading.matches, newer, FOOTBALL_DATA, prevails=False).matches
    return replace(reading, matches=replace(matches, notices=(*matches.notices, FOOTBALL_DATA_CREDIT)))


def download(
    code: str,
    season: str | None = None,
    *,
    refresh: bool = False,
    refresh_season: bool = False,
    progress: Progress = quietly,
) -> Download:
    """Take a season and its history from the disk, fetching what is missing or old, or everything on a `refresh`.

    `refresh_season` fetches that season alone again.
    It is quick enough to call on every click, so that each visitor sees what any other has fetched.
    """
    league = list(leagues().values())[find(code, list(leagues()), "league")]
    downloader = _Downloader(refresh, refresh or refresh_season)
    progress(0)
    year, newest = downloader.chosen_season(league, season)
    files, newer_results = [newest], downloader.newer_results(league, year, newest)
    for earlier in _earlier_years(league, year):
        progress(len(files) / (HISTORY + 1))
        if not (file := downloader.background(league, earlier)):
            break
        files.insert(0, file)
    history = downloader.division_below(league, year, len(files)) if league.below else downloader.history(league, year)
    notices, warning, outdated = tuple(downloader.notices), downloader.warning, tuple(downloader.outdated)
    return Download(league.label(year), tuple(files), tuple(history), notices, warning, newer_results, outdated)


def published_seasons(code: str) -> list[str]:
    """The seasons on our list, and any others that have been downloaded, newest first."""
    league = leagues()[code]
    years = [year for year in league.possible_years() if year in league.years or saved_copy(_season(league, year))]
    return [league.label(year) for year in years]


def _earlier_years(league: OpenLeague, year: int) -> list[int]:
    """A tournament's earlier editions are among the international results."""
    return [] if league.every > 1 else [year - back for back in range(1, HISTORY + 1) if year - back >= league.years[0]]


@dataclass
class _Downloader:
    """Collects one download's files, and what there is to say about them."""

    refresh: bool
    refresh_season: bool
    saved: DownloadCache = field(default_factory=DownloadCache)
    outdated: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    warning: str = ""

    def chosen_season(self, league: OpenLeague, season: str | None) -> tuple[int, File]:
        """The year and file of `season`, or else of the newest that can be had."""
        failures: dict[int, Miss] = {}
        for year in _years_to_try(league, season):
            label = league.label(year)
            copy, miss = self.saved.get(_season(league, year), self.refresh_season)
            if not copy:
                failures |= {year: miss} if miss and not miss.absent else {}
                continue
            if miss:
                self._warn_of_old_results(stands_in(f"{league.name} {label}", copy, miss))
            elif newer := max(failures.keys() & league.years, default=None):
                self._warn_of_old_results(
                    f"{league.label(newer)} could not be downloaded ({failures[newer].cause}), so this is {label}."
                )
            return year, File(f"{league.name} {label}", copy.content)
        if failures:
            cause = failures[max(failures)].cause
            raise TouchlineError(f"{league.name} cannot be downloaded: {cause}. Check your connection and try again.")
        raise TouchlineError(f"openfootball has no {season or 'recent'} season of {league.name}. Try another season.")

    def newer_results(self, league: OpenLeague, year: int, published: File) -> File | None:
        """With the user's key, football-data.org's copy of the season."""
        key = os.environ.get(KEY, "").strip()
        if not key or not league.football_data:
            return None
        address = f"https://api.{FOOTBALL_DATA}/v4/competitions/{league.football_data}/matches?season={year}"
        listed = Expected().read(bytes(published.content))
        expected = Expected(league, year, listed.teams if listed else ())
        place = cache_folder() / FOOTBALL_DATA / f"{league.football_data}-{year}.json"
        remote = Remote(Request(address, FOOTBALL_DATA, _LARGEST, key=key), expected, place)
        is_over = CutOff().today >= _final_from(year)  # the free plan has no old seasons, but a saved copy still helps
        copy, miss = (saved_copy(remote), None) if is_over else DownloadCache().get(remote, self.refresh_season)
        if miss:
            cause = f"{FOOTBALL_DATA}'s results are not available ({miss.cause}), so the newest may be missing."
            self._warn(stands_in(f"{FOOTBALL_DATA}'s list", copy, miss) if copy else cause)
        return File(FOOTBALL_DATA, copy.content) if copy else None

    def history(self, league: OpenLeague, year: int) -> list[File]:
        if league.history == ("internationals",):
            files = [self._file("International results", _remote(_INTERNATIONALS, year, Expected()))]
        else:
            years = range(year - _OTHER_SEASONS + 1, year + 1)
            others = [leagues()[code] for code in league.history]
            files = [self.background(other, past) for other in others for past in years if past >= other.years[0]]
        return [file for file in files if file]

    def division_below(self, league: OpenLeague, year: int, seasons: int) -> list[File]:
        """Its published seasons among ours. Without last season's, it says nothing of the promoted clubs."""
        below = leagues()[league.below]
        if year - 1 not in below.years or not (last := self.background(below, year - 1)):
            return []
        earlier = [self.background(below, past) for past in range(year - seasons + 1, year - 1) if past in below.years]
        this = self.background(below, year) if year in below.years else None
        return [file for file in (*earlier, last, this) if file]

    def background(self, league: OpenLeague, year: int) -> File | None:
        return self._file(f"{league.name} {league.label(year)}", _season(league, year))

    def _file(self, name: str, remote: Remote) -> File | None:
        copy, miss = self.saved.get(remote, self.refresh)
        if copy and miss:
            self.notices.append(stands_in(name, copy, miss))
        elif miss:
            gap = miss.absent and remote.expected.league  # the source has many, and they are no one's fault
            say = self.notices.append if gap else self._warn
            say(f"{name} is not available ({miss.cause}), so the forecasts do not learn from it.")
        return File(name, copy.content, Answers(skip_bad_lines=True)) if copy else None

    def _warn(self, warning: str) -> None:
        self.notices.append(warning)
        self.warning = self.warning or warning

    def _warn_of_old_results(self, warning: str) -> None:
        self._warn(warning)
        self.outdated.append(warning)


def _season(league: OpenLeague, year: int) -> Remote:
    return _remote(league.path_of(year), year, Expected(league, year))


def _remote(path: str, year: int, expected: Expected) -> Remote:
    place = cache_folder() / path.removeprefix(f"{FOOTBALL_JSON}/")
    return Remote(Request(_address(path), "openfootball", _LARGEST), expected, place, _final_from(year))


def _address(path: str) -> str:
    """A mirror of football.json stands for the other repositories too, if it is laid out as GitHub is."""
    mirror = os.environ.get("TOUCHLINE_OPENFOOTBALL", "").rstrip("/")
    if mirror and path.startswith(FOOTBALL_JSON):
        return mirror + path.removeprefix(FOOTBALL_JSON)
    usual = mirror.removesuffix(FOOTBALL_JSON) if mirror.endswith(FOOTBALL_JSON) else f"https://{GITHUB}"
    return f"{os.environ.get('TOUCHLINE_MIRROR', usual).rstrip('/')}/{path}"


def _years_to_try(league: OpenLeague, season: str | None) -> list[int]:
    years = league.possible_years()
    if season:
        labels = [league.label(year) for year in years]
        return [years[labels.index(find_season(season, labels))]]
    return [year for year in years if year >= league.years[-1] - HISTORY * league.every]


def _final_from(year: int) -> date:
    """A copy is final if it was saved well after its season: from September of the year after that began."""
    return date(year + 1, 9, 1)
