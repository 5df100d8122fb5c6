"""The file's own columns as inputs, and the check that keeps out those known only after kick-off."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import Matches
from ..names import find

COLUMN = "column:"  # how a chosen column's name begins in the table of games
MAX_KINDS = 40  # a column of text with more values than this is a name or a note, and not an input
_USED_ALREADY = ("venue", "capacity")
_FOLLOWS_SCORE = 0.5  # rank correlation with the game's own score; table positions and ratings stay under 0.45
_FOLLOWS_CROWD = 0.95  # and with the crowd at the same team's games, as takings and the share of seats filled do
_CLOCK = r"^\s*(\d{1,2}):(\d\d)"

_AFTER_KICK_OFF = re.compile(
    r"\b(attend\w*|att|crowds?|spectators?|gate|revenue|takings|receipts|occupancy|sold ?out|sell ?out|viewers"
    r"|results?|res|winner|loser|outcome|status|report|notes?|scor\w+|goals?|runs|hits|errors|innings|xg\w*|pens?"
    r"|penalt\w+|shoot ?outs?|shots?|corners?|fouls?|cards?|yellows?|reds?|bookings?|offsides?|possession|poss|saves"
    r"|passes|tackles|subs?|substitut\w+|duration|length|end(ed)?|finish\w*|half|halftime|ht|ft|aet|overtime"
    r"|(extra|added|stoppage|injury) time|mvp|after|post"
    r"|[hf]t[ha]?[gr]|[ha](s|st|hw|c|f|fkc|o|y|r|bp))\b"  # football-data.co.uk's codes for match statistics
    r"|관중|결과|득점|종료|경기시간|入場者|観客|結果|得点|スコア"
)


def usable(matches: Matches) -> list[str]:
    """The columns that may be ticked as inputs."""
    extras = matches.extras
    return [name for name in extras if not _objection(name, extras[name], matches)]


def chosen(matches: Matches, names: Sequence[str]) -> dict[str, pd.Series]:
    """The named columns as inputs: numbers in standard deviations from their mean, and anything else as text."""
    extras, inputs = matches.extras, {}
    for typed in names:
        name = extras.columns[find(typed, list(extras), "spare column")]
        if objection := _objection(name, extras[name], matches):
            raise TouchlineError(f'The column "{name}" cannot be an input: {objection}.')
        values = _values(extras[name])
        inputs[name] = ((values - values.mean()) / values.std()).clip(-3, 3) if values.dtype == float else values
    return inputs


def numbers(cells: pd.Series) -> pd.Series:
    """Cells such as 12.5, "12,5 °C" or "42,000" as numbers, and NaN where they hold none."""
    if pd.api.types.is_numeric_dtype(cells):
        return cells.astype(float)
    grouped = cells.astype(str).str.replace(r"(?<=\d)[, ](?=\d{3}\b)", "", regex=True).str.replace(",", ".")
    return pd.to_numeric(grouped.str.extract(r"^\s*([-+]?\d+\.?\d*)\D{0,4}$")[0]).astype(float)


def text(extras: pd.DataFrame, name: str) -> pd.Series:
    """The column with this name in any case, with NaN for blanks or where there is no such column."""
    found = [column for column in extras if column.casefold() == name]
    return _trimmed(extras[found[0]] if found else pd.Series(np.nan, extras.index))


def _trimmed(cells: pd.Series) -> pd.Series:
    return cells.astype(str).str.strip().replace("", np.nan)


def _values(cells: pd.Series) -> pd.Series:
    """A column as numbers where most of it is, as the nearest hour where most is clock times, and else as text."""
    words = _trimmed(cells)
    most = 0.8 * words.count()
    if (values := numbers(cells)).count() > most:
        return values
    hour, minute = words.str.extract(_CLOCK).astype(float).T.to_numpy()
    if np.isfinite(hour).sum() > most:
        return pd.Series(hour + (minute > 45)).map("{:02.0f}:00".format, "ignore").astype(str)
    return words


def _objection(name: str, cells: pd.Series, matches: Matches) -> str:
    if name in _USED_ALREADY:
        return "it is always used"
    if _AFTER_KICK_OFF.search(re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_\d]+", " ", name).casefold()):
        return "its name says that it is known only after kick-off"
    values = _values(cells)
    if values.nunique() < 2:
        return "it never changes"
    if values.dtype != float and values.nunique() > MAX_KINDS:
        return f"it has more than {MAX_KINDS} different texts"
    home, away = matches.goals
    crowd = pd.Series(matches.attendance)
    if any(_follows(values, pd.Series(score), _FOLLOWS_SCORE) for score in (home, away, home - away, home + away)):
        return "it follows the game's own score, so it is known only after kick-off"
    if values.dtype == float:
        within_team = [column.groupby(matches.sides[0]).rank(pct=True) for column in (values, crowd)]
        if _follows(within_team[0], within_team[1], _FOLLOWS_CROWD):
            return "it follows the game's own crowd, so it is known only after kick-off"
    return ""


def _follows(values: pd.Series, fact: pd.Series, limit: float) -> bool:
    """Whether a column explains more of a fact's ranks than a correlation of `limit` would, beyond chance."""
    both = pd.DataFrame({"values": values, "fact": fact}).dropna()
    kinds = 2 if values.dtype == float else both["values"].nunique()
    if len(both) < 10 * kinds or (both.nunique() < 2).any():
        return False
    ranks = both.fact.rank()
    guess = both["values"].rank() if values.dtype == float else ranks.groupby(both["values"]).transform("mean")
    return bool(guess.nunique() > 1 and ranks.corr(guess) ** 2 - kinds / len(both) * (1 - limit**2) > limit**2)
