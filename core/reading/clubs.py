"""The one matcher of club names: Man Utd is Manchester United, and Chester is not Chesterfield."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import permutations

from .. import aliases
from .vocabulary import known, words_of

_MOST_WORDS = 5
_SHORT_FORM = 5  # letters, at most: Man, Utd, Nottm
_TYPO = 80  # similarity out of 100: one slip in a name of five letters or more


@lru_cache(maxsize=50_000)
def words(name: str) -> tuple[str, ...]:
    """A name's words, without case, accents or apostrophes."""
    return tuple(words_of(name.replace("'", "").replace("’", "")))


def match_clubs(teams: Iterable[str], clubs: Iterable[str]) -> dict[str, str]:
    """The club for each team that has one clear best. No club serves two teams, and a team may well have none."""
    teams, clubs = list(teams), list(clubs)
    ours, theirs = aliases.clubs_of(teams), aliases.clubs_of(clubs)

    def fit(team: str, club: str) -> float:
        if team in ours and club in theirs and words(team) != words(club):
            return 1.5 if ours[team] == theirs[club] else 0  # by spelling alone, Dundee would be Dundee United
        return likeness(team, club)

    pairs = [(level, team, club) for team in teams for club in clubs if (level := fit(team, club))]
    matched: dict[str, str] = {}
    for level in sorted({level for level, *_ in pairs}, reverse=True):
        free = [(t, c) for fits, t, c in pairs if fits == level and t not in matched and c not in matched.values()]
        suitors, choices = Counter(club for _, club in free), Counter(team for team, _ in free)
        matched |= {team: club for team, club in free if suitors[club] == choices[team] == 1}
    return matched


@lru_cache(maxsize=200_000)
def likeness(one: str, other: str) -> float:
    """2 for the same name, up to 1 where each word of the shorter stands for a word of the longer, and otherwise 0."""
    if words(one) == words(other):
        return 2
    short, long = sorted((_telling(one), _telling(other)), key=len)
    if not short or _marks(one) != _marks(other) or _numbers_differ(one, other):
        return 0
    if len(long) > 2 and short == ["".join(word[0] for word in long)]:
        return 0.5
    if set(short).isdisjoint(long):  # a short form counts only beside a whole word
        return 0
    # Rangers are not Queens Park Rangers: the longer name's first real word has to be accounted for.
    leading = next((word for word in long if len(word) > 3), long[0])
    fits = ([*map(_alike, short, chosen)] for chosen in permutations(long, len(short)) if leading in chosen)
    return max((sum(fit) / len(long) for fit in fits if all(fit)), default=0)


def look_alike(one: str, other: str) -> bool:
    """Whether two names are near enough to ask about: alike, a slip of the pen apart, or one cut from the other."""
    from rapidfuzz import fuzz

    if _marks(one) != _marks(other) or _numbers_differ(one, other):
        return False
    short, long = sorted((_telling(one), _telling(other)), key=lambda name: (len(name), len("".join(name))))
    changed = ["".join(word for word in name if word not in rest) for name, rest in ((short, long), (long, short))]
    slip = fuzz.ratio(*changed) >= _TYPO or fuzz.ratio(" ".join(short), " ".join(long)) >= 90
    cut = len(long) > 1 and all(
        any(word[: _SHORT_FORM - 1] == rival[: _SHORT_FORM - 1] or _alike(word, rival) for rival in long)
        for word in short
    )
    return bool(likeness(one, other)) or slip or (bool(short) and cut)


@lru_cache(maxsize=50_000)
def _telling(name: str) -> list[str]:
    """The words that tell a club from others, with "Utd" written out."""
    telling = [word for word in words(name) if word not in known("clubs", "fillers") and not word.isdigit()]
    return ["united" if word == "utd" else word for word in telling[:_MOST_WORDS]]


def _marks(name: str) -> set[str]:
    """The words that make a side its club's second, youth or women's team."""
    return {word for word in words(name)[1:] if word in known("clubs", "other_sides")}


def _numbers_differ(one: str, other: str) -> bool:
    numbers = [[word for word in words(name) if word.isdigit()] for name in (one, other)]
    return all(numbers) and set(numbers[0]).isdisjoint(numbers[1])


def _alike(one: str, other: str) -> float:
    """1 for the same word, and a little less for a short form: Man, Brom, Nottm, Weds."""
    if one == other:
        return 1
    short, long = sorted((one, other), key=len)
    letters = iter(long)
    contracted = 3 <= len(short) <= _SHORT_FORM and short[:3] == long[:3] and all(each in letters for each in short)
    return 0.8 if contracted else 0
