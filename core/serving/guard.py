"""Whether a visitor is the user of this computer, who alone may save leagues on it and open them."""

import os
import re
from collections.abc import Mapping, Sequence

SHIPPED_ADDRESS = "127.0.0.1"
SHIPPED_HOSTS = ("localhost", "127.0.0.1", "*.streamlit.app")

_LOOPBACK = r"(localhost|127\.0\.0\.1|\[::1\])(:\d+)?"
_FORWARDING = re.compile(r"forward|^via$|(real|client|connecting)-ip$|^x-original|^x-envoy|^cf-|^tailscale-")


def may_save(address: str | None, allowed_hosts: Sequence[str], headers: Mapping[str, str]) -> bool:
    """Given the server's settings and the request's headers. Every doubt means no.

    A proxy on this computer connects from a loopback address, and may rewrite Host to one. The browser's Origin
    then still names the address that the visitor typed.
    """
    if os.environ.get("TOUCHLINE_SAVE", "on").strip().lower() not in ("on", "1", "true", "yes"):
        return False
    if address != SHIPPED_ADDRESS or tuple(allowed_hosts) != SHIPPED_HOSTS:
        return False
    sent = {name.lower(): value.lower() for name, value in headers.items()}
    if any(_FORWARDING.search(name) for name in sent):
        return False
    host = sent.get("host", "")
    return bool(re.fullmatch(_LOOPBACK, host)) and sent.get("origin") in (f"http://{host}", f"https://{host}")
