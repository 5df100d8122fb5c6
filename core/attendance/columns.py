"""The file's own columns as inputs, and the check that keeps out those known only after kick-off."""

import re
from collections.abc import Sequence

import pandas as pd

from ..basics import TouchlineError
from ..basics.text import find
from ..matches import Matches
from .parsing import parsed

COLUMN = "column:"  # how a chosen column's name begins in the table of games
MAX_KINDS = 40  # a column of text with more values than this is a name or a note, and not an input
_USED_ALREADY = ("venue", "capacity")
_FOLLOWS_SCORE = 0.5  # rank correlation with the game's own score; table positions and ratings stay under 0.45
_FOLLOWS_CROWD = 0.95  # and with the crowd at the same team's games, as takings and the share of seats filled do
_ROWS_PER_KIND = 10  # with fewer, a correlation says nothing

_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_\d]+")
_AFTER_KICK_OFF = re.compile(
    r"\b(attend\w*|att|crowds?|spectators?|revenue|takings|receipts|occupancy|sold ?out|sell ?out|viewers"
    r"|results?|res|winner|loser|outcome|status|report|notes?|scor\w+|goals?|runs|hits|errors|innings|xg\w*|pens?"
    r"|penalt\w+|shoot ?outs?|shots?|corners?|fouls?|cards|yellows|reds|bookings?|offsides?|possession|poss|saves"
    r"|passes|tackles|subs?|substitut\w+|duration|ended|finish\w*|ht|ft|aet|overtime|mvp|[hf]t[ha]?[gr]"
    r"|(half|extra|added|stoppage|injury) ?time|(first|second|st|nd) half|(red|yellow) card"
    r"|(post|after) (the )?(match|game)|(after|post)$)\b"
    r"|^[ha](s|st|hw|c|f|fkc|o|y|r|bp)$"  # football-data.co.uk's codes for match statistics
    r"|관중|결과|득점|종료|경기시간|入場者|観客|結果|得点|スコア"
)
# An everyday word counts only in a name that is all about the game: "End time" does, and "End of term" does not.
_EVERYDAY_WORDS = {"half", "end", "length", "gate", "red", "yellow", "card"}
_GAME_WORDS = {"home", "away", "h", "a", "team", "game", "match", "play", "time", "total", "minutes", "of", "the"}


def usable_columns(matches: Matches) -> list[str]:
    """The columns that may be ticked as inputs."""
    extras = matches.extras
    return [name for name in extras if not _objection(name, extras[name], matches)]


def chosen(matches: Matches, names: Sequence[str]) -> dict[str, pd.Series]:
    """The named columns as inputs: numbers in standard deviations from their mean, and anything else as text."""
    extras = matches.extras
    inputs = {}
    for typed in names:
        name = extras.columns[find(typed, list(extras), "spare column")]
        if objection := _objection(name, extras[name], matches):
            raise TouchlineError(f'The column "{name}" cannot be an input: {objection}.')
        values = parsed(extras[name])
        if values.dtype == float:
            z_scores = (values - values.mean()) / values.std()
            values = z_scores.clip(-3, 3)
        inputs[name] = values
    return inputs


def _objection(name: str, cells: pd.Series, matches: Matches) -> str:
    """Why a column cannot be an input, or ""."""
    if name in _USED_ALREADY:
        return "it is always used"
    if _named_as_after_kick_off(name):
        return "its name says that it is known only after kick-off"
    values = parsed(cells)
    if values.nunique() < 2:
        return "it never changes"
    if values.dtype != float and values.nunique() > MAX_KINDS:
        return f"it has more than {MAX_KINDS} different texts"
    if _follows_score(values, matches):
        return "it follows the game's own score, so it is known only after kick-off"
    if values.dtype == float and _follows_crowd(values, matches):
        return "it follows the game's own crowd, so it is known only after kick-off"
    return ""


def _named_as_after_kick_off(name: str) -> bool:
    words = _WORD_BREAK.sub(" ", name).casefold().split()
    if _AFTER_KICK_OFF.search(" ".join(words)):
        return True
    other_words = set(words) - _GAME_WORDS
    return bool(other_words) and other_words <= _EVERYDAY_WORDS


def _follows_score(values: pd.Series, matches: Matches) -> bool:
    home, away = matches.goals
    scores = (home, away, home - away, home + away)
    return any(_follows(values, pd.Series(score), _FOLLOWS_SCORE) for score in scores)


def _follows_crowd(values: pd.Series, matches: Matches) -> bool:
    home_team = matches.sides[0]
    value_ranks = values.groupby(home_team).rank(pct=True)
    crowd_ranks = pd.Series(matches.attendance).groupby(home_team).rank(pct=True)
    return _follows(value_ranks, crowd_ranks, _FOLLOWS_CROWD)


def _follows(values: pd.Series, fact: pd.Series, limit: float) -> bool:
    """Whether a column explains more of a fact's ranks than a correlation of `limit` would, beyond chance.

    Numbers are measured by Spearman's correlation, and text by the correlation ratio of the ranks.
    """
    both_known = values.notna() & fact.notna()
    values, ranks = values[both_known], fact[both_known].rank()
    is_number = values.dtype == float
    parameters = 2 if is_number else values.nunique()
    if len(ranks) < _ROWS_PER_KIND * parameters or ranks.nunique() < 2:
        return False
    predicted = values.rank() if is_number else ranks.groupby(values).transform("mean")
    if predicted.nunique() < 2:
        return False
    r_squared = ranks.corr(predicted) ** 2
    by_chance = parameters / len(ranks) * (1 - limit**2)
    return bool(r_squared - by_chance > limit**2)
