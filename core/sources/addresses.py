"""Web addresses, and which of them may be fetched. An address may be a secret, so a message names only its host."""

import hashlib
import ipaddress
import os
import re
import socket
from enum import Enum, auto

lazy from urllib3.util import Url, parse_url

from ..basics import TouchlineError

SHEETS, GITHUB = "docs.google.com", "raw.githubusercontent.com"
MAX_ADDRESS = 4_000  # characters
LEFT_OUT = "left-out:"  # and a fingerprint, in a league file that is to be made public

_ADDRESS = re.compile(r"(?:https?://|docs\.google\.com/)\S+", re.IGNORECASE)
_SHEET = re.compile(r"/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<id>[\w-]+)(?:/.*)?", re.ASCII)
_GITHUB_PAGE = re.compile(r"(/[^/]+/[^/]+)/(?:blob|raw)(/.+)")


class Reach(Enum):
    """Where a request may go, which depends on who gave its address."""

    ANYWHERE = auto()  # it is built in, or the user has typed it in a command
    PUBLIC = auto()  # it is in a league file, which anyone may have written
    SHEETS_AND_GITHUB = auto()  # a visitor gave it to a server for other people


def is_address(text: str) -> bool:
    return bool(_ADDRESS.match(text))


def without_addresses(text: str) -> str:
    return _ADDRESS.sub("(an address)", text)


def host_of(address: str) -> str:
    return _parsed(address).host or ""


def direct(address: str) -> str:
    """The address of the file itself, given a Google Sheet's sharing link or a file's page on GitHub."""
    url = _parsed(address)
    if url.host == SHEETS and (sheet := _SHEET.fullmatch(url.path or "")):
        as_csv = f"e/{sheet['id']}/pub?output=csv" if sheet["published"] else f"{sheet['id']}/export?format=csv"
        tab = re.search(r"\bgid=\d+", f"{url.fragment} {url.query}")
        return f"https://{SHEETS}/spreadsheets/d/{as_csv}" + (f"&{tab[0]}" if tab else "")
    if url.host == "github.com" and (page := _GITHUB_PAGE.fullmatch(url.path or "")):
        return f"https://{GITHUB}{page[1]}{page[2]}"
    return url._replace(fragment=None).url


def fingerprint(address: str) -> str:
    """What tells one address from another, and does not give it away."""
    return hashlib.sha256(direct(address).encode()).hexdigest()[:32]


def stand_in() -> str:
    """The tests' server, if there is one. It is sent every request, with the real host at the start of the path."""
    return os.environ.get("TOUCHLINE_STAND_IN", "").rstrip("/")


def objection(address: str, reach: Reach, came_from: str = "") -> str:
    """Why an address may not be fetched, or "". `came_from` is the host that has redirected to it."""
    url = _parsed(address)
    host = url.host or ""
    if reach is Reach.ANYWHERE:
        return ""
    is_plain = url.scheme == "https" and not url.auth
    is_googles_own = _is_googles(came_from) and host.endswith(".googleusercontent.com")
    is_known = is_googles_own or host == GITHUB or (host == SHEETS and _SHEET.fullmatch(url.path or ""))
    if is_plain and is_known and url.port in (None, 443):
        return ""
    if reach is Reach.SHEETS_AND_GITHUB:
        return "this server fetches only Google Sheets and GitHub's raw files"
    return "" if is_plain and _is_public(host) else f"a league fetches only public https addresses, unlike {host}"


def _is_googles(host: str) -> bool:
    return host == SHEETS or host.endswith(".googleusercontent.com")


def _is_public(host: str) -> bool:
    """A name that turns private after this check gains nothing, since no private server has its certificate."""
    if stand_in() and host.endswith(".test"):  # which no name server knows
        return True
    found = socket.getaddrinfo(host.strip("[]"), None, flags=socket.AI_NUMERICHOST if stand_in() else 0)
    return all(ipaddress.ip_address(place[0]).is_global for *_, place in found)


def _parsed(address: str) -> Url:
    """As the library that sends the request reads it, so that the two cannot disagree about its host."""
    text = address.strip()
    try:
        url = parse_url(f"https://{text}" if text.lower().startswith(SHEETS) else text)
    except ValueError:
        url = Url()
    if url.scheme not in ("http", "https") or not url.host or len(text) > MAX_ADDRESS:
        raise TouchlineError("That is not a web address. Copy the whole link, from https:// on.")
    return url
