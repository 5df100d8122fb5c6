"""Small tournaments, as the sheets that people keep of them."""

from itertools import combinations

import pandas as pd

from core import Analysis, League
from core.reading import opened

# In every match the team that is earlier in the alphabet wins, unless the row says otherwise.
GROUPS_AND_KNOCKOUT = [
    *(("Group A", one, other, 2, 0) for one, other in combinations(["Ayr", "Cork", "Elgin", "Goole"], 2)),
    *(("Group B", one, other, 2, 0) for one, other in combinations(["Bath", "Deal", "Frome", "Hull"], 2)),
    ("Semi-final", "Ayr", "Deal", 0, 1),
    ("Semi-final", "Bath", "Cork", 3, 1),
    ("Final", "Bath", "Deal", 1, 2),
]
_SIXTEEN = [f"Town {letter}" for letter in "ABCDEFGHIJKLMNOP"]
CUP = [
    (name, _SIXTEEN[tie], _SIXTEEN[2 * ties - 1 - tie], 1, 0)
    for name, ties in (("Round of 16", 8), ("Quarter-final", 4), ("Semi-final", 2), ("Final", 1))
    for tie in range(ties)
]


def tournament(rows, played=None):
    """A sheet with a match a day, and with scores for only the first `played`."""
    sheet = pd.DataFrame(rows, columns=["round", "home", "away", "home_goals", "away_goals"])
    sheet.insert(0, "date", pd.date_range("2024-06-01", periods=len(sheet)))
    scores = sheet[["home_goals", "away_goals"]].astype("Int64")
    return sheet.assign(**scores[:played].reindex(sheet.index))


def analysed(sheet):
    source = sheet.to_csv(index=False) if isinstance(sheet, pd.DataFrame) else sheet
    return Analysis(League("Sheet", (opened(source),)))
