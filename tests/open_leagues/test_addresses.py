"""Addresses in place of files. Every request goes to the stand-in, whatever host it names."""

import io
import socket
from dataclasses import replace
from datetime import timedelta
from email.utils import formatdate

import pandas as pd
import pytest
import time_machine

from core import League, TouchlineError, load_league, save_league
from core.league.file import to_bytes
from core.league.links import without_links
from core.reading import Answers, File
from core.sources import fetching
from core.sources.addresses import Reach, direct, objection
from core.sources.linked import fetched, linked

from ..reading.files import NAMES, csv, season, unplayed
from ..stand_in import EXPORT, EXPORTED, SHEET

RAW = "https://raw.githubusercontent.com/club/site/main/results.csv"
ERROR_TEXT = b"2027-01-04 12:00:01 Error 502 - Bad gateway"


def results(played, start="2024-08-17"):
    return csv(unplayed(season(start), played))


def path(address):
    return address.removeprefix("https:/")


def played_in(output):
    return pd.read_csv(io.StringIO(output)).home_goals.count()


def fetch(address, reach=Reach.ANYWHERE):
    return fetched(linked(address), reach, Answers())


def linked_league(address, played=6):
    return League("Ours", (File("ours.csv", results(played), address=direct(address)),))


@pytest.mark.parametrize(
    ("link", "file"),
    [
        (SHEET, f"https:/{EXPORT}"),
        ("docs.google.com/spreadsheets/u/0/d/A1/edit", "https://docs.google.com/spreadsheets/d/A1/export?format=csv"),
        (
            "https://docs.google.com/spreadsheets/d/e/2P/pubhtml?gid=3",
            "https://docs.google.com/spreadsheets/d/e/2P/pub?output=csv&gid=3",
        ),
        ("https://github.com/club/site/blob/main/results.csv", RAW),
    ],
)
def test_an_ordinary_link_leads_to_the_file(link, file):
    assert direct(link) == file == direct(file)


@pytest.mark.parametrize(
    "failure",
    [503, 401, ERROR_TEXT, b"<html>Sign in</html>", b"a,b\n1,2", results(3), csv(season(teams=[*"PQRSTU"]))],
    ids=range(7),
)
def test_a_command_follows_a_sheet_and_falls_back_on_its_last_good_copy(web, touchline, failure):
    for played in (9, 12):
        web.share_sheet(results(played))
        assert played_in(touchline("matches", SHEET, "--csv")[1]) == played
    web.files[EXPORTED] = failure
    code, out, err = touchline("matches", SHEET, "--csv")
    assert (code, played_in(out)) == (0, 12) and "Comté - Results.csv could not be updated" in err
    assert "SecretId" not in out + err


def test_a_sheet_may_be_cleared_for_the_next_season(web):
    web.share_sheet(results(30))
    fetch(SHEET)
    web.share_sheet(next_season := results(0, "2025-08-16"))
    assert fetch(SHEET) == (File("Comté - Results.csv", next_season, address=direct(SHEET)), "")


@pytest.mark.parametrize("reply", [401, (200, {"Content-Type": "text/html"}, b"Sign in"), ERROR_TEXT], ids=range(3))
def test_no_message_holds_the_link(web, touchline, capsys, reply):
    web.files[EXPORT] = reply
    code, _, err = touchline("table", SHEET)
    assert code == 2 and "docs.google.com" in err and "SecretId" not in err
    with pytest.raises(SystemExit):
        touchline("table", "results.csv", "--csv", SHEET)
    assert "SecretId" not in capsys.readouterr().err


def test_a_question_about_a_linked_file_is_answered_as_for_any_other(web, touchline):
    web.files[path(RAW)] = csv(season().rename(columns={"home": "Ours", "away": "Theirs"}))
    assert "--column" in touchline("table", RAW)[2]
    assert touchline("table", RAW, "--column", "home=Ours", "--column", "away=Theirs")[0] == 0


@pytest.mark.parametrize("as_date", [False, True])
def test_a_whole_host_is_left_alone_for_as_long_as_it_asks(web, as_date):
    other = RAW.replace("results", "other")
    with time_machine.travel(1_800_000_000.0, tick=False) as clock:
        wait = formatdate(1_800_000_600, usegmt=True) if as_date else "600"
        web.files |= {path(RAW): (429, {"Retry-After": wait}, b""), path(other): results(9)}
        web.share_sheet(results(9))
        for address in (RAW, other, other):
            with pytest.raises(TouchlineError, match="10 minutes"):
                fetch(address)
            fetching._waits.clear()  # as when another command starts
        assert len(web.asked) == 1 and fetch(SHEET)
        clock.shift(timedelta(seconds=601))
        assert fetch(other)[0].content == results(9)


def test_no_request_takes_credentials_from_netrc(web, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("default login me password private")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    web.share_sheet(results(9))
    fetch(SHEET)
    assert len(web.headers) == 2 and not any("Authorization" in sent for sent in web.headers)


def test_a_visitors_address_is_a_sheet_or_a_raw_file_and_stays_off_the_disk(web, tmp_path):
    web.share_sheet(results(9))
    web.files[path(RAW)] = results(9)
    assert fetch(SHEET, Reach.SHEETS_AND_GITHUB)[0].content == fetch(RAW, Reach.SHEETS_AND_GITHUB)[0].content
    web.asked.clear()
    refused = [
        web.address,
        RAW.replace("https", "http"),
        RAW.replace(".com", ".com.club.test"),
        RAW.replace(".com", ".com@club.test"),
        RAW.replace(".com", ".com:8443"),
        "https://docs.google.com/document/d/A1",
        f"https:/{EXPORTED}",
    ]
    for address in refused:
        with pytest.raises(TouchlineError, match="only Google Sheets"):
            fetch(address, Reach.SHEETS_AND_GITHUB)
    assert not web.asked and not (tmp_path / "cache").exists()


@pytest.mark.parametrize("reach", [Reach.PUBLIC, Reach.SHEETS_AND_GITHUB])
def test_a_redirect_is_held_to_the_same_rules(web, reach):
    web.files[EXPORT] = 302, {"Location": web.address.replace("http", "https")}, b""
    with pytest.raises(TouchlineError, match="fetches only"):
        fetch(SHEET, reach)
    assert web.asked == [EXPORT]


def test_a_reply_is_under_the_upload_limit(web, monkeypatch):
    monkeypatch.setattr("core.sources.linked.MAX_BYTES", 500)
    web.share_sheet(results(9))
    with pytest.raises(TouchlineError, match="limit"):
        fetch(SHEET, Reach.SHEETS_AND_GITHUB)


def test_a_name_that_leads_to_this_computer_is_not_public(web, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(0, 0, 0, "", ("127.0.0.1", 0))])
    assert objection("https://club.example/results.csv", Reach.PUBLIC)


def test_a_league_file_fetches_only_public_https_and_a_command_names_the_host(web, touchline, tmp_path):
    saved = tmp_path / "ours.touchline.json"
    web.files["/club.test/private-name.csv"] = results(12)
    expected = {"http://club.test": 6, web.address.replace("http", "https"): 6, "https://club.test": 12}
    for host, played in expected.items():
        save_league(linked_league(f"{host}/private-name.csv"), saved)
        _, out, err = touchline("matches", saved, "--csv")
        assert played_in(out) == played and host.split("/")[2].split(":")[0] in err and "private-name" not in err
    assert web.asked == ["/club.test/private-name.csv"]


def test_a_league_file_without_its_link_takes_only_that_link(web, touchline, tmp_path):
    web.share_sheet(results(12))
    save_league(without_links(linked_league(SHEET)), saved := tmp_path / "ours.touchline.json")
    assert "SecretId" not in saved.read_text() and NAMES[0] not in saved.read_text()
    assert played_in(touchline("matches", saved, SHEET, "--csv")[1]) == 12
    assert touchline("matches", saved)[0] == touchline("matches", saved, SHEET.replace("=7", "=8"))[0] == 2


def test_a_league_file_keeps_the_address_and_the_last_copy(web):
    league = linked_league(SHEET)
    assert replace(load_league(to_bytes(league)), outdated=()) == league


def button(app, label):
    return next(one for one in app.button if one.label == label)


def results_read(app):
    return next(int(caption.value.split()[0]) for caption in app.sidebar.caption if "results read" in caption.value)


def link(app, address):
    next(box for box in app.sidebar.text_input if box.label == "Its sharing link").set_value(address)
    return button(app, "Fetch it").click().run()


def test_the_sidebar_takes_a_sheet_and_refreshes_it(web, open_page):
    web.share_sheet(results(9))
    app = link(open_page("your_data"), SHEET)
    assert results_read(app) == 9 and len(web.asked) == 2
    web.share_sheet(results(12))
    assert results_read(app.run()) == 9 and results_read(button(app, "Refresh").click().run()) == 12
    web.files[EXPORT] = 503
    assert results_read(button(app, "Refresh").click().run()) == 12 and "503" in app.sidebar.warning[0].value
    assert "SecretId" not in str(app.query_params) and any("holds its web address" in one.value for one in app.caption)


def test_the_sidebar_refuses_a_visitors_other_address(web, open_page):
    app = link(open_page("your_data"), "https://club.test/results.csv")
    assert "only Google Sheets" in app.error[0].value and not web.asked


def test_the_dashboard_asks_before_it_fetches_a_league_files_address(web, open_page):
    web.share_sheet(results(12))
    app = button(open_page("your_data", linked_league(SHEET)), "Not now").click().run()
    assert results_read(button(app, "Refresh").click().run()) == 6 and not web.asked
    assert results_read(button(app, "Fetch them").click().run()) == 12
