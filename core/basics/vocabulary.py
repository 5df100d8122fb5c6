"""The words that the reader knows, from data/vocabulary.toml."""

import re
import tomllib
import unicodedata
from functools import cache
from operator import add
from typing import Any

from . import DATA
from .text import fold

SIDES = ("home", "away")
_LONGEST = 100  # characters of a cell that are searched for words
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
    pairs = list(map(add, words, words[1:], strict=False))
    if not listed.isdisjoint([*words, *pairs, *map(add, pairs, words[2:], strict=False)]):
        return True
    unspaced = "".join(words)
    return not unspaced.isascii() and any(word in unspaced for word in listed if word >= _EAST_ASIAN)


def spaced(text: str) -> str:
    """ "homeTeam2" as "home Team 2"."""
    return _JOINT.sub(" ", text[:_LONGEST])
