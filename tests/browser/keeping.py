"""What the tests of keeping a league do in the page."""

import time
from contextlib import ExitStack
from urllib.parse import urlsplit

from playwright.sync_api import expect

from core.serving.store import Store

from .driver import press, serving, settle

PATIENCE = 60_000


def shows(page, text):
    """Anywhere on the page, a toast included."""
    expect(page.locator("body")).to_contain_text(text, timeout=PATIENCE)


def has_points(page, **expected):
    for team, points in expected.items():
        row = page.locator(".league tr").filter(has=page.locator("td.team", has_text=team))
        expect(row.locator("td").last).to_have_text(str(points), timeout=PATIENCE)
    settle(page)


def type_scores(page, match, *goals):
    """From this match's first box on, as fast as the keys go."""
    page.get_by_label(f"{match}: goals of").first.click()
    page.keyboard.type("\n".join(map(str, goals)))
    settle(page)


def paste(page, text, button):
    press(page, "Paste results")
    page.get_by_role("textbox", name="Copy a table").filter(visible=True).fill(text)
    press(page, button)


DROPPABLE = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(...given) { super(...given); window.sockets.push(this); }
};
"""


def drop_connection(page):
    page.evaluate("window.sockets.forEach(socket => socket.close())")


def reconnected(page):
    """Wait until a page that was opened with `DROPPABLE` has a new connection."""
    page.wait_for_function("window.sockets.length > 1 && window.sockets.at(-1).readyState === 1")
    page.evaluate("window.sockets = window.sockets.slice(-1)")
    page.wait_for_timeout(500)
    settle(page)


def eventually(holds):
    deadline = time.monotonic() + PATIENCE / 1000
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.1)


class Server:
    """One that can be restarted at its address. A visit ends as soon as its connection does."""

    def __init__(self, folder, **environment):
        self.environment = {"TOUCHLINE_DATA": str(folder)} | environment
        self.folder, self.store, self.running, self.address = folder, Store(folder / "leagues"), ExitStack(), ""

    def restart(self):
        self.running.close()
        port, options = urlsplit(self.address).port or 0, ["--server.disconnectedSessionTTL", "0"]
        self.address, _ = self.running.enter_context(serving(port=port, options=options, **self.environment))
