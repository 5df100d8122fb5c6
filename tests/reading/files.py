"""Files for the reader's tests to build on."""

import io

import openpyxl
import pandas as pd

from core import read

NAMES = [
    "Rovers",
    "Athletic",
    "Wanderers",
    "Town",
    "Dockers",
    "Old Boys",
    "Red Lion",
    "St Mary's",
    "Post Office",
    "Kings",
]


def season(start="2024-08-17", teams=NAMES[:6], legs=2, seed=0, **columns):
    """A frame of weekly rounds, with made-up scores."""
    from ..leagues import simulated

    frame = simulated(len(teams), legs, seed).astype({"home_goals": "Int64", "away_goals": "Int64"})
    frame.attrs = {}
    for side in ("home", "away"):
        frame[side] = [teams[int(name[1:])] for name in frame[side]]
    frame["date"] += pd.Timestamp(start) - frame["date"].min()
    return frame.assign(**columns)


def unplayed(frame, after):
    return frame.assign(**{name: frame[name].mask(frame.index >= after) for name in ("home_goals", "away_goals")})


def rounds(frame):
    return frame["date"].rank(method="dense").astype(int)


def csv(frame, **options):
    return frame.to_csv(index=False, **options).encode()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def lines(*sources, **options):
    """Each match that is read, as "2024-08-17 Rovers 2-1 Town" or "Rovers v Town"."""
    return [
        f"{'' if pd.isna(day) else day.date()} {home} {'v' if pd.isna(scored) else f'{scored}-{let_in}'} {away}".strip()
        for day, home, away, scored, let_in in read(*sources, **options).to_frame().iloc[:, :5].to_numpy()
    ]


def noticed(matches, *words):
    """Whether one notice has all the words."""
    return any(all(word in notice for word in words) for notice in matches.notices)
