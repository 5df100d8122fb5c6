"""A club's own cup and tournament, from the list of teams to the winner."""

from playwright.sync_api import expect

from .driver import choose, downloaded, open_page, press, serving, settle, sign_in, visit
from .keeping import PATIENCE, shows, type_scores

TEAMS = ["Ash", "Birch", "Cedar", "Dune", "Elm", "Fern", "Gorse", "Holly", "Ivy", "Juniper", "Larch"]


def pick(page, label, *options):
    box = page.get_by_test_id("stMultiSelect").filter(has=page.get_by_text(label, exact=True)).get_by_role("combobox")
    box.scroll_into_view_if_needed()
    for option in options:
        settle(page)
        box.click()
        page.get_by_role("option", name=option, exact=True).click()
        settle(page)
        page.keyboard.press("Escape")


def list_teams(page, address, teams, format):
    visit(page, f"{address}/my_league")
    page.get_by_label("Teams, one on each line").fill("\n".join(teams))
    page.keyboard.press("Control+Enter")
    settle(page)
    choose(page, "Format", format)


def matches(page):
    """The home and away teams of each row of the grid."""
    rows = page.locator(".match")
    rows.first.wait_for()
    return list(zip(*(rows.locator(side).all_inner_texts() for side in (".home", ".away")), strict=True))


def shows_round(page, name):
    expect(page.get_by_test_id("stSelectbox").filter(has_text="Round").first.get_by_role("combobox")).to_have_value(
        name, timeout=PATIENCE
    )
    settle(page)


def type_round(page, score):
    """`score` gives each match's goals from its teams."""
    listed = matches(page)
    type_scores(page, " v ".join(listed[0]), *(goals for sides in listed for goals in score(*sides)))
    expect(page.locator(".match.sending")).to_have_count(0, timeout=PATIENCE)
    settle(page)


def earlier_name_wins(home, away):
    return (2, 0) if home < away else (0, 1)


def withdraw(page, team):
    page.get_by_text("A team withdraws").click()
    settle(page)
    choose(page, "Team that has withdrawn", team)
    press(page, "Withdraw team")


def test_a_cup_of_eleven(page, tmp_path):
    with serving(TOUCHLINE_DATA=str(tmp_path)) as (address, _):
        sign_in(page, address)
        list_teams(page, address, TEAMS, "Cup")
        choose(page, "Ties before the final", "Two legs")
        pick(page, "Seeds, if any", *TEAMS[:5])
        press(page, "Draw up the fixtures")
        shows(page, "Byes: Ash, Birch, Cedar, Dune and Elm.")
        assert len(matches(page)) == 6 and {team for match in matches(page) for team in match} == set(TEAMS[5:])

        # Fern's tie ends 1-0 and 1-0 to the home sides, so neither leg is drawn.
        type_round(page, lambda *sides: (1, 0) if "Fern" in sides else earlier_name_wins(*sides))
        shows(page, "is level on aggregate. Who went through?")
        press(page, "Fern, on penalties")
        shows(page, "Quarter-final: the draw is due.")
        page.get_by_role("button", name="Make the draw").dblclick()
        shows_round(page, "Quarter-final")
        assert len(matches(page)) == 8 and {*TEAMS[:6]} < {home for home, _ in matches(page)}

        type_round(page, earlier_name_wins)
        winners = sorted({min(sides) for sides in matches(page)})
        beaten = next(away for home, away in matches(page) if home == winners[1])
        pick(page, "Teams, as they came out of the hat", *winners)
        press(page, "Add these ties")
        shows_round(page, "Semi-final")
        assert matches(page)[:2] == [("Ash", winners[1]), (winners[1], "Ash")] and len(matches(page)) == 4

        choose(page, "Round", "Quarter-final")
        type_scores(page, f"{beaten} v {winners[1]}", 9, 0)
        shows(page, f"{winners[1]} did not go through")
        press(page, f"Put {beaten} in place of {winners[1]}")
        page.reload()
        shows_round(page, "Semi-final")
        assert matches(page)[2] == ("Ash", beaten)

        withdraw(page, "Ash")
        shows(page, "Ash withdrew")
        home, away = matches(page)[0]
        type_scores(page, f"{home} v {away}", 2, 0, 0, 0)
        press(page, "Go to Final")
        assert set(*matches(page)) == {beaten, home}
        type_round(page, lambda first, _: (3, 1) if first == beaten else (1, 3))
        shows(page, f"It is all over: {beaten}")
        open_page(page, "Projected table")
        shows(page, "After a withdrawal")
        shows(page, f"It is all over: {beaten}")


def test_a_tournament_of_three_groups(page, server):
    list_teams(page, server, TEAMS[:9], "Groups and knockout")
    page.get_by_label("Groups", exact=True).fill("3")
    page.keyboard.press("Enter")
    settle(page)
    choose(page, "Ties before the final", "Two legs")
    page.get_by_text("Place them by hand").click()
    settle(page)
    pick(page, "Group A", "Ash", "Dune", "Gorse")
    pick(page, "Group B", "Birch", "Elm", "Holly")
    press(page, "Draw up the fixtures")
    for _ in range(3):
        shows(page, "No match this round:")
        type_round(page, lambda home, away: (1, 0) if home < away else (0, 1))
        if page.get_by_role("button", name="Later").is_enabled():
            press(page, "Later")

    shows(page, "No tie-break separates Dune, Elm and Fern")
    press(page, "Elm is ahead")
    shows(page, "In the hat: Ash, Birch, Cedar and Elm.")
    press(page, "Make the draw")
    shows_round(page, "Semi-final")
    assert not {("Birch", "Elm"), ("Elm", "Birch")} & set(matches(page))

    choose(page, "Team", "Fern")
    home, away = next(sides for sides in matches(page) if "Ivy" in sides)
    type_scores(page, f"{home} v {away}", *((5, 0) if home == "Fern" else (0, 5)))
    shows(page, "Elm did not go through")
    press(page, "Clear 1 tie")
    choose(page, "Team", "All teams")
    press(page, "Make the draw")
    assert {team for match in matches(page) for team in match} == {"Ash", "Birch", "Cedar", "Fern"}

    type_round(page, lambda *sides: (2, 1) if "Fern" in sides else earlier_name_wins(*sides))
    press(page, "Fern, on penalties")
    press(page, "Go to Final")
    (other,) = set(*matches(page)) - {"Fern"}
    withdraw(page, other)
    shows(page, "It is all over: Fern")
    assert downloaded(page).Winner.tolist()[-1] == "Fern"


def test_a_league_skips_a_date_takes_a_time_and_is_drawn_again_as_a_cup(page, server):
    list_teams(page, server, TEAMS[:5], "League with play-offs")
    page.get_by_test_id("stMain").get_by_role("spinbutton").filter(has_text="dd").first.click()
    page.keyboard.type("19122026")
    page.get_by_label("Name of the league").click()
    settle(page)
    pick(page, "Dates to skip, such as Christmas", "Sat 26 Dec 2026")
    press(page, "Draw up the fixtures")
    press(page, "Later")
    shows_round(page, "Round 2: 2 Jan 2027")

    match = " v ".join(matches(page)[0])
    page.get_by_text("Times and grounds").click()
    page.get_by_label(f"{match}: kick-off").fill("2.30pm")
    page.get_by_label(f"{match}: ground").fill("The <b>Rec</b>")
    type_scores(page, match, 2, 1)
    expect(page.get_by_label(f"{match}: kick-off")).to_have_value("14:30", timeout=PATIENCE)
    expect(page.get_by_label(f"{match}: ground")).to_have_value("The <b>Rec</b>")

    open_page(page, "League rules")
    choose(page, "Build your own format", "Cup")
    shows(page, "That takes away 1 result")
    press(page, "Draw the fixtures again")
    open_page(page, "Results")
    shows_round(page, "First round")
    assert len(matches(page)) == 1
    press(page, "Undo")
    shows(page, "No match this round")
