"""The site, from its sources to its files."""

import io
import json
import zipfile
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pandas as pd
import pytest

from core import Analysis, Answers, CutOff, League, TouchlineError, load_league, save_league
from core.reading import File
from core.report.provenance import credit
from core.report.site.folder import RECORD, write_site
from core.report.site.names import slugs
from core.report.text import percent
from core.sources.addresses import direct
from core.sources.menu import leagues

from ..open_leagues.openfootball import published
from ..reading.files import csv, season, unplayed
from ..stand_in import EXPORT, SHEET
from .common import AWKWARD, Page, contents, events, follow_every_link, running

YEAR = leagues()["en.1"].possible_years()[0]


@pytest.fixture
def build(touchline, tmp_path):
    """Build a site from frames and other arguments, and give its folder."""

    def run(*leagues, status=0):
        arguments = list(leagues)
        if isinstance(leagues[0], pd.DataFrame):
            (tmp_path / "ours.csv").write_bytes(csv(leagues[0]))
            arguments[0] = tmp_path / "ours.csv"
        code, _, err = touchline("site", *arguments, "--out", tmp_path / "site")
        assert code == status, err
        return tmp_path / "site"

    return run


def test_a_county_an_open_league_and_a_world_cup_follow_their_sources(web, build, shared, open_page, downloads):
    county = (shared / "inputs/structure/county.csv").read_bytes()
    world_cup = json.loads((shared / "data/formats/world-cup-2022.json").read_bytes())
    final = next(match for match in world_cup["matches"] if match["round"] == "Final")
    final_score = final.pop("score")

    def serve_and_build(played):
        web.share_sheet(county)
        web.publish("en.1", YEAR, published(YEAR, played))
        web.files["/raw.githubusercontent.com/openfootball/worldcup.json/master/2022/worldcup.json"] = json.dumps(
            world_cup
        ).encode()
        site = build(SHEET, "en.1", "worldcup", "--url", "https://club.test/site")
        return site, {folder.name: pd.read_csv(folder / "matches.csv") for folder in site.glob("*/")}

    site, before = serve_and_build(12)
    ids = {path: set(events(path)) for path in site.rglob("*.ics")}
    county, final["score"] = county.replace(b"Nettle End,0-2", b"Nettle End,7-2"), final_score
    site, after = serve_and_build(13)
    counts = {name: (before[name].Score.count(), after[name].Score.count()) for name in after}
    assert counts == {
        "premier-division": (36, 36),
        "division-one": (27, 27),
        "league-cup": (7, 7),
        "premier-league": (12, 13),
        "world-cup": (63, 64),
    }
    pages = follow_every_link(site)
    assert "7–2" in pages["division-one/teams/ivy-house.html"].texts and "7–2" not in set(before["division-one"].Score)
    assert "Argentina won" in pages["world-cup/index.html"].meta("og:description")
    assert ids == {path: set(events(path)) for path in ids} and len(ids) == len(pages) - 1 - len(after)
    assert len(ids[site / "premier-division/teams/ash-rovers.ics"]) == 14 + 2  # with its cup ties
    assert not any(b"SecretId" in content for content in contents(site).values() if content)

    league = League("County", (File("county.csv", county),), Answers(competition="Premier Division"))
    open_page("projection", league, competition="Premier Division")
    on_the_site = pd.read_csv(site / "premier-division/projected-table.csv")
    assert on_the_site.equals(pd.read_csv(io.StringIO(dict(downloads)["projected-table.csv"]))[on_the_site.columns])
    analysis = Analysis(league, CutOff("Premier Division"))
    chance = percent(analysis.projection().table().set_index("team").p_1["Elm Athletic"])
    for page in ("index.html", "embed.html", "teams/elm-athletic.html"):
        assert chance in pages[f"premier-division/{page}"].texts
    needed = analysis.endings.outlook("Elm Athletic").points_needed().even[0]
    assert any(f"{needed} points" in text for text in pages["premier-division/teams/elm-athletic.html"].texts)


def test_awkward_names_stay_text_and_each_has_a_page(build):
    ground = 'The "Rec", <b>;\\'
    site = build(running(AWKWARD, 20, Ground=ground, Competition="<i>Ours & co"))
    pages = follow_every_link(site)
    for team, name in slugs(AWKWARD).items():
        page = pages[f"i-ours-co/teams/{name}.html"]
        assert page.meta("og:title") == f"{team}: <i>Ours & co 2090/91" and team in page.meta("og:description")
        own = events(site / f"i-ours-co/teams/{name}.ics").values()
        assert len(own) == 14 and all(team in event["summary"] and event["location"] == ground for event in own)
    assert not any(tag == "img" for page in pages.values() for tag, _ in page.tags) and len(pages) == 3 + len(AWKWARD)
    assert set(AWKWARD) <= set(pages["i-ours-co/index.html"].texts)


def test_file_names_are_plain_and_do_not_depend_on_the_order():
    found = slugs([*AWKWARD, "CON", "St Mary's"])
    assert found == slugs(reversed(found)) and len(set(found.values())) == len(found)
    assert (found["Leon"], found["St Mary's"]) == ("leon", "st-marys") and {"con", "index"}.isdisjoint(found.values())
    assert all(name.isascii() and name.replace("-", "").isalnum() for name in found.values())


def test_a_moved_match_keeps_its_event_and_a_time_keeps_its_zone(build):
    frame = running(Time="")
    frame.loc[[6, 7], "Time"] = "15:00", "20:00 UTC-6"
    before = events(build(frame) / "ours/calendar.ics")
    starts = [event.start for event in before.values()]
    assert {date(2090, 8, 19), datetime(2090, 9, 9, 15), datetime(2090, 9, 10, 2, tzinfo=UTC)} <= set(starts)
    frame.loc[6, "date"] += timedelta(30)
    after = events(build(frame) / "ours/calendar.ics")
    moved = [after[uid].start for uid in before if after[uid].start != before[uid].start]
    assert after.keys() == before.keys() and moved == [datetime(2090, 10, 9, 15)]


def test_results_that_have_stopped_are_marked_on_every_page_or_fail_the_run(build):
    current = contents(site := build(running(), "--fail-if-stale"))
    assert not any("Out of date." in page.texts for page in follow_every_link(site).values())
    stopped = unplayed(season("2020-08-15"), 12)
    assert contents(build(stopped, "--fail-if-stale", status=2)) == current
    assert all("Out of date." in page.texts for page in follow_every_link(build(stopped)).values())


def test_a_copy_that_stands_in_is_out_of_date(web, build):
    web.share_sheet(csv(running()))
    build(SHEET, "--fail-if-stale")
    web.files[EXPORT] = 503
    build(SHEET, "--fail-if-stale", status=2)
    assert all("Out of date." in page.texts for page in follow_every_link(build(SHEET)).values())


def test_typed_results_are_the_publishers(web, build, tmp_path):
    web.publish("en.1", YEAR, published(YEAR, 12))
    save_league(League("Premier League", (), code="en.1"), saved := tmp_path / "ours.touchline.json")
    analysis = Analysis(load_league(saved))
    match = analysis.fixture_names()[0]
    typed = analysis.with_result(match.home, match.away, (3, 3))
    save_league(typed.league, saved)
    assert "1 result entered by the publisher" in credit(typed) and "publisher" not in credit(analysis)
    assert credit(typed) in Page(build(saved) / "index.html").texts


def test_a_failed_run_leaves_the_last_site(build, tmp_path):
    assert not build(running(), tmp_path / "missing.csv", status=2).exists()
    last = contents(build(running()))
    assert contents(build(running(played=8), tmp_path / "missing.csv", status=2)) == last


def test_a_failure_while_files_are_moved_is_taken_back(tmp_path, monkeypatch):
    write_site([("a/index.html", b"1"), ("index.html", b"1")], tmp_path)
    last, replace = contents(tmp_path), Path.replace

    def failing(path, target):
        if path.parts[-2:] == ("new", "index.html"):
            raise OSError("The disk is full")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", failing)
    with pytest.raises(OSError, match="full"):
        write_site([("a/index.html", b"2"), ("b/index.html", b"2"), ("index.html", b"2")], tmp_path)
    assert contents(tmp_path) == last


def test_only_its_own_files_are_replaced_or_deleted(tmp_path):
    site = tmp_path / "site"
    write_site([("a/gone.html", b"1"), ("b/gone.html", b"1"), ("b/edited.html", b"1"), ("index.html", b"1")], site)
    for own in ("CNAME", "b/edited.html"):
        (site / own).write_text("mine")
    (tmp_path / "outside").write_bytes(b"1")
    record = json.loads((site / RECORD).read_text())
    (site / RECORD).write_text(json.dumps(record | {"../outside": record["index.html"]}))
    write_site([("index.html", b"2")], site)
    left = {path.relative_to(site).as_posix() for path in contents(site)}
    assert left == {RECORD, "CNAME", "b", "b/edited.html", "index.html"} and (tmp_path / "outside").exists()
    with pytest.raises(TouchlineError, match="did not write"):
        write_site([("CNAME", b"2")], site)


def test_publish_gives_the_same_site_and_the_steps_for_the_league(web, build, open_page, downloads):
    frame = pd.concat([running(Competition="North"), running("ABCD", 8, Competition="South")])
    league = League("ours", (File("ours.csv", csv(frame), address=direct(SHEET)),), Answers(competition="North"))
    app = open_page("publish", league, show="A site")
    archive, site = zipfile.ZipFile(io.BytesIO(dict(downloads)["ours-site.zip"])), build(frame)
    written = {path.relative_to(site).as_posix() for path in site.rglob("[!.]*") if path.is_file()}
    assert set(archive.namelist()) == written
    assert all(archive.read(name) == (site / name).read_bytes() for name in written if name.endswith(".csv"))
    steps = " ".join(text.value for text in app.markdown)
    assert "TOUCHLINE_ADDRESSES" in steps and "SecretId" not in steps + dict(downloads)["ours.touchline.json"]
    web.publish("de.1", YEAR, published(YEAR, 12))
    app = open_page("publish", league="Germany: Bundesliga", show="A site")
    assert any("`de.1`" in text.value and "TOUCHLINE_FOOTBALL_DATA_KEY" in text.value for text in app.markdown)
