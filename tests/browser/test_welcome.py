"""A first visit, on a phone, where the sidebar is closed."""

import pytest
from playwright.sync_api import expect

from ..leagues import simulated
from .driver import settle, visit


@pytest.fixture
def phone(page, server):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, server)
    expect(page.get_by_text("This is an example")).to_be_in_viewport()
    return page


def test_uploading_results(phone):
    with phone.expect_file_chooser() as chooser:
        phone.get_by_role("button", name="Upload results").last.click()
    results = simulated(6).head(12).to_csv(index=False).encode()
    chooser.value.set_files({"name": "Sunday.csv", "mimeType": "text/csv", "buffer": results})
    expect(phone.get_by_role("heading", level=2)).to_contain_text("Sunday", timeout=60_000)
    settle(phone)
    assert not phone.get_by_text("This is an example").count()


def test_starting_a_league(phone):
    phone.get_by_role("button", name="Start a league").click()
    expect(phone.get_by_role("button", name="Draw up the fixtures")).to_be_visible(timeout=60_000)
