"""What cannot be read gets a message, and nothing else ever comes out."""

import io
import random
import zipfile

import numpy as np
import openpyxl
import pytest

from core import TouchlineError, read
from core.reading import File, limits
from core.reading.side import kind_of

from .files import NAMES, csv, lines, rounds, season, unplayed, workbook


def far_corner():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = "Home"
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def zipped(content, name="xl/sharedStrings.xml"):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return saved.getvalue()


REFUSED = {
    "is empty": lambda: b" \n,,\n",
    "no matches": lambda: b"Date,Home,Away,Score\n",
    "web page": lambda: b"<!DOCTYPE html><html><body>Not found</body></html>",
    "league table": lambda: b"Pos,Team,P,W,D,L,Pts\n1,Rovers,3,3,0,0,9\n2,Town,3,0,0,3,0\n",
    "not text": lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4,
    "not a workbook": lambda: zipped(b"nothing"),
    "line 2 is not valid JSON": lambda: b'{"matches": [\n{,]}',
    "OpenDocument": lambda: zipped(b"", "content.xml"),
    "nested too deeply": lambda: b'{"a":' * 100_000,
    "line 2 opens a quotation mark": lambda: b'Home,Away,Score\n"Town,Rovers,1-0\nRovers,Town,1-1\nA,B,0-0\n',
    "line 3 starts a table with other columns": lambda: b"Home,Away,HG,AG\nA,B,1,0\nAway,Home,AG,HG\nA,B,1,0\n",
    "home and away team": lambda: b"Dear Pat, thanks for the file\nBest wishes, Sam\n",
    "the away team": lambda: b"Date,Home,Score\n2024-08-17,Town,1-0\n",
    "100 MB": lambda: zipped(bytes(limits.MAX_BYTES + 1)),
    "rows, and the limit": lambda: b"Home,Away\n" + b"A,B\n" * limits.MAX_ROWS,
    "columns, and the limit": lambda: b"a," * 600 + b"\n",
    "and the limit is": far_corner,
    "limit is 2,000": lambda: ("Home,Away\n" + "".join(f"Host {n},Guest {n}\n" for n in range(1001))).encode(),
    "100 characters": lambda: b"Home,Away\n" + b"x" * 101 + b",Town\n",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_the_message_names_the_cause(cause):
    with pytest.raises(TouchlineError, match=cause):
        read(REFUSED[cause]())


def test_commands_name_the_option_that_answers_a_question(touchline, tmp_path):
    path = tmp_path / "results.csv"
    path.write_text(
        "When,Home,Away,Us,Them\n03/08/2024,Man Utd,Town,1,0\n10/08/2024,Town,Manchester United,0,1\n10/08/2024,A,A,0,0"
    )
    options = []
    for needed in (
        ["--column", "home_goals=Us", "--column", "away_goals=5"],
        ["--date-order", "day-first"],
        ["--skip-bad-lines"],
    ):
        code, _, message = touchline("matches", path, *options)
        assert code == 2 and needed[0] in message
        options += needed
    assert "--merge" in touchline("matches", path, *options)[2]
    printed = touchline("matches", path, *options, "--merge", "Man Utd=Manchester United", "--csv")[1]
    assert printed.splitlines()[1].startswith("2024-08-03,Manchester United,Town,1,0")
    assert "cannot be opened" in touchline("matches", tmp_path / "missing.csv")[2]


def rich(seed):
    frame = unplayed(season(teams=NAMES[: 5 + seed % 5], seed=seed), 17)
    return frame.assign(round=rounds, attendance=1000 + frame.index * 37, league="Sunday League")


@pytest.mark.parametrize("seed", range(10))
def test_shuffled_rows_and_columns_change_nothing(seed):
    frame, rng = rich(seed), np.random.default_rng(seed)
    shuffled = frame.iloc[rng.permutation(len(frame)), rng.permutation(frame.shape[1])]
    assert read(csv(shuffled)).to_frame().equals(read(csv(frame)).to_frame())


@pytest.mark.parametrize("seed", range(20))
def test_another_dialect_changes_nothing(seed):
    frame, pick = rich(seed), random.Random(seed).choice
    other = frame.assign(date=frame["date"].dt.strftime(pick(["%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%a %b %d %Y"])))
    if pick([True, False]):
        goals = [other.pop(name).astype(str) for name in ("home_goals", "away_goals")]
        other["Ergebnis"] = (goals[0] + str(pick(["-", ":", " – ", " x "])) + goals[1]).fillna(pick(["", "v", "-:-"]))
    other = other.rename(columns={"home": pick(["Heim", "Local", "Thuis"]), "away": pick(["Gast", "Ospite"])})
    text = other.to_csv(
        index=False,
        sep=pick(list(",;\t|")),
        quoting=pick([0, 1]),
        lineterminator=pick(["\n", "\r\n", "\r"]),
    )
    raw = (pick(["", "Results\n\n"]) + text).encode(pick(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    assert lines(raw) == lines(frame)


def damaged(rng):
    """Random bytes, or a real file with pieces cut out, repeated or replaced."""
    table = [line.split(",") for line in csv(rich(0)[12:20]).decode().splitlines()]
    originals = [
        rng.bytes(int(rng.integers(200))),
        csv(rich(0)[12:20]),
        workbook(Results=table),
        b'{"name": "L 2024", "matches": [{"date": "2024-08-17", "team1": "A", "team2": "B", "score": {"ft": [1, 0]}}]}',
        b",A,B,C\nA,,1-0,2-2\nB,0-1,,\nC,3-1,,\n",
        b"date,team,opponent,venue,gf,ga\n17/8/24,Ayr,Bo,Home,1,0\n17/8/24,Bo,Ayr,Away,0,1\n",
        b"Sat 17 Aug 2024\nAyr 2-1 Bo\nBo v Ayr\n",
    ]
    raw = bytearray(originals[rng.integers(len(originals))])
    for _ in range(rng.integers(1, 6)):
        at, other = rng.integers(len(raw) + 1, size=2)
        pieces = [b"", rng.bytes(1), raw[other : other + 20], b'"', b",", b"\n", b"9" * 30, "²٣".encode()]
        raw[at : at + rng.integers(12)] = pieces[rng.integers(len(pieces))]
    return bytes(raw)


@pytest.mark.parametrize("seed", range(4))
def test_arbitrary_bytes_raise_only_our_own_error(seed):
    rng, outcomes = np.random.default_rng(seed), set()
    for turn in range(60):
        try:
            raw = damaged(rng)
            outcomes.add(len(read(raw, skip_bad_lines=turn % 2 == 0) if turn % 5 else kind_of(File("", raw))) >= 0)
        except TouchlineError:
            outcomes.add(False)
    assert outcomes == {True, False}
