"""The words that the reader knows, from data/vocabulary.toml."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from itertools import product, takewhile
from operator import add
from typing import Any

from ..names import fold
from ..samples import DATA

SIDES = ("home", "away")
OUTCOMES = ("home", "draw", "away")
_LONGEST = 100  # characters of a cell that are searched for words
_LAST = 1000  # the rank of a bare "Home", which may head teams, goals or odds
_UNWRAPPED = 100
_EAST_ASIAN = "\u1100"  # Korean, Japanese and Chinese letters start here
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z\d])")
_WORD = re.compile(r"[^\W_]+")


def words_of(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    if text.isascii():
        return _WORD.findall(text[:_LONGEST].lower())
    return [fold(word) for word in _WORD.findall(unicodedata.normalize("NFKC", text[:_LONGEST]).replace("ı", "i"))]


def key(text: str) -> str:
    return "".join(words_of(text))


@cache
def _vocabulary() -> dict[str, Any]:
    return tomllib.loads((DATA / "vocabulary.toml").read_text("utf-8"))


def _listed(words: str) -> list[str]:
    return fold(words).split(",")


@cache
def known(section: str, name: str) -> dict[str, int]:
    """The keys of one list, each with its place in the list."""
    return {word: rank for rank, word in enumerate(_listed(_vocabulary()[section][name]))}


@cache
def lists(section: str) -> tuple[str, ...]:
    return tuple(_vocabulary()[section])


@cache
def months() -> dict[str, int]:
    return {word: n for n, words in enumerate(_vocabulary()["calendar"]["months"], 1) for word in _listed(words)}


def says(text: str, *names: str) -> bool:
    """Whether the whole of a cell is a word from one of the named lists."""
    return key(text) in _any_of("cells", names)


@cache
def _any_of(section: str, names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word for name in names for word in known(section, name))


def is_blank(text: str) -> bool:
    return (word := key(text)) == "" or word in known("cells", "blank")


def mentions(text: str, section: str, *names: str) -> bool:
    """Whether up to three words in a row are in one of the named lists. East Asian scripts need no spaces."""
    words, listed = words_of(spaced(text)), _any_of(section, names)
    pairs = list(map(add, words, words[1:]))
    if not listed.isdisjoint([*words, *pairs, *map(add, pairs, words[2:])]):
        return True
    unspaced = "".join(words)
    return not unspaced.isascii() and any(word in unspaced for word in listed if word >= _EAST_ASIAN)


def spaced(text: str) -> str:
    """ "homeTeam2" as "home Team 2"."""
    return _JOINT.sub(" ", text[:_LONGEST])


@lru_cache(maxsize=4096)
def meanings(header: str) -> dict[str, int]:
    """The roles that a header may name, each with a rank: the lower, the surer.

    A results service's "fixture.status.short" is a status once its wrappers are off, and each of them lowers its rank.
    """
    if re.search(r"[<>]", header):  # "B365<2.5" prices the goals, and is no "B365 2" for the away side
        return {}
    header = re.sub(r"(?<!\d)\.\d$|\s\(\d+\)$", "", header)  # "xG.1" and "xG (2)" are a second "xG"
    if roles := _roles(key(header)):
        return roles
    words = list(dict.fromkeys(words_of(spaced(header))))
    words = words[:1] + [word for word in words[1:-1] if word not in known("sides", "fillers")] + words[1:][-1:]
    wrappers = len(list(takewhile(known("headers", "wrappers").__contains__, words[:-1])))
    endings = len(list(takewhile(known("headers", "endings").__contains__, words[:0:-1])))
    for start, cut in sorted(product(range(wrappers + 1), range(endings + 1)), key=lambda cuts: (sum(cuts), cuts[1])):
        kept = words[start : len(words) - cut]
        if roles := _roles("".join(kept)) or _side_inside(kept):
            return {role: rank + _UNWRAPPED * (start + cut) for role, rank in roles.items()}
    return {}


def _side_inside(words: list[str]) -> dict[str, int]:
    """The role of "teams.home.goals", "homeTeam.score" or "score.home.regular"."""
    sides = [word for word in words if word in _headers()[1]]
    rest = [word for word in words if word not in (*sides, "team", "teams")]
    return _roles(sides[0] + "".join(rest)) if len(sides) == 1 else {}


def _roles(word: str) -> dict[str, int]:
    """A header stands alone, or joins a side to a measure or an outcome to a source of prices, in either order."""
    alone, sides, measures = _headers()
    roles, sources = dict(alone.get(word, {})), known("odds", "sources")
    for cut in range(1, len(word)):
        for where, what in ((word[:cut], word[cut:]), (word[cut:], word[:cut])):
            if where in sides and what in measures:
                for measure, rank in measures[what].items():
                    roles.setdefault(sides[where] if measure == "team" else f"{sides[where]}_{measure}", rank)
            if what in sources:
                roles |= {f"odds_{outcome}": sources[what] for outcome in OUTCOMES if where in known("odds", outcome)}
    return roles


@cache
def _headers() -> tuple[dict[str, dict[str, int]], dict[str, str], dict[str, dict[str, int]]]:
    """The roles of the headers that stand alone, the side of each word for one, and the measures of each for those."""
    alone: dict[str, dict[str, int]] = defaultdict(dict)
    for section in ("columns", "measures"):
        for role in _vocabulary()[section]:
            for word, rank in known(section, role).items():
                alone[word][role] = rank
    for outcome in OUTCOMES:
        for word in known("odds", outcome):
            alone[word][f"odds_{outcome}"] = _LAST
    sides: dict[str, str] = {}
    for side in SIDES:
        for word in known("sides", side):
            sides |= dict.fromkeys((word, f"{word}team", f"team{word}"), side)
            alone[word] |= {f"{side}_number": 0} | ({side: _LAST} if len(word) > 1 or not word.isascii() else {})
    measures = {word: {name: rank for name, rank in alone[word].items() if name in lists("measures")} for word in alone}
    return alone, sides, measures
