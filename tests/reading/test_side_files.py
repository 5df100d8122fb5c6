"""Events, line-ups and ratings get the questions that results get."""

import pytest

from core.in_play.events import read_events
from core.in_play.lineups import read_lineups
from core.pre_match.squads.ratings import read_ratings
from core.reading import Answers, File
from core.reading.problems import AmbiguousDates, BadLines, SeveralSheets, UnknownColumns

from ..in_play.made_up import two_matches
from .files import workbook

ROWS = [["Season", "Club", "Rating"], ["2019/20", "Rovers", 80]]


def file(content, **answers):
    return File("side.csv", content.encode() if isinstance(content, str) else content, Answers.of(**answers))


@pytest.mark.parametrize(
    ("content", "question", "answers"),
    [
        ("Season,Club,Strength\n2019/20,Rovers,80\n", UnknownColumns, {"columns": {"rating": "Strength"}}),
        ("Date,Club,Rating\n03/08/2020,Rovers,80\n", AmbiguousDates, {"date_order": "day-first"}),
        (
            "Season,Club,Rating\n2019/20,Rovers,80\n2019/20,Town,good\nlast,Kings,7\n",
            BadLines,
            {"skip_bad_lines": True},
        ),
        (workbook(Old=[ROWS[0], ["2018/19", "Town", 70]], New=ROWS), SeveralSheets, {"sheet": "New"}),
    ],
    ids=["columns", "dates", "bad lines", "sheets"],
)
def test_ratings_are_asked_about_and_then_read(content, question, answers):
    with pytest.raises(question) as asked:
        read_ratings(file(content))
    assert asked.value.file == file(content)
    assert read_ratings(file(content, **answers))[["club", "rating"]].to_numpy().tolist() == [["Rovers", 80]]


def test_an_encoding_can_be_chosen():
    raw = "Season,Club,Rating\n2019/20,Śląsk,80\n".encode("cp1250")
    assert read_ratings(file(raw, encoding="cp1250"))["club"].tolist() == ["Śląsk"]


def test_bad_events_are_left_out_and_counted_when_asked():
    text = "match_id,minute,side,event\n8,10,home,yellow\n8,soon,away,red\n"
    events = read_events(file(text, skip_bad_lines=True), two_matches())
    assert len(events.table) == 1 and events.notices == ("Left out: 1 event that cannot be read.",)


def test_bad_line_ups_and_ratings_are_left_out_and_counted_when_asked():
    events = read_events(file("match_id,minute,side,event\n8,10,home,yellow\n"), two_matches())
    ratings = read_ratings(file("Season,Club,Rating\n2019/20,Rovers,80\n2019/20,Town,good\n", skip_bad_lines=True))
    eleven = "".join(f"8,home,Player {letter},1\n" for letter in "ABCDEFGHIJK")
    text = f"match_id,side,player,starter\n{eleven}8,home,Ash,maybe\n8,up,Elm,1\n"
    assert read_lineups(file(text, skip_bad_lines=True), events, ratings).notices[1:] == (
        "Left out: 2 lines of the line-ups file that cannot be read (13, 14).",
        "Left out: 1 line of the ratings file that cannot be read (3).",
    )
