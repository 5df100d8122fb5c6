"""Opening a league file, and the one step of its migration that needs the league's matches.

Version 1 numbered the meetings of a pairing's odds and what-ifs with its results first, so a result could move them.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ..basics import TouchlineError
from ..betting.prices import Price
from ..keys import MatchKey
from ..league import League
from ..league.entries import Entry
from ..league.file import from_file
from ..league.links import with_links_fetched
from ..league.value import WhatIf
from ..reading import opened
from ..reading.files import Source
from ..snapshot import CutOff
from ..sources.addresses import Reach
from ..sources.downloads import download
from . import Analysis


def load_league(source: Source) -> League:
    """The league in a league file, given as a path, bytes or an open file. Its sources are fetched."""
    return with_sources(from_file(opened(source)))


def with_sources(league: League, refresh_season: bool = False) -> League:
    """A saved league with its download, if it is an open league, and with its linked files as they are now."""
    if league.is_open:
        league = league.with_download(download(league.code, league.up_to or None, refresh_season=refresh_season))
    return with_match_keys(Analysis(with_links_fetched(league, Reach.PUBLIC)))


def with_match_keys(analysis: Analysis) -> League:
    """The league with each price and what-if under its match's key. If its files cannot be read, that has to wait."""
    if not analysis.league.results_first:
        return analysis.league
    try:
        resolved = analysis.data.resolved
    except TouchlineError:
        return analysis.league
    prices, what_ifs = _rekeyed(analysis, resolved.prices), _rekeyed(analysis, resolved.what_ifs)
    return replace(analysis.league, prices=prices, what_ifs=what_ifs, results_first=False)


def keys_by_results_first(analysis: Analysis, for_odds: bool) -> dict[MatchKey, MatchKey]:
    """The key of each of the season's matches, by the name that version 1 had for its odds or for its what-if."""
    if for_odds:
        matches = analysis.tables.counted_results + analysis.tables.fixtures_left.matches
    else:
        in_stages = analysis.season.matches
        matches = in_stages[in_stages.played] + in_stages.fixtures
    return dict(zip(matches.with_meetings_numbered().match_keys(), analysis.tables.keys_of(matches), strict=True))


def _rekeyed[T: (Entry, WhatIf, Price)](analysis: Analysis, records: Sequence[T]) -> tuple[T, ...]:
    """A record that was on no match is kept under a number that no match has."""
    keys: dict[MatchKey, MatchKey] = {}
    has_choice = len(analysis.reading.matches.competitions) > 1
    for competition, season in {(record.match.competition, record.match.season) for record in records}:
        with suppress(TouchlineError):  # the files no longer have that season, or its rules no longer fit
            whole_season = replace(analysis, cut_off=CutOff((has_choice and competition) or None, season))
            keys |= keys_by_results_first(whole_season, for_odds=isinstance(records[0], Price))
    rekeyed, taken = [], set(keys.values())
    for record in records:
        key = keys.get(record.match) or (record.match.first_free(taken) if record.match in taken else record.match)
        taken.add(key)
        rekeyed.append(record._replace(match=key, listed_on=analysis.data.resolved.listed_on(key)))
    return tuple(rekeyed)
