"""File names that are safe on any disk and in any link, whatever a team or a competition is called."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from hashlib import sha256

_LONGEST = 50  # characters
_RESERVED = re.compile(r"index|con|prn|aux|nul|(com|lpt)\d")  # by web servers, and by Windows


def slug(name: str, taken: Collection[str] = ()) -> str:
    """A name's plain letters and digits. Where that is taken or says nothing, a mark of the whole name follows."""
    bare = re.sub(r"[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name).casefold())
    plain = "-".join(re.findall(r"[a-z\d]+", bare, re.ASCII))[:_LONGEST].rstrip("-")
    found, marked = plain, name
    while not found or found in taken or _RESERVED.fullmatch(found):
        marked = sha256(marked.encode(errors="replace")).hexdigest()
        found = f"{plain}-{marked[:6]}".lstrip("-")
    return found


def slugs(names: Iterable[str]) -> dict[str, str]:
    """One for each name, whatever their order. Of two that are alike, the plainer has no mark."""
    found: dict[str, str] = {}
    for name in sorted(names, key=lambda name: (len(re.findall(r"[^A-Za-z\d ]", name)), name)):
        found[name] = slug(name, found.values())
    return found
