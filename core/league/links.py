"""A league's linked files: fetching them again, and leaving their addresses out of a copy that is to be public."""

from collections.abc import Collection
from dataclasses import replace

from ..reading import File
from ..sources.addresses import LEFT_OUT, Reach, direct, fingerprint
from ..sources.linked import fetched
from .value import League


def with_links_fetched(league: League, reach: Reach, only: Collection[File] | None = None) -> League:
    """The league with its linked files as they are now. `outdated` gains a warning for each that could not be had."""
    for file in league.linked_files if only is None else only:
        newer, warning = fetched(file, reach, league.answers)
        league = league.replacing(file, newer)
        league = replace(league, outdated=(*league.outdated, warning)) if warning else league
    return league


def without_links(league: League) -> League:
    """The league with neither the address nor the content of any linked file. Only that address can fill it again."""

    def left_out(file: File) -> File:
        return replace(file, content=b"", address=_mark(file.address)) if file.address else file

    return league.with_files(left_out)


def with_link(league: League, address: str) -> League:
    """The league with this address back, if it is one that was left out."""
    mark = _mark(address)
    return league.with_files(lambda file: replace(file, address=direct(address)) if file.address == mark else file)


def _mark(address: str) -> str:
    return address if address.startswith(LEFT_OUT) else LEFT_OUT + fingerprint(address)
