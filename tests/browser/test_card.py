"""The card after an upload, and pasting and replacing as people do each week."""

import pytest
from playwright.sync_api import expect

from ..reading.files import NAMES, csv, season, unplayed
from .driver import choose, open_page, press, settle, upload, visit
from .keeping import paste, shows

READ_AT_ONCE = "Ash 9, Cedar 4, Dale 2, Birch 1"
STRUCTURE = {
    "numbered.txt": ([], READ_AT_ONCE),
    "scorers-and-slips.txt": ([], READ_AT_ONCE),
    "chat.txt": ([], READ_AT_ONCE),
    "cover-sheet.xlsx": ([], READ_AT_ONCE),
    "three-meetings-fixtures.csv three-meetings-results.csv": ([], "30 results and 15 fixtures"),
    "play-off-series.csv": (["They are play-offs, and stay out of the table"], "Ash 18, Birch 12"),
    "league-id.csv": (["league_id names the league", "Open on this league"], "Ash finished first"),
    "long-pause.csv": ([], "Ash 27"),
    "typo-in-second-leg.csv": (["It is Harchester Town"], "8 teams, 24 results and 4 fixtures"),
    "apertura.csv": (["The whole season: each pair meets once"], "Ash finished first"),
    "fixtures-with-team-ids.csv": ([], "12 fixtures"),
}


def card(page):
    return page.locator(".st-key-card")


@pytest.mark.parametrize("names", STRUCTURE)
def test_files_of_awkward_structure_give_their_tables(page, server, shared, names):
    answers, found = STRUCTURE[names]
    visit(page, server)
    upload(page, {name: (shared / "inputs/structure" / name).read_bytes() for name in names.split()})
    for answer in answers:
        press(page, answer)
    shows(page, found)
    expect(page.get_by_text("about your file")).to_have_count(0)


def test_a_file_in_another_alphabet_is_read_once_that_is_chosen(page, server, shared):
    name = "formations-cp1251.csv"
    visit(page, server)
    upload(page, {name: (shared / "inputs/structure" / name).read_bytes()})
    choose(page, f"If the names in {name} look wrong, choose its alphabet", "Cyrillic (cp1251)")
    shows(page, "Ясень 9")


def test_every_question_is_on_one_card_with_what_was_found(page, server):
    lines = ["Date,Home,Away,Score", "03/08/2024,Man Utd,Town,1-0", "10/08/2024,Town,Manchester United,2-2"]
    lines += ["10/08/2024,Rovers,Athletic,ask Pat", "11/08/2024,Rovers,Town,0-1"]
    visit(page, server)
    upload(page, {"league.csv": "\n".join(lines).encode()})
    answers = ["It is Manchester United", "Go on without those lines", "Day first: 31/12"]
    expect(card(page)).to_contain_text("4 teams, 3 results")
    for answer in answers:
        expect(card(page).get_by_role("button", name=answer)).to_be_visible()
    for answer in answers:
        press(page, answer)
    expect(card(page)).to_contain_text("3 teams, 3 results")
    press(page, "That is right")
    expect(card(page)).to_have_count(0)


def test_one_of_several_leagues_is_asked_for_once(page, server):
    north, south = season(league="North"), season(teams=NAMES[6:10], league="South")
    visit(page, server)
    upload(page, {"north.csv": north, "south.csv": south})
    expect(page.get_by_role("heading", name="Projected table")).to_have_count(0)
    choose(page, "League to open on", "South")
    press(page, "Open on this league")
    open_page(page, "Team strengths")
    expect(page.get_by_role("heading", name="South")).to_be_visible()
    choose(page, "Competition", "North")
    expect(page.get_by_role("heading", name="North")).to_be_visible()
    expect(card(page)).to_have_count(0)


def test_a_pasted_line_that_looks_like_a_result_is_asked_about(page, server):
    visit(page, server)
    upload(page, {"league.txt": b"Ash 2-1 Birch\nBirch v Cedar\nCedar v Ash\n"})
    paste(page, "Birch 1-0 Cedar\nCedar 2 Ash", "Add to this league")
    shows(page, '"Cedar 2 Ash" looks like a result')
    page.get_by_role("textbox", name="Your text").fill("Birch 1-0 Cedar\nCedar 2-2 Ash")
    press(page, "Try again")
    shows(page, "3 results read")


def test_replacing_names_what_goes_and_removing_takes_one_of_two_alike(page, server):
    content = csv(unplayed(season(), 12))
    visit(page, server)
    upload(page, {"august.csv": content})
    upload(page, {"september.csv": content})
    shows(page, "Replace its results removes august.csv")
    press(page, "Cancel")
    upload(page, {"august.csv": content})
    press(page, "Add to this league")
    page.get_by_text("Files (2)").click()
    press(page, "Remove")
    shows(page, "Files (1)")


def test_a_waiting_upload_stays_behind_when_the_league_is_changed(page, server):
    visit(page, server)
    upload(page, {"first.csv": season()})
    upload(page, {"second.csv": season(seed=1)})
    shows(page, "Does second.csv belong to")
    page.get_by_test_id("stSidebar").get_by_role("combobox", name="League").click()
    page.get_by_role("option").filter(has_text="Sample").click()
    settle(page)
    expect(page.get_by_text("Does second.csv belong to")).to_have_count(0)


def test_crowds_under_an_unknown_header_are_asked_for(page, server):
    visit(page, f"{server}/attendance")
    upload(page, {"games.csv": season(**{"Tickets sold": range(500, 530)})})
    shows(page, "has no column that was recognised as the crowd")
    choose(page, "Its crowds are under", "Tickets sold")
    shows(page, "30 crowds")
