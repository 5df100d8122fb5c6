"""Running a league: typing its scores, and finding them again; and a server for other people, which keeps nothing."""

import json

import pytest
from playwright.sync_api import expect

from core.league.file import to_bytes

from ..league.common import TEAMS, drawn_up, with_rules
from ..open_leagues.openfootball import openfootball, published
from ..reading.files import season, unplayed
from .driver import choose, open_page, press, serving, settle, sign_in, upload, visit
from .keeping import PATIENCE, has_points, paste, shows, type_scores
from .proxy import proxy


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A server that saves, with the open league's files that it is to find."""
    folder, files = tmp_path_factory.mktemp("home"), {}
    with openfootball(files) as (site, _):
        places = {"TOUCHLINE_DATA": str(folder), "TOUCHLINE_CACHE": str(folder / "cache")}
        with serving(TOUCHLINE_OPENFOOTBALL=site, **places) as (address, _):
            yield address, folder / "leagues", files


@pytest.fixture
def address(home, page):
    sign_in(page, home[0])
    return home[0]


@pytest.fixture
def saved(home):
    """The saved leagues as they are at each call, starting with none."""
    for path in home[1].glob("[!.]*"):
        path.unlink()
    return lambda: {path: path.read_bytes() for path in home[1].glob("*.json")}


def open_sunday_league(page, address):
    visit(page, f"{address}/results")
    upload(page, {"sunday.touchline.json": to_bytes(drawn_up().league)})
    has_points(page, Rovers=0)


def test_a_league_is_kept_across_edits_a_reload_and_a_restart(page, data_folder):
    with serving(TOUCHLINE_DATA=str(data_folder)) as (address, _):
        sign_in(page, address)
        visit(page, f"{address}/my_league")
        page.get_by_label("Name of the league").fill("Sunday League")
        page.get_by_label("Teams, one on each line").fill("\n".join(TEAMS))
        page.keyboard.press("Tab")
        press(page, "Draw up the fixtures")
        type_scores(page, "Wanderers v Athletic", 2, 1, 10, 0)
        has_points(page, Wanderers=3, Rovers=3)
        type_scores(page, "Wanderers v Athletic", 1)
        has_points(page, Wanderers=1, Athletic=1)
        press(page, "Later")
        page.get_by_label("Town v Athletic: status").select_option(label="Walkover for Town")
        page.get_by_label("Rovers v Wanderers: status").select_option(label="Both lose")
        has_points(page, Town=3, Rovers=3)
        page.get_by_label("Town v Athletic: status").select_option(label="Postponed")
        has_points(page, Town=0)
        press(page, "Undo")
        has_points(page, Town=3)

        open_page(page, "Manage leagues")
        page.get_by_text("Rename a team").click()
        choose(page, "Team", "Town")
        page.get_by_label("New name").fill("City")
        page.keyboard.press("Enter")
        settle(page)
        press(page, "Rename")
        shows(page, "Town is now City")
        open_page(page, "Results")
        visit(page, page.url)
        has_points(page, City=3, Rovers=3, Wanderers=1, Athletic=1)

    with serving(TOUCHLINE_DATA=str(data_folder)) as (address, _):
        visit(page, address)
        shows(page, "4 results read")
        open_page(page, "Results")
        has_points(page, City=3, Rovers=3, Wanderers=1, Athletic=1)
        open_page(page, "Manage leagues")
        page.get_by_text("Start the next season").click()
        press(page, "Draw up the fixtures")
        has_points(page, City=0)
        press(page, "Later")
        open_page(page, "Manage leagues")
        press(page, "Delete this league")
        assert len(list(data_folder.rglob("*.json"))) == 2
        press(page, "Delete it")
        shows(page, "Run your league here")
        (left,) = data_folder.rglob("*.json")
        assert json.loads(left.read_bytes())["name"] == "Sunday League"


def test_results_added_to_a_download_outlive_a_refresh(page, address, home, saved):
    files = home[2]
    files["/2019-20/de.1.json"] = published(2019, 12)
    source = json.loads(published(2019, 15))
    week = source["matches"][12:15]
    visit(page, f"{address}/results?league=Germany: Bundesliga&download=2019/20")
    shows(page, "12 results read")
    assert not saved()
    lines = ["{} {}-{} {}".format(one["team1"], *map(int, one["score"]["ft"]), one["team2"]) for one in week]
    paste(page, "\n".join(lines), "Add to this league")
    shows(page, "15 results read")
    (content,) = saved().values()
    assert json.loads(content)["source"] == {"kind": "open league", "code": "de.1", "season": "2019/20"}
    press(page, "Refresh")
    visit(page, page.url)
    shows(page, "15 results read")

    week[0]["score"]["ft"] = [9, 9]
    files["/2019-20/de.1.json"] = json.dumps(source).encode()
    press(page, "Refresh")
    shows(page, "openfootball now disagrees with 1 result")
    shows(page, "15 results read")
    press(page, "Take its 9–9")
    assert len(json.loads(*saved().values())["matches"]) == 2
    expect(page.get_by_text("now disagrees")).to_have_count(0)


def test_an_upload_is_saved_only_once_it_is_touched_and_another_league_inherits_nothing(page, address, saved):
    frame = unplayed(season(), 12)
    visit(page, f"{address}/my_league")
    upload(page, {"league.csv": frame})
    assert not saved()
    visit(page, page.url)
    shows(page, "Your upload was not saved")
    upload(page, {"league.csv": frame})
    page.get_by_label("Name", exact=True).fill("Ours")
    page.keyboard.press("Enter")
    shows(page, "Saved on this computer")
    before = saved()
    upload(page, {"league.csv": frame})
    press(page, "Start a new league")
    shows(page, "Not saved yet")
    upload(
        page, {"copy.json": next(iter(before.values())), "newer.json": b'{"format": "touchline-league", "version": 3}'}
    )
    shows(page, "saved by a newer Touchline")
    assert len(saved()) == 2 and before.items() < saved().items()


def test_pasted_names_are_asked_about_and_a_new_file_keeps_the_rules(page, address, saved):
    visit(page, f"{address}/results")
    upload(page, {"sunday.json": to_bytes(with_rules(drawn_up(), win=2).league)})
    paste(page, "Rovrs 2-0 Town\nWanderers 1-1 Athletic", "Add to this league")
    shows(page, "no team under this name")
    press(page, "Add the results")
    has_points(page, Rovers=2, Athletic=1)
    renamed = drawn_up().league.files[0].content.replace(b"Rovers", b"Rovers Athletic Club")
    upload(page, {"fixtures.csv": renamed})
    press(page, "Replace its results")
    shows(page, "Has a team changed its name?")
    choose(page, "It is now", "Rovers Athletic Club")
    press(page, "It is this team")
    has_points(page, Club=2, Wanderers=1)


@pytest.mark.parametrize("as_a_forwarder", [False, True])
def test_behind_a_proxy_nothing_is_written_and_nobody_sees_another_league(page, browser, home, saved, as_a_forwarder):
    address, folder, _ = home
    sign_in(page, address)
    open_sunday_league(page, address)
    owners_link = page.url
    before = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()}

    def sees_no_league(visitor):
        visitor.get_by_test_id("stSidebar").get_by_role("combobox", name="League").click()
        assert visitor.get_by_role("option").first.inner_text() == "Sample: Premier League"
        assert "Sunday" not in visitor.content() and "Secret" not in visitor.content()
        visitor.keyboard.press("Escape")

    with proxy(address, as_a_forwarder) as public, browser.new_context() as one, browser.new_context() as two:
        first, second = one.new_page(), two.new_page()
        visit(first, f"{public}/results")
        sees_no_league(first)
        paste(first, "Secret 2-1 Hidden\nHidden v Secret", "Use this text")
        type_scores(first, "Hidden v Secret", 0, 1)
        has_points(first, Secret=6)
        shows(first, "Download the league to keep it")
        with first.expect_download() as download:
            press(first, "Download the league")
        for link in (public, first.url, owners_link.replace(address, public)):
            visit(second, link)
            sees_no_league(second)
        visit(first, first.url)
        shows(first, "this server saves nothing")
        upload(first, {download.value.suggested_filename: download.value.path().read_bytes()})
        has_points(first, Secret=6)
    assert {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.iterdir()} == before


def test_scores_typed_quickly_on_a_public_league_all_count(page, address, saved):
    """The first makes it the visitor's own, while the next keys are already cutting that run short."""
    visit(page, f"{address}/results?season=2018/19")
    page.locator("input.goals").first.click()
    page.keyboard.type("\n".join(["11", "12", "13", "14", "15", "16"]), delay=40)
    expect(page.locator("small", has_text="The source has")).to_have_count(3, timeout=PATIENCE)
    settle(page)
    (content,) = saved().values()
    assert [match["goals"] for match in json.loads(content)["matches"]] == [[11, 12], [13, 14], [15, 16]]
    assert "changed since" not in page.content()
