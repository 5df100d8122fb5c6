"""One request and its redirects. These are the only requests that Touchline makes."""

import os
import time
from collections import defaultdict, deque
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock
from urllib.parse import quote, urljoin
lazy from email.message import Message

lazy import requests
lazy import urllib3
lazy from platformdirs import user_cache_path

from ..basics import TouchlineError
from ..basics.disk import write_whole
from ..basics.text import counted
from .addresses import SHEETS, Reach, host_of, objection, stand_in

_MOST_REDIRECTS = 5
_KEYS_RATE = 10  # requests a minute, on football-data.org's free plan
_USUAL_WAIT, _LONGEST_WAIT = 60, 7 * 24 * 3600  # seconds
_NOT_SHARED = 'the Sheet is not shared. In Google Sheets, press Share and choose "Anyone with the link"'


@dataclass(frozen=True)
class Request:
    address: str = field(repr=False)
    who: str  # what a message calls the source
    largest: int  # bytes
    reach: Reach = Reach.ANYWHERE
    key: str = field(default="", repr=False)


@dataclass(frozen=True)
class Copy:
    content: bytes
    saved: float  # seconds since 1970
    name: str = ""  # of the file, where the source gives one


@dataclass(frozen=True)
class Miss:
    """Why a request brought no file."""

    cause: str
    absent: bool = False  # the site answered that there is none
    offline: bool = False  # the site did not answer, so other files would fail too


_lock = Lock()
_waits: dict[Path, float] = {}  # the time until which a host has asked to be left alone, by the file that notes it
_keyed: dict[Path, deque[float]] = defaultdict(lambda: deque(maxlen=_KEYS_RATE))  # when the key was last sent to it


def cache_folder() -> Path:
    return Path(os.environ.get("TOUCHLINE_CACHE") or user_cache_path("touchline"))


def fetch(request: Request, time_out: float) -> Copy | Miss:
    """An error's own text may hold the address or the key, so none is passed on."""
    try:
        return _follow(request, time.monotonic() + time_out)
    except OSError, urllib3.exceptions.TimeoutError:
        return Miss(f"{request.who} cannot be reached, or took too long to answer", offline=True)
    except urllib3.exceptions.HTTPError:
        return Miss("the download broke off")
    except TouchlineError, ValueError:
        return Miss(f"{request.who} cannot be asked in that way")


def _follow(request: Request, deadline: float) -> Copy | Miss:
    address, came_from = request.address, ""
    for _ in range(_MOST_REDIRECTS + 1):
        host = host_of(address)
        if came_from == SHEETS and host == "accounts.google.com":
            return Miss(_NOT_SHARED)
        if cause := objection(address, request.reach, came_from):
            return Miss(cause)
        if wait := _seconds_to_wait(host, bool(request.key)):
            return _asked_to_wait(request, wait)
        with closing(_send(address, request.key, deadline)) as response:
            if not response.is_redirect or request.key:
                return _reply(request, response, host, deadline)
            address, came_from = urljoin(address, response.headers["Location"]), host
    return Miss(f"{request.who} redirects too often")


def _send(address: str, key: str, deadline: float) -> requests.Response:
    """A bare adapter, unlike a session, follows no redirect, keeps no cookie and reads no .netrc."""
    if stand_in():
        address = f"{stand_in()}/{address.partition('://')[2]}"
    headers = {"User-Agent": "Touchline", "Accept-Encoding": "gzip"} | ({"X-Auth-Token": key} if key else {})
    prepared = requests.Request("GET", address, headers).prepare()
    settings = requests.Session().merge_environment_settings(address, {}, True, None, None)  # proxies and certificates
    return requests.adapters.HTTPAdapter().send(prepared, timeout=max(deadline - time.monotonic(), 0.01), **settings)


def _reply(request: Request, response: requests.Response, host: str, deadline: float) -> Copy | Miss:
    status, is_sheet = response.status_code, host_of(request.address) == SHEETS
    if status == 429 or (status >= 400 and "Retry-After" in response.headers):
        return _asked_to_wait(request, _note_wait(host, response))
    if is_sheet and (status in (401, 403) or (status == 200 and "html" in response.headers.get("Content-Type", ""))):
        return Miss(_NOT_SHARED)
    if request.key and status in (400, 401, 403):
        return Miss(f"{request.who} does not accept the key for it")
    if status == 404:
        return Miss(f"{request.who} does not have it", absent=True)
    if status != 200:
        return Miss(f"{request.who} answered with error {status}")
    content = bytearray()
    while part := response.raw.read1(2**16, decode_content=True):
        content += part
        if len(content) > request.largest:
            return Miss(f"what came back is over {request.largest // 10**6} MB, which is the limit")
        if time.monotonic() > deadline:
            raise TimeoutError
    return Copy(bytes(content), time.time(), _file_name(response))


def _file_name(response: requests.Response) -> str:
    """Google gives the name twice, and the last has all of its letters."""
    header = Message()
    header["Content-Disposition"] = "attachment;" + response.headers.get("Content-Disposition", "").rpartition(";")[2]
    return header.get_filename("")


def _asked_to_wait(request: Request, seconds: float) -> Miss:
    return Miss(f"{request.who} takes no more requests for {counted(int(-(-seconds // 60)), 'minute')}")


def _wait_file(host: str) -> Path:
    """On the disk, so that the next command waits too."""
    return cache_folder() / "waits" / quote(host, safe="")[:200]


def _seconds_to_wait(host: str, is_keyed: bool) -> float:
    """Until the host may be asked again. If that is now, a request with the key is counted against its rate."""
    place, now = _wait_file(host), time.time()
    until = _waits.get(place, 0)
    with suppress(OSError, ValueError):
        until = max(until, float(place.read_text()))
    with _lock:
        if is_keyed and len(_keyed[place]) == _KEYS_RATE:
            until = max(until, _keyed[place][0] + 60)
        if is_keyed and until <= now:
            _keyed[place].append(now)
    return max(until - now, 0)


def _note_wait(host: str, response: requests.Response) -> float:
    """football-data.org gives the seconds under a header of its own."""
    asked = response.headers.get("Retry-After") or response.headers.get("X-RequestCounter-Reset", "")
    seconds: float = _USUAL_WAIT
    with suppress(urllib3.exceptions.InvalidHeader):
        seconds = urllib3.Retry(retry_after_max=_LONGEST_WAIT).parse_retry_after(asked)
    place = _wait_file(host)
    _waits[place] = time.time() + seconds
    with suppress(OSError):
        place.parent.mkdir(parents=True, exist_ok=True)
        write_whole(place, str(_waits[place]).encode())
    return seconds
