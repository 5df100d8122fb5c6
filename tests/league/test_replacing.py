"""A corrected file takes the old one's layout where that fits, and every question about an upload is found at once."""

from core import Analysis, Answers, League, read
from core.analysis.overview import overview
from core.league.replacing import in_place_of
from core.reading import File
from core.reading.problems import AmbiguousDates, BadLines

MAPPED = Answers.of(columns={"home": "One", "away": "Other", "home_goals": "X", "away_goals": "Y"})
ROWS = "Ash,Birch,2,1\nBirch,Cedar,0,3\n"
OLD = File("week 1.csv", f"One,Other,X,Y\n{ROWS}".encode(), MAPPED)


def test_a_mapping_that_fits_follows_the_file_to_another_name():
    newer = in_place_of(File("week 2.csv", OLD.content + b"Cedar,Ash,1,1\n"), [OLD])
    assert read(newer).goals.T.tolist() == [[2, 1], [0, 3], [1, 1]]


def test_a_mapping_that_no_longer_fits_does_not_block_the_file():
    newer = in_place_of(File(OLD.name, f"Home,Away,Home goals,Away goals\n{ROWS}".encode()), [OLD])
    assert newer.answers == Answers() and read(newer).goals.T.tolist() == [[2, 1], [0, 3]]


def test_the_readers_questions_are_found_together():
    text = "date,home,away,score\n01/02/2024,Ash,Birch,2-1\n03/04/2024,Birch,Cedar,two\n05/06/2024,Cedar,Ash,1-1\n"
    problems, as_read = overview(Analysis(League("Sunday", (File("a.csv", text.encode()),))))
    assert [type(problem) for problem in problems] == [AmbiguousDates, BadLines] and len(as_read.matches) == 2
