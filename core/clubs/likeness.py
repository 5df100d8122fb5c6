"""How alike two club names are: Man Utd is Manchester United, and Chester is not Chesterfield."""

from functools import lru_cache
from itertools import permutations

lazy from rapidfuzz.distance import OSA

from ..basics.vocabulary import known, words_of
from .aliases import COUNTRY_TAG

_MOST_WORDS = 5
_SHORT_FORM = 5  # letters, at most: Man, Utd, Nottm


@lru_cache(maxsize=50_000)
def words(name: str) -> tuple[str, ...]:
    """A name's words, without case, accents or apostrophes."""
    return tuple(words_of(name.replace("'", "").replace("’", "")))


def goes_further(name: str, other: str) -> bool:
    """Whether a name ends in a real word that the other lacks."""
    return any(len(word) > 3 for word in _telling(name)[len(_telling(other)) :] if word not in words(other))


@lru_cache(maxsize=200_000)
def likeness(one: str, other: str) -> float:
    """2 for the same name, up to 1 where each word of the shorter stands for a word of the longer, and otherwise 0."""
    if words(one) == words(other):
        return 2
    short, long = sorted((_telling(one), _telling(other)), key=len)
    if not short or _marked_apart(one, other):
        return 0
    if len(long) > 2 and short == ["".join(word[0] for word in long)]:
        return 0.5
    if set(short).isdisjoint(long):  # a short form counts only beside a whole word
        return 0
    # Rangers are not Queens Park Rangers: the longer name's first real word has to be accounted for.
    leading = next((word for word in long if len(word) > 3), long[0])
    choices = (chosen for chosen in permutations(long, len(short)) if leading in chosen)
    fits = (list(map(_alike, short, chosen, strict=True)) for chosen in choices)
    return max((sum(fit) / len(long) for fit in fits if all(fit)), default=0)


def look_alike(one: str, other: str, slips: int = 1) -> bool:
    """Whether two names are near enough to ask about: alike, some slips of the pen apart, or one cut from the other."""
    short, long = sorted((_telling(one), _telling(other)), key=lambda name: (len(name), len("".join(name))))
    if not short or _marked_apart(one, other):
        return False
    changed = ["".join(word for word in name if word not in rest) for name, rest in ((short, long), (long, short))]
    letters = max(map(len, changed))
    misspelt = OSA.distance(*changed) <= min(slips + letters // 12, letters // 4)
    cut = len(long) > 1 and _is_cut(short[0], long[0]) and all(any(_is_cut(a, b) for b in long) for a in short)
    return bool(likeness(one, other)) or misspelt or cut


def _is_cut(word: str, whole: str) -> bool:
    """Such as Wolves from Wolverhampton."""
    contracted = len(word) <= len(whole) and _alike(word, whole) > 0
    return contracted or (len(word) > 4 and whole.startswith(word.removesuffix("s")))


@lru_cache(maxsize=50_000)
def _telling(name: str) -> list[str]:
    """The words that tell a club from others, with "Utd" written out."""
    untagged = words(COUNTRY_TAG.sub("", name))
    telling = [word for word in untagged if word not in known("clubs", "fillers") and not word.isdigit()]
    return ["united" if word == "utd" else word for word in telling[:_MOST_WORDS]]


def _marked_apart(one: str, other: str) -> bool:
    """Whether only one is a club's second, youth or women's team, or they have different numbers."""
    marks = [known("clubs", "other_sides").keys() & words(name)[1:] for name in (one, other)]
    numbers = [set(filter(str.isdigit, words(name))) for name in (one, other)]
    return marks[0] != marks[1] or (all(numbers) and numbers[0].isdisjoint(numbers[1]))


def _alike(one: str, other: str) -> float:
    """1 for the same word, and a little less for a short form: Man, Brom, Nottm, Weds."""
    if one == other:
        return 1
    short, long = sorted((one, other), key=len)
    letters = iter(long)
    contracted = 3 <= len(short) <= _SHORT_FORM and short[:3] == long[:3] and all(each in letters for each in short)
    return 0.8 if contracted else 0
