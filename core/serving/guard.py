"""Whether a visitor is the owner, who alone may save leagues on this computer and open them."""

import os
import re
import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress

from ..basics.disk import write_whole
from .store import Store, data_folder, public_key

SHIPPED_ADDRESS = "127.0.0.1"
SHIPPED_HOSTS = ("localhost", "127.0.0.1", "*.streamlit.app")

_LOOPBACK = r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?"
_FORWARDING = re.compile(r"forward|^via$|(real|client|connecting)-ip$|^x-original|^x-envoy|^cf-|^tailscale-")


def saves(address: str | None, allowed_hosts: Sequence[str]) -> bool:
    """Whether a server with these settings saves leagues for anyone."""
    is_on = os.environ.get("TOUCHLINE_SAVE", "on").strip().lower() in ("on", "1", "true", "yes")
    return is_on and address == SHIPPED_ADDRESS and tuple(allowed_hosts) == SHIPPED_HOSTS


def owners_secret() -> str:
    """What only the owner can read. It is made once, so that their browser is still known after a restart."""
    store = Store.usual()
    path = store.folder / ".secret"
    if not path.exists():
        with store.locked():
            if not path.exists():
                write_whole(path, secrets.token_urlsafe(24).encode())
    return path.read_text("ascii")


def cookie_name() -> str:
    """A browser sends a cookie to every port, so each data folder has a name of its own."""
    return f"touchline-{public_key(str(data_folder().resolve()))}"


def is_secret(text: str) -> bool:
    with suppress(OSError):
        return bool(text) and secrets.compare_digest(text.encode(), owners_secret().encode())
    return False


def is_direct(headers: Mapping[str, str]) -> bool:
    """Whether a request seems to come from a browser on this computer. Every doubt means no.

    A proxy on this computer connects from a loopback address, and may rewrite Host to one. The browser's Origin
    then still names the address that the visitor typed.
    """
    sent = {name.lower(): value.lower() for name, value in headers.items()}
    if any(_FORWARDING.search(name) for name in sent):
        return False
    host = sent.get("host", "")
    return bool(re.fullmatch(_LOOPBACK, host)) and sent.get("origin") in (f"http://{host}", f"https://{host}")
