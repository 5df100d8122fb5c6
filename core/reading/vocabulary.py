"""The words that the reader knows, from data/vocabulary.toml."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from itertools import product
from typing import Any

from ..names import fold
from ..samples import DATA

SIDES = ("home", "away")
OUTCOMES = ("home", "draw", "away")
_LONGEST = 100  # characters of a cell that are searched for words
_PHRASE = 3  # the most words in a phrase of the vocabulary


def words_of(text: str) -> list[str]:
    """The words of a text, without case, accents or punctuation."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text[:_LONGEST]).lower())
    return [word if word.isascii() else fold(word) for word in words]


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
def months() -> dict[str, int]:
    return {word: n for n, words in enumerate(_vocabulary()["calendar"]["months"], 1) for word in _listed(words)}


def says(text: str, *names: str) -> bool:
    """Whether the whole of a cell is a word from one of the named lists."""
    word = key(text)
    return any(word in known("cells", name) for name in names)


def is_blank(text: str) -> bool:
    return not key(text) or says(text, "blank")


def mentions(text: str, section: str, name: str) -> bool:
    """Whether a word or phrase of the list is in the text. Japanese and Korean need no spaces around it."""
    words, listed = words_of(text), known(section, name)
    phrases = ("".join(words[start : start + size]) for start in range(len(words)) for size in range(1, _PHRASE + 1))
    if any(phrase in listed for phrase in phrases):
        return True
    return not text.isascii() and any(word in "".join(words) for word in listed if not word.isascii())


@lru_cache(maxsize=4096)
def meanings(header: str) -> dict[str, int]:
    """The roles that a header may name, each with a rank: the lower, the surer."""
    words = words_of(re.sub(r"\.\d$|\s\(\d+\)$", "", header))  # "xG.1" and "xG (2)" are a second "xG"
    fillers = known("sides", "fillers")
    short = words[:1] + [word for word in words[1:-1] if word not in fillers] + words[1:][-1:]
    return _headers().get("".join(words)) or _headers().get("".join(short), {})


@cache
def _headers() -> dict[str, dict[str, int]]:
    headers: dict[str, dict[str, int]] = {}

    def add(role: str, rank: int, *spellings: str) -> None:
        for spelling in spellings:
            headers.setdefault(spelling, {}).setdefault(role, rank)

    for section in ("columns", "measures"):
        for role in _vocabulary()[section]:
            for word, rank in known(section, role).items():
                add(role, rank, word)
    for side, measure in product(SIDES, _vocabulary()["measures"]):
        role = side if measure == "team" else f"{side}_{measure}"
        for where, (what, rank) in product(known("sides", side), known("measures", measure).items()):
            add(
                role, rank, where + what, what + where, f"{where}team{what}", f"{what}{where}team", f"team{where}{what}"
            )
    for side in SIDES:
        add(side, len(headers), *(word for word in known("sides", side) if len(word) > 1 or not word.isascii()))
        add(f"{side}_number", 0, *known("sides", side))
    for outcome in OUTCOMES:
        for word, (source, rank) in product(known("odds", outcome), known("odds", "sources").items()):
            add(f"odds_{outcome}", rank, source + word, word + source)
        add(f"odds_{outcome}", len(known("odds", "sources")), *known("odds", outcome))
    return headers
