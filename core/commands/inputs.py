"""The files that every command takes, and the `matches` command."""

import shlex
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce
from pathlib import Path

import pandas as pd

from ..analysis import Analysis
from ..analysis.migration import with_sources
from ..basics import TouchlineError
from ..basics.text import listed
from ..league import League
from ..league.file import from_file, is_league_file
from ..league.links import with_link
from ..league.teams import with_answers
from ..reading import Answers, File, opened
from ..reading.answers import ANY_SEASON, DATE_ORDERS, EXTRA_MATCHES, MEANINGS, SPLIT_POINTS
from ..reading.formats.sheets import needs_encoding
from ..reading.problems import AmbiguousDates, BadLines, Doubt, Question, SeveralSheets, UnknownColumns, quoted, some
from ..reading.side import KINDS
from ..report.provenance import GOALS_ALONE, could_use_more_than_goals
from ..snapshot import CutOff, as_date, seasons_of
from ..sources.addresses import LEFT_OUT, Reach, host_of, is_address
from ..sources.linked import fetched, linked
from ..sources.menu import leagues

_ANSWERS: dict[type[Question], str] = {
    AmbiguousDates: "Add --date-order day-first or --date-order month-first.",
    BadLines: "Correct the file, or add --skip-bad-lines to go on without such lines.",
    SeveralSheets: "Add --sheet NAME, or --sheet FILE=NAME, once for each sheet that you want.",
    UnknownColumns: "Name the columns, as in --column home=Hosts --column score=4, or --column events.minute=Min.",
}
_NAME_THE_ENCODING = "If its letters look wrong, first name its encoding, as in --encoding cp1251."
_DOUBTS_SHOWN = 5
_OF_OTHER_FILES = tuple(f"{kind}." for kind in (*KINDS, "history"))  # as in --column events.minute=Min


def add_files(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="files or web addresses of results, an open league's code such as en.1, or both; or one league file",
    )
    parser.add_argument("--competition", help="the one to table or list; the models still learn from the others")
    parser.add_argument(
        "--history", action="append", default=[], metavar="FILE", help="results that only the models learn from"
    )
    reading = parser.add_argument_group("reading the files")

    def repeatable(option: str, metavar: str, help: str, paired: bool = True) -> None:
        reading.add_argument(
            option, type=_pair if paired else str, action="append", default=[], metavar=metavar, help=help
        )

    repeatable("--column", "ROLE=HEADER", "the header or number of a column: date, home, away, score, home_goals, ...")
    repeatable("--sheet", "[FILE=]NAME", "a sheet of a workbook", paired=False)
    reading.add_argument("--encoding", metavar="NAME", help="the text's encoding, such as cp1250")
    reading.add_argument("--date-order", choices=DATE_ORDERS, help="for files whose dates could be read either way")
    reading.add_argument("--skip-bad-lines", action="store_true", help="set aside the lines that cannot be read")
    repeatable("--merge", "OLD=NEW", "read one team's name as another's")
    repeatable("--meaning", "WORD=MEANING", f"what a status or stage means: {', '.join(MEANINGS)}")
    repeatable("--drop", "MATCH", "leave out one listing of a repeated match", paired=False)
    repeatable("--same-season", "DATE", "play resumes on this day, and no season begins", paired=False)
    repeatable("--new-season", "FILE", "these undated fixtures are the next season's", paired=False)
    reading.add_argument("--extra-matches", choices=EXTRA_MATCHES, help="what the matches beyond the schedule are")
    reading.add_argument("--split-points", choices=SPLIT_POINTS, help="what happens to the points when a league splits")
    reading.add_argument("--as-written", action="store_true", help="the file is right: ask nothing about what it says")


def _pair(text: str) -> tuple[str, str]:
    left, sign, right = text.partition("=")
    if not sign:
        raise ArgumentTypeError(f'"{text}" needs an equals sign')
    return left.strip(), right.strip()


def add_cut_off(parser: ArgumentParser) -> None:
    parser.add_argument("--season", help="such as 2019/20 (default: the latest begun by the cut-off)")
    parser.add_argument("--until", metavar="DATE", help="the last day whose results are known, such as 2020-03-13")
    parser.add_argument("--first", type=int, metavar="N", help="know only the season's first N results")


def tell(notices: Iterable[str]) -> None:
    for notice in notices:
        print(f"note: {notice}", file=sys.stderr)


def open_file(chosen: Namespace, name: str, kind: str = "results") -> File:
    """A file with the options that are about it. Those for every file of results are the league's."""
    file = linked(name) if is_address(name) else opened(Path(name))
    sheets = [text.partition("=") for text in chosen.sheet]
    own = Answers.of(
        sheet=[sheet for workbook, _, sheet in sheets if workbook in (name, file.name)],
        columns=[(role.partition(".")[2], header) for role, header in chosen.column if role.startswith(f"{kind}.")],
        encoding=chosen.encoding,
        date_order=chosen.date_order,
        skip_bad_lines=chosen.skip_bad_lines,
    )
    file = replace(file, answers=own)
    if file.address:
        file, warning = fetched(file, Reach.ANYWHERE, _answers(chosen) if kind == "results" else Answers())
        if warning:
            tell([warning])
            chosen.outdated.append(warning)
    return file


def open_analysis(chosen: Namespace, despite_doubts: bool = False, takes_all: bool = False) -> Analysis:
    """The files as read and the cut-off, with the default model. A doubt about them stops the command.

    A command that `takes_all` the seasons up to the cut-off says so, in place of naming the last.
    """
    analysis = Analysis(open_league(chosen), CutOff(chosen.competition, chosen.season, chosen.until, chosen.first))
    reading = analysis.data.edited
    if not despite_doubts:
        stop_at(reading.doubts)
    if strays := analysis.data.resolved.strays:
        raise TouchlineError(
            f"The league has results or rulings for {listed(strays)}, and its files have no such team. "
            "Open it in the dashboard to say which is meant."
        )
    tell(reading.matches.notices)
    if could_use_more_than_goals(analysis):
        tell([GOALS_ALONE])
    chosen.closing_notes += _seasons_taken(analysis, takes_all)
    if alike := [quoted(f"{old}={new}") for old, new in reading.near_names]:
        tell([f"Some names may be one team, and are kept apart. To join them, give --merge for each: {some(alike)}."])
    return analysis


def stop_at(doubts: Sequence[Doubt]) -> None:
    """End the command if there are any, with the options that answer them."""
    if doubts:
        raise TouchlineError("\n".join(map(with_options, doubts[:_DOUBTS_SHOWN])))


def _seasons_taken(analysis: Analysis, takes_all: bool) -> list[str]:
    seasons = seasons_of(analysis.data.known) if takes_all else [analysis.snapshot.label]
    if len(seasons) > 1:
        return [f"The seasons are {seasons[0]} to {seasons[-1]}."]
    return [f"The season is {seasons[0]}."] if seasons[0] else []


def _answers(chosen: Namespace) -> Answers:
    return Answers.of(
        columns=[(role, header) for role, header in chosen.column if not role.startswith(_OF_OTHER_FILES)],
        sheet=[sheet for sheet in chosen.sheet if not Path(sheet.rpartition("=")[0]).suffix],
        skip_bad_lines=chosen.skip_bad_lines,
        merge=chosen.merge,
        meanings=chosen.meaning,
        drop=chosen.drop,
        same_season=[str(as_date(day)) for day in chosen.same_season],
        new_season=[Path(name).name for name in chosen.new_season],
        extra_matches={ANY_SEASON: chosen.extra_matches} if chosen.extra_matches else {},
        split_points={ANY_SEASON: chosen.split_points} if chosen.split_points else {},
        as_written=chosen.as_written,
    )


def open_league(chosen: Namespace) -> League:
    """The league that the arguments make, with all that it needs from the web."""
    names, chosen.outdated = chosen.files, []
    codes = [name for name in names if name in leagues() and not Path(name).is_file()]
    on_disk = {name: open_file(chosen, name) for name in names if name not in codes and not is_address(name)}
    saved = next(filter(is_league_file, on_disk.values()), None)
    links = links_left_out(saved, names) if saved else []
    files = tuple(on_disk.get(name) or open_file(chosen, name) for name in names if name not in (*codes, *links))
    if any(map(is_league_file, files)):
        if len(files) + len(codes) > 1:
            raise TouchlineError("A league file holds all of its results, so give it alone.")
        league = with_answers(_saved_league(files[0], links, chosen.refresh_season), _answers(chosen))
    elif codes:
        league = replace(_downloaded(codes, chosen), answers=_answers(chosen), on_top=files)
    else:
        league = League(Path(files[0].name).stem, files, _answers(chosen))
    history = tuple(open_file(chosen, name, "history") for name in chosen.history)
    tell(warning for warning in league.outdated if warning not in league.notices)
    return replace(league, history=(*league.history, *history), outdated=(*league.outdated, *chosen.outdated))


def links_left_out(league_file: File, names: Sequence[str]) -> list[str]:
    """Those of the arguments that are addresses which this league file was saved without."""
    if not (addresses := list(filter(is_address, names))):
        return []
    league = from_file(league_file)
    return [address for address in addresses if with_link(league, address) != league]


def _saved_league(file: File, links: Sequence[str], refresh_season: bool) -> League:
    league = reduce(with_link, links, from_file(file))
    hosts = {host_of(one.address) for one in league.linked_files if not one.address.startswith(LEFT_OUT)}
    tell(f"{file.name} holds an address at {host}." for host in sorted(hosts))
    return with_sources(league, refresh_season)


def _downloaded(codes: Sequence[str], chosen: Namespace) -> League:
    """The season to fetch is the one that the cut-off is in."""
    if len(codes) > 1:
        raise TouchlineError(f"{listed(codes)} are different leagues. Give one at a time.")
    listing = leagues()[codes[0]]
    season = chosen.season or (listing.season_on(as_date(chosen.until)) if chosen.until else "")
    return with_sources(League(listing.name, (), code=listing.code, up_to=season), chosen.refresh_season)


def explained(error: Exception) -> str:
    """An error's message and, if it is a question, the option that answers it."""
    if not isinstance(error, Question):
        return str(error)
    may_be_garbled = needs_encoding(error.file) and not error.file.answers.encoding
    if may_be_garbled and isinstance(error, UnknownColumns | BadLines):
        return f"{error} {_NAME_THE_ENCODING} {_ANSWERS[type(error)]}"
    return f"{error} {_ANSWERS[type(error)]}"


def with_options(doubt: Doubt) -> str:
    ways = []
    for label, remedy in doubt.remedies.items():
        options = [f"--merge {shlex.quote(f'{old}={new}')}" for old, new in remedy.merge]
        options += [f"--meaning {shlex.quote(f'{word}={meaning}')}" for word, meaning in remedy.meanings]
        options += [f"--drop {shlex.quote(listing)}" for listing in remedy.drop]
        options += [f"--column {shlex.quote(f'{role}={header}')}" for role, header in remedy.columns]
        options += [f"--same-season {day}" for day in remedy.same_season]
        options += [f"--new-season {shlex.quote(name)}" for name in remedy.new_season]
        options += [f"--extra-matches {kind}" for _, kind in remedy.extra_matches]
        options += [f"--split-points {points}" for _, points in remedy.split_points]
        ways.append(f"{label}: {' '.join(options)}")
    ways += ["Other columns have the teams: --column home=HEADER --column away=HEADER"] if doubt.layout else []
    return "\n  ".join([doubt.message, *ways, "The file is right: --as-written"])


def _matches_options(parser: ArgumentParser) -> None:
    add_files(parser)
    add_cut_off(parser)


def _matches(chosen: Namespace) -> pd.DataFrame:
    """Print every match that was read."""
    analysis = open_analysis(chosen, despite_doubts=True, takes_all=not chosen.season)
    return (analysis.snapshot.current if chosen.season else analysis.data.known).to_frame()


COMMANDS = {"matches": (_matches_options, _matches)}
