"""What a column's header may mean."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from itertools import product, takewhile

from ...basics.vocabulary import SIDES, key, known, lists, spaced, words_of
from ...scores import OUTCOMES

_LAST = 1000  # the rank of a bare "Home", which may head teams, goals or odds
_UNWRAPPED = 100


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
        for role in lists(section):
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
