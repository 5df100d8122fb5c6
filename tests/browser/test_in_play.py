from playwright.sync_api import expect

from tests.in_play.made_up import played_out

from .driver import choose, downloaded, open_page, press, settle, upload, visit


def test_uploaded_events_tell_a_match_and_outlast_a_change_of_page(server, page):
    results, events = played_out(legs=2)
    main = page.get_by_test_id("stMain")
    visit(page, f"{server}/in_play?show=A+real+match")
    upload(page, {"results.csv": results})
    expect(main).to_contain_text("Upload the goals and cards", timeout=60_000)
    upload(page, {"events.csv": events})
    expect(main).to_contain_text("The biggest swing came after", timeout=60_000)
    for link in ("Match", "In play"):
        open_page(page, link)
    main.get_by_text("A real match").click()
    expect(page.get_by_test_id("stSidebar")).to_contain_text("events.csv: events", timeout=60_000)
    expect(main).to_contain_text("The biggest swing came after")


def test_events_go_with_their_results_and_leave_the_sample_alone(server, page):
    results, events = played_out(legs=2)
    main = page.get_by_test_id("stMain")
    visit(page, f"{server}/in_play?show=A+real+match")
    upload(page, {"results.csv": results})
    upload(page, {"events.csv": events})
    expect(main).to_contain_text("The biggest swing came after", timeout=60_000)
    choose(page, "League", "Sample: Premier League")
    expect(main.get_by_role("heading", level=2)).to_contain_text("Premier League", timeout=60_000)
    settle(page)
    expect(main).to_contain_text("The biggest swing came after")
    expect(main).not_to_contain_text("events.csv")


def test_a_bad_line_of_events_is_asked_about(server, page):
    results, events = played_out(legs=2)
    visit(page, f"{server}/in_play?show=A+real+match")
    upload(page, {"results.csv": results, "events.csv": events.to_csv(index=False).encode() + b"3,soon,0,home,red,\n"})
    press(page, "Go on without those lines")
    expect(page.get_by_test_id("stMain")).to_contain_text("The biggest swing came after", timeout=60_000)


def test_downloads_are_certain_only_at_full_time(server, page):
    visit(page, f"{server}/in_play?minute=89&home_goals=5")
    assert downloaded(page)[["p_home", "p_away"]].to_numpy().tolist() == [[">99%", "<1%"]]
    visit(page, f"{server}/in_play?show=Type+in+a+match&home_goals_at=1,2,3,4,5")
    assert downloaded(page, "Download every minute").p_away.tail(2).tolist() == ["<1%", "0%"]
