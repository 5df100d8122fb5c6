"""An open league's season and its history, put together from downloaded files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from ..basics import Progress, TouchlineError, quietly
from ..basics.text import find, long_date
from ..keys import find_season
from ..matches import Matches
from ..reading.answers import Answers
from ..reading.files import File
from ..reading.history import examine_with_history
from ..reading.reader import Reading, examine
from .download_cache import Copy, DownloadCache, Miss, is_saved
from .menu import OpenLeague, leagues

HISTORY = 3  # earlier seasons that come with the chosen one
_OTHER_SEASONS = 2  # of each league that a cup's clubs play in
_INTERNATIONALS = "martj42/international_results/master/results.csv"


@dataclass(frozen=True)
class Download:
    """The files are equal by value, so they are all that a cache's key needs."""

    season: str  # the newest of the files, such as "2024/25"
    files: tuple[File, ...]  # the competition's seasons, oldest first
    history: tuple[File, ...]  # other competitions, which only the models learn from
    notices: tuple[str, ...]
    warning: str  # the notice that matters most: what has just failed to download, if anything

    def matches(self) -> Matches:
        examine_own = partial(examine_downloads, self.files, notices=self.notices)
        reading = examine_with_history(examine_own, self.history, Answers())
        return reading.with_history or reading.matches


def examine_downloads(files: Sequence[File], answers: Answers, notices: Sequence[str] = ()) -> Reading:
    """The league's name changes from file to file, so it is left out; and nobody here can mend a bad record."""
    return examine(*files, answers=answers, notices=notices, columns={"competition": ""}, skip_bad_lines=True)


def download(code: str, season: str | None = None, *, refresh: bool = False, progress: Progress = quietly) -> Download:
    """Take a season and its history from the disk, fetching what is missing or old, or everything on a `refresh`.

    It is quick enough to call on every click, so that each visitor sees what any other has fetched.
    """
    league = list(leagues().values())[find(code, list(leagues()), "league")]
    downloader = _Downloader(DownloadCache(refresh))
    progress(0)
    year, newest = downloader.chosen_season(league, season)
    files = [newest]
    for earlier in _earlier_years(league, year):
        progress(len(files) / (HISTORY + 1))
        if not (file := downloader.background(league, earlier)):
            break
        files.insert(0, file)
    history = downloader.division_below(league, year, len(files)) if league.below else downloader.history(league, year)
    return Download(league.label(year), tuple(files), tuple(history), tuple(downloader.notices), downloader.warning)


def published_seasons(code: str) -> list[str]:
    """The seasons on our list, and any others that have been downloaded, newest first."""
    league = leagues()[code]
    years = [year for year in league.possible_years() if year in league.years or is_saved(league.path_of(year))]
    return [league.label(year) for year in years]


def _earlier_years(league: OpenLeague, year: int) -> list[int]:
    """A tournament's earlier editions are among the international results."""
    return [] if league.every > 1 else [year - back for back in range(1, HISTORY + 1) if year - back >= league.years[0]]


@dataclass
class _Downloader:
    """Collects one download's files, and what there is to say about them."""

    saved: DownloadCache
    notices: list[str] = field(default_factory=list)
    warning: str = ""

    def chosen_season(self, league: OpenLeague, season: str | None) -> tuple[int, File]:
        """The year and file of `season`, or else of the newest that can be had."""
        failures: dict[int, Miss] = {}
        for year in _years_to_try(league, season):
            label = league.label(year)
            copy, miss = self.saved.get(league.path_of(year), _final_from(year))
            if not copy:
                failures |= {year: miss} if miss and not miss.absent else {}
                continue
            if miss:
                self._warn(_stands_in(label, copy, miss))
            elif newer := max(failures.keys() & league.years, default=None):
                self._warn(
                    f"{league.label(newer)} could not be downloaded ({failures[newer].cause}), so this is {label}."
                )
            return year, File(f"{league.name} {label}", copy.content)
        if failures:
            cause = failures[max(failures)].cause
            raise TouchlineError(f"{league.name} cannot be downloaded: {cause}. Check your connection and try again.")
        raise TouchlineError(f"openfootball has no {season or 'recent'} season of {league.name}. Try another season.")

    def history(self, league: OpenLeague, year: int) -> list[File]:
        if league.history == ("internationals",):
            files = [self._file("International results", _INTERNATIONALS, year)]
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
        return self._file(f"{league.name} {league.label(year)}", league.path_of(year), year)

    def _file(self, name: str, path: str, year: int) -> File | None:
        copy, miss = self.saved.get(path, _final_from(year))
        if copy and miss:
            self.notices.append(_stands_in(name, copy, miss))
        elif miss:
            gap = miss.absent and path != _INTERNATIONALS  # the source has many, and they are no one's fault
            say = self.notices.append if gap else self._warn
            say(f"{name} is not available ({miss.cause}), so the forecasts do not learn from it.")
        return File(name, copy.content, Answers(skip_bad_lines=True)) if copy else None

    def _warn(self, warning: str) -> None:
        self.notices.append(warning)
        self.warning = self.warning or warning


def _stands_in(name: str, copy: Copy, miss: Miss) -> str:
    day = date.fromtimestamp(copy.saved)
    return f"{name} could not be updated ({miss.cause}), so this is a saved copy from {long_date(day)}."


def _years_to_try(league: OpenLeague, season: str | None) -> list[int]:
    years = league.possible_years()
    if season:
        labels = [league.label(year) for year in years]
        return [years[labels.index(find_season(season, labels))]]
    return [year for year in years if year >= league.years[-1] - HISTORY * league.every]


def _final_from(year: int) -> date:
    """A copy is final if it was saved well after its season: from September of the year after that began."""
    return date(year + 1, 9, 1)
