"""The `site` command."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from copy import copy
from pathlib import Path

import pandas as pd

from ..analysis import Analysis
from ..basics import TouchlineError
from ..league.file import is_league_file
from ..reading import opened
from ..report.provenance import out_of_date
from ..report.site.competition import competitions_in
from ..report.site.files import site_files
from ..report.site.folder import write_site
from ..sources.addresses import is_address
from .common import analyse
from .inputs import links_left_out, tell
from .season import add_schedule, scheduled, tell_assumptions


def _options(parser: ArgumentParser) -> None:
    add_schedule(parser)
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="where to write the site")
    parser.add_argument("--url", type=_url, default="", metavar="ADDRESS", help="where the site will be served")
    parser.add_argument("--title", default="", help="the front page's heading")
    parser.add_argument("--fail-if-stale", action="store_true", help="fail, and write nothing, on out-of-date results")


def _url(text: str) -> str:
    if text and not is_address(text):
        raise ArgumentTypeError("give the whole address, from https:// on")
    return text


def _site(chosen: Namespace) -> pd.DataFrame:
    """Write a site with a page for every competition and team. Each FILE, code or address is a league of its own."""
    built: list[dict[str, object]] = []
    write_site(site_files(_leagues(chosen, built), chosen.url, chosen.title), chosen.out)
    return pd.DataFrame(built)


def _leagues(chosen: Namespace, built: list[dict[str, object]]) -> Iterator[list[Analysis]]:
    for names in _by_league(chosen.files):
        own = copy(chosen)
        own.files, own.refresh_season, own.closing_notes = names, True, []
        yield _competitions(own, built)


def _by_league(names: list[str]) -> list[list[str]]:
    """An address goes with the league file that was saved without it. Any other argument stands alone."""
    files = {name: opened(Path(name)) for name in names if name.endswith(".json") and Path(name).is_file()}
    links = {name: links_left_out(file, names) for name, file in files.items() if is_league_file(file)}
    spoken_for = {link for own in links.values() for link in own}
    return [[name, *links.get(name, [])] for name in dict.fromkeys(names) if name not in spoken_for]


def _competitions(chosen: Namespace, built: list[dict[str, object]]) -> list[Analysis]:
    """Those of one league that make a season, each with a row in `built`."""
    whole, found = analyse(chosen), []
    every = [whole] if chosen.competition else competitions_in(whole)
    for analysis in every:
        if len(every) > 1 and not analysis.tables.makes_a_season:
            tell([f"{analysis.data.competition_name} has no table or bracket, and is left out."])
            continue
        try:
            analysis = scheduled(analysis, chosen)
            tell_assumptions(analysis)
            analysis.projection()
        except TouchlineError as error:
            raise TouchlineError(f"{analysis.data.competition_name}: {error}") from None
        signs = out_of_date(analysis)
        if signs and chosen.fail_if_stale:
            raise TouchlineError(f"{analysis.title} is out of date, so the site is left as it was. {' '.join(signs)}")
        results = len(analysis.tables.counted_results)
        built.append({"competition": analysis.title, "results": results, "out_of_date": bool(signs)})
        found.append(analysis)
    if not found:
        raise TouchlineError(f"{whole.league.name} has no competition with a table or a bracket.")
    return found


COMMANDS = {"site": (_options, _site)}
