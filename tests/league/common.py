import datetime
from dataclasses import replace

from core import Analysis, League, league_of_teams
from core.league import Paste, Schedule, recognised
from core.reading import File, opened, read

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
    names = {team: team for team in matches.teams} | recognised(matches, analysis.league, analysis.scorebook)
    return Paste.of(matches, analysis.scorebook, names)


def pasted(analysis, text, corrects=True):
    return replace(analysis, league=paste(analysis, text).added_to(analysis.placed, analysis.scorebook, corrects))
