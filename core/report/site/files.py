"""Every file of a site, one league at a time, so that many leagues need no more memory than one."""

import gc
import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ...analysis import Analysis
from ...basics.text import first_few, long_date
from ...snapshot import CutOff
from ..provenance import credit
from ..published.page import whole_page
from ..style import static
from ..tables.export import spreadsheet_csv
from ..tables.sections import SECTIONS
from . import pages
from .calendars import calendar, events_of
from .competition import Competition
from .listing import as_frame
from .names import slug

type SiteFiles = Iterator[tuple[str, bytes]]
"""Each file's path within the site, and its content."""

_MOST_NAMED = 6  # competitions in the front page's summary


def site_files(leagues: Iterable[Sequence[Analysis]], url: str = "", title: str = "") -> SiteFiles:
    """Each league is its competitions. `url` is where the site will be served, if that is known."""
    url = url and f"{url.rstrip('/')}/"
    cards: list[pages.Card] = []
    credits, names = [], []
    for analyses in leagues:
        competitions: list[Competition] = []
        for analysis in analyses:
            taken = [one.slug for one in cards] + [one.slug for one in competitions]
            competitions.append(Competition(analysis, slug(analysis.data.competition_name, taken)))
        yield from _league_files(competitions, url)
        cards += map(pages.card, competitions)
        credits.append(credit(analysis))
        names.append(analysis.league.name if len(analyses) > 1 else analysis.data.competition_name)
        del analyses, analysis, competitions
        gc.collect()  # an analysis and its topics refer to each other
    summary = f"Tables, fixtures and chances for {first_few([card.name for card in cards], _MOST_NAMED)}."
    front = {
        "title": title or (names[0] if len(names) == 1 else "Football forecasts"),
        "answer": cards[0].headline if len(cards) == 1 else summary,
        "cards": cards,
        "small_print": dict.fromkeys(credits),
    }
    yield "index.html", _page("front.html", url, front)


def as_zip(files: SiteFiles) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for path, file in files:
            archive.writestr(path, file)
    return content.getvalue()


def _league_files(competitions: Sequence[Competition], url: str) -> SiteFiles:
    """A team's calendar has its matches in all of the league's competitions."""
    events = {one: events_of(one, url and f"{url}{one.slug}/") for one in competitions}
    for competition in competitions:
        folder, races = competition.slug, pages.races_of(competition)
        folder_url = url and f"{url}{folder}/"
        yield from _competition_files(competition, races, folder_url)
        yield f"{folder}/calendar.ics", calendar(competition.analysis.title, events[competition].values())
        for team, name in competition.slugs.items():
            own = [event for one in events.values() for match, event in one.items() if team in (match.home, match.away)]
            yield f"{folder}/teams/{name}.ics", calendar(competition.short(team), own)
            values = pages.team_page(competition, team, races, competitions)
            values |= {"competition": competition, "calendar_url": url and f"{folder_url}teams/{name}.ics"}
            yield f"{folder}/teams/{name}.html", _page("team.html", url and f"{folder_url}teams/{name}.html", values)


def _competition_files(competition: Competition, races: pages.Races, folder_url: str) -> SiteFiles:
    folder, note = competition.slug, competition.analysis.fitting.adjustments_note
    tables = {(f"{SECTIONS[name][0]}.csv", name): sheet.frame() for name, sheet in competition.sheets.items()}
    tables["matches.csv", "Matches"] = as_frame([*competition.results, *competition.fixtures])
    for (path, _), frame in tables.items():
        yield f"{folder}/{path}", spreadsheet_csv(frame.assign(Adjustments=note) if note else frame)
    values = pages.competition_page(competition, races)
    values |= {"competition": competition, "folder_url": folder_url, "spreadsheets": dict(tables.keys())}
    yield f"{folder}/index.html", _page("competition.html", folder_url, values)
    embedded = pages.embedded_page(competition)
    yield f"{folder}/embed.html", _page("embed.html", folder_url and f"{folder_url}embed.html", embedded)


def _page(template: str, url: str, values: dict[str, Any]) -> bytes:
    styles = static("site.css", Path(__file__).parent)
    return whole_page(template, url, styles, long_date(CutOff().today), **values).encode()
