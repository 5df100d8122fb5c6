import datetime
from dataclasses import replace

from core import Analysis, League, league_of_teams
from core.clubs.index import TeamIndex
from core.league import Schedule
from core.league.pasting import Paste
from core.reading import File, opened, read
from core.serving.opened import OpenedLeague

TEAMS = ["Athletic", "Rovers", "Town", "Wanderers"]
START = datetime.date(2024, 9, 7)


def drawn_up(teams=TEAMS, meetings=2, start=START):
    return Analysis(league_of_teams("Sunday", teams, "2024/25", Schedule(meetings, start)))


def of_text(*texts):
    return Analysis(League("Sunday", tuple(map(opened, texts))))


def with_files(analysis, *texts):
    files = tuple(text if isinstance(text, File) else opened(text) for text in texts)
    return replace(analysis, league=replace(analysis.league, files=files))


def with_rules(analysis, **changes):
    return analysis.with_rules(replace(analysis.rules, **changes))


def points(analysis):
    return analysis.season.table().set_index("team")["points"].to_dict()


def paste(analysis, text):
    matches = read(text + "\n")
    index = TeamIndex(analysis.keeping.scorebook.teams, analysis.league.former_names)
    names = {team: index.same(team) or team for team in matches.teams}
    return Paste.of(matches, analysis.keeping.scorebook, names)


def pasted(analysis, text, corrects=True):
    return replace(
        analysis, league=paste(analysis, text).added_to(analysis.data.resolved, analysis.keeping.scorebook, corrects)
    )


def with_what_ifs(analysis, scores):
    return replace(analysis, league=analysis.keeping.league_with_what_ifs(scores))


def saved(league, store):
    """A tab that has just made this league."""
    tab = OpenedLeague(league, store)
    tab.apply()
    return tab


def another_tab(tab):
    other = OpenedLeague(League("Not read yet", ()), tab.store, tab.key)
    other.refresh()
    return other
