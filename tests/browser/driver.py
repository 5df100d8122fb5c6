"""A real server and a real Chromium, for the browser tests and benchmarks."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pandas as pd
from playwright.sync_api import sync_playwright

from app import MENUS

ROOT = Path(__file__).parents[2]
CHROMIUM = os.environ.get("TOUCHLINE_CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
PRINTED = {}  # the addresses that each server has printed
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def serving(command=(sys.executable, "-m", "core"), cwd=ROOT, port=0, options=(), **environment):
    """Start a dashboard on a free port, and yield its address and process.

    It saves no league, unless it is given a folder of the caller's own as `TOUCHLINE_DATA`.
    """
    environment = {"TOUCHLINE_SAVE": "on" if "TOUCHLINE_DATA" in environment else "off"} | environment
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    command = [*command, "--server.port", str(port), "--server.headless", "true", *options]
    address = f"http://127.0.0.1:{port}"
    with tempfile.NamedTemporaryFile() as printed:
        process = subprocess.Popen(command, cwd=cwd, env=os.environ | environment, stdout=printed)
        try:
            deadline = time.monotonic() + 90
            while not _answers(f"{address}/_stcore/health"):
                assert process.poll() is None and time.monotonic() < deadline, "the server did not start"
                time.sleep(0.01)
            PRINTED[address] = re.findall(r"http\S+", Path(printed.name).read_text())
            yield address, process
        finally:
            process.kill()
            process.wait()


def _answers(address):
    with suppress(OSError), build_opener(ProxyHandler({})).open(address, timeout=60):
        return True
    return False


def sign_in(page, address):
    """Have this browser known as the owner's, by the address that the server printed."""
    page.context.request.get(PRINTED[address][0])


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)
        yield browser
        browser.close()


def settle(page):
    """Wait until the script has run and everything is drawn, and fail on a traceback."""
    page.wait_for_timeout(250)
    page.wait_for_function(
        """() => document.querySelector('[data-testid=stApp][data-test-script-state=notRunning]')
            && document.querySelector('[data-testid=stMain] [data-testid=stElementContainer]')
            && !document.querySelector('[data-testid=stSkeleton], [data-stale=true]')""",
        timeout=120_000,
    )
    assert not page.get_by_test_id("stException").count()


def visit(page, address):
    page.goto(address)
    settle(page)


def choose(page, label, option):
    """Pick an option of a selectbox, once any expander has opened: a list that is moved closes again."""
    page.wait_for_timeout(50)
    page.wait_for_function("[...document.querySelectorAll('details')].every(one => !one.getAnimations().length)")
    box = page.get_by_test_id("stSelectbox").filter(has=page.get_by_text(label, exact=True)).get_by_role("combobox")
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def section(page, name):
    page.get_by_role("radio", name=name, exact=True).click()
    settle(page)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()
    settle(page)


def open_page(page, title):
    """Follow a link in one of the menus at the top."""
    menu = next(name for name, pages in MENUS.items() if title in pages.values())
    page.get_by_test_id("stTopNavSection").filter(has_text=menu, visible=True).click()
    page.get_by_role("menuitem", name=title, exact=True).click()
    page.get_by_role("heading", name=title, exact=True).wait_for()
    settle(page)


def upload(page, files, wait=True):
    """Upload frames or bytes, by file name, through the sidebar."""
    payload = [
        {
            "name": name,
            "mimeType": "text/csv",
            "buffer": data if isinstance(data, bytes) else data.to_csv(index=False).encode(),
        }
        for name, data in files.items()
    ]
    page.get_by_test_id("stSidebar").locator("input[type=file]").first.set_input_files(payload)
    if wait:
        page.get_by_text("Example", exact=True).wait_for(state="detached", timeout=120_000)
        settle(page)


def downloaded(page, label="Download CSV"):
    """The table behind the first download button with this label."""
    with page.expect_download() as download:
        page.get_by_role("button", name=label).first.click()
    return pd.read_csv(download.value.path())
