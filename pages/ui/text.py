"""Anything that came from a user goes through `plain` before it is put in Markdown."""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_LINK_LIKE = re.compile(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)", re.IGNORECASE)


def plain(text: object) -> str:
    """Text that Markdown shows as typed. The invisible word joiner stops addresses and :codes: being recognised."""
    return _PUNCTUATION.sub(r"\\\g<0>", _LINK_LIKE.sub("\u2060", " ".join(str(text).split())))
