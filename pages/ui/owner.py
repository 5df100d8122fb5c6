"""Telling the owner of the saved leagues from visitors, as Jupyter does: by a secret that their browser remembers."""

import secrets
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import streamlit as st
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from core.serving.guard import cookie_name, is_direct, is_secret, owners_secret, saves

IN_ADDRESS = "token"
FOR_THE_OWNER = (
    "Saved leagues open only for their owner. If that is you, open the address that Touchline printed in its terminal "
    "when it started."
)
_REMEMBERED_FOR = 400 * 24 * 3600  # seconds: the longest that browsers allow

_tickets: set[str] = set()  # each stands for the secret, once


def server_saves() -> bool:
    return saves(st.get_option("server.address"), st.get_option("server.allowedHosts"))


def is_owner() -> bool:
    return server_saves() and is_direct(st.context.headers) and is_secret(st.context.cookies.get(cookie_name(), ""))


@asynccontextmanager
async def announce(_app: object) -> AsyncIterator[None]:
    """As the server starts, print its address and open it. Where leagues are saved, both hold the secret."""
    host = st.get_option("server.address") or "localhost"
    path = st.get_option("server.baseUrlPath").strip("/")
    printed = opened = f"http://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}/{path}"
    with suppress(OSError):  # where the disk takes no secret, nobody is the owner
        if server_saves():
            printed += f"?{IN_ADDRESS}={owners_secret()}"
            # Other users of this computer can read a browser's command line, so that gets one that works only once.
            _tickets.add(ticket := secrets.token_urlsafe(24))
            opened += f"?{IN_ADDRESS}={ticket}"
    print(f"\n  Touchline is at {printed}\n", flush=True)
    if not st.get_option("server.headless"):
        threading.Thread(target=webbrowser.open, args=[opened], daemon=True).start()
    yield


class RememberOwner:
    """Moves the secret from an address into a cookie before any page runs, so that no link can hold it."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or IN_ADDRESS not in (request := Request(scope)).query_params:
            await self.app(scope, receive, send)
            return
        given, rest = request.query_params[IN_ADDRESS], request.url.remove_query_params(IN_ADDRESS)
        response = RedirectResponse(f"/{rest.path.lstrip('/')}?{rest.query}".removesuffix("?"), 303)
        if server_saves() and (given in _tickets or is_secret(given)):
            _tickets.discard(given)
            response.set_cookie(cookie_name(), owners_secret(), _REMEMBERED_FOR, httponly=True, samesite="strict")
        await response(scope, receive, send)
