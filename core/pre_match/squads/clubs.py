"""Matching one file's club names to another's: Man Utd to Manchester United, and QPR to Queens Park Rangers."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations

from ...reading.vocabulary import words_of

_FILLERS = frozenset({"fc", "afc", "cf", "ac", "as", "sc", "cd", "ud", "sv", "club", "de", "futbol", "calcio", "and"})
_SHARED_STEM = 5  # Wolves and Wolverhampton share five letters; Burnley and Burton, three
_MOST_WORDS = 5


@lru_cache(maxsize=50_000)
def words(name: str) -> tuple[str, ...]:
    """A name's words, without case, accents or apostrophes."""
    return tuple(words_of(name.replace("'", "").replace("’", "")))


def match_clubs(teams: Iterable[str], clubs: Iterable[str]) -> dict[str, str]:
    """The club for each team that has one clear best. No club serves two teams."""
    clubs = list(clubs)
    pairs = [(fit, team, club) for team in teams for club in clubs if (fit := _likeness(team, club))]
    matched: dict[str, str] = {}
    for level in sorted({fit for fit, *_ in pairs}, reverse=True):
        free = [(t, c) for fit, t, c in pairs if fit == level and t not in matched and c not in matched.values()]
        suitors, choices = Counter(club for _, club in free), Counter(team for team, _ in free)
        matched |= {team: club for team, club in free if suitors[club] == choices[team] == 1}
    return matched


@lru_cache(maxsize=200_000)
def _likeness(one: str, other: str) -> float:
    """2 for the same name, up to 1 where each word of the shorter stands for a word of the longer, and otherwise 0."""
    if words(one) == words(other):
        return 2
    short, long = sorted((_telling(one), _telling(other)), key=len)
    if len(short) == 1 and len(long) > 2 and short[0] == "".join(word[0] for word in long):
        return 0.5
    if not short or not all(any(_alike(word, rival) for rival in long) for word in short):
        return 0
    # Rangers are not Queens Park Rangers: the longer name's first real word has to be accounted for.
    leading = next((word for word in long if len(word) > 3), long[0])
    fits = ([*map(_alike, short, chosen)] for chosen in permutations(long, len(short)) if leading in chosen)
    return max((sum(fit) / len(long) for fit in fits if all(fit)), default=0)


def _telling(name: str) -> list[str]:
    return [word for word in words(name) if word not in _FILLERS and not word.isdigit()][:_MOST_WORDS]


def _alike(one: str, other: str) -> float:
    """1 for the same word, and a little less for a short form: Man, Utd, Nottm, Wolves."""
    if one == other:
        return 1
    short, long = sorted((one, other), key=len)
    if len(short) < 3 or short[0] != long[0]:
        return 0
    letters = iter(long)
    contracted = (short[:3] == long[:3] or (len(short) == 3 and short[-1] == long[-1])) and all(
        one in letters for one in short
    )
    return 0.8 * (contracted or short[:_SHARED_STEM] == long[:_SHARED_STEM])
