"""Save what the dashboard says as one web page or as a site, and have the site keep itself up to date."""

from dataclasses import replace

import streamlit as st

from core import Analysis
from core.league.edits import slots_of
from core.league.file import file_name, to_bytes
from core.league.links import without_links
from core.report import published_page
from core.report.site.competition import competitions_in
from core.report.site.files import as_zip, site_files
from core.report.site.names import slug
from core.sources.addresses import is_address
from core.sources.downloads import KEY
from core.sources.menu import leagues
from pages.ui.rules import analysis_with_rules, show_schedule
from pages.ui.text import plain
from pages.ui.widgets import answer, heading, section

ADD_VARIABLE = "Under *Settings*, *Secrets and variables*, *Actions*, *Variables*, add"


def one_page(analysis: Analysis) -> None:
    answer("One file holds the table, the chances, this week's briefing and the score chances of any match.")
    page = published_page(analysis)
    name = f"{slug(analysis.title)}.html"
    st.download_button("Download the page", page, name, "text/html", on_click="ignore", type="primary")
    st.caption(
        f"It is {len(page.encode()) // 1000:,} kB. Send it to anyone, or put it on your website. It works offline and "
        "on a phone, and holds only what it shows below. Download it again after each round."
    )
    st.iframe(page, height=800)


def site(analysis: Analysis) -> None:
    answer("A site has a page for every competition and team, with calendars, spreadsheets and a table to embed.")
    help = "If you know it. The site then offers calendars to subscribe to, and the code to embed its table."
    url = st.text_input("The address that it will have", placeholder="https://", help=help, width=420).strip()
    if url and not is_address(url):
        st.error("Give the whole address, from https:// on.")
        url = ""
    if not (competitions := checked_competitions(analysis)):
        return
    st.download_button(
        "Download the site",
        lambda: as_zip(site_files([competitions], url)),
        f"{slug(analysis.league.name)}-site.zip",
        "application/zip",
        on_click="ignore",
        type="primary",
    )
    st.caption("It takes some seconds. Unpack it and open index.html, or put the folder on any web host.")
    nightly_steps(analysis)


def checked_competitions(analysis: Analysis) -> list[Analysis]:
    """Those that can be forecast as they stand. They are worked out apart from this run, so they draw nothing."""
    ready = []
    for one in competitions_in(replace(analysis, working=Analysis.working)):
        if one.tables.has_season and not one.reading.doubts and not one.season.question:
            ready.append(one)
        elif one.tables.makes_a_season:
            st.warning(f"{plain(one.title)} is left out until its question is answered. See its *Projected table*.")
    return ready


def nightly_steps(analysis: Analysis) -> None:
    league = analysis.league
    has_no_changes = bool(league.code) and set(slots_of(league)) <= {("name", None)}
    steps = [
        "On GitHub, fork Touchline's repository. In your copy, open *Actions* and enable its workflows.",
        "Under *Settings*, *Pages*, set *Source* to *GitHub Actions*.",
    ]
    if has_no_changes:
        steps.append(f"{ADD_VARIABLE} `TOUCHLINE_LEAGUES` with the value `{league.code}`.")
    else:
        steps.append("Press *Download the league for GitHub*, below. Upload that file to your copy's `leagues` folder.")
    if league.linked_files:
        steps.append(
            "Under *Settings*, *Secrets and variables*, *Actions*, add the secret `TOUCHLINE_ADDRESSES`, with each "
            "link that you gave here on a line of its own."
        )
    if league.code and leagues()[league.code].football_data:
        steps.append(f"For prompter results, get a free key from football-data.org, and add it as the secret `{KEY}`.")
    steps += [
        f"{ADD_VARIABLE} `TOUCHLINE_SITE` with the value `on`.",
        "Under *Actions*, choose *Site* and press *Run workflow*. When it ends, it shows your site's link.",
    ]
    st.subheader("Rebuild it every night, for free", anchor=False)
    st.markdown("\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)))
    if not has_no_changes:
        offer_league_for_github(analysis)
    st.caption(
        "GitHub stops the nightly run of a public repository that has had no change for 60 days. Commit anything to "
        "it every month or so, or press *Enable workflow* under *Actions* once it has stopped."
    )


def offer_league_for_github(analysis: Analysis) -> None:
    league = without_links(analysis.league)
    st.download_button(
        "Download the league for GitHub",
        lambda: to_bytes(league),
        file_name(league),
        "application/json",
        on_click="ignore",
    )
    kept_out = " It holds no link, and nothing from a linked file." if league.linked_files else ""
    st.caption(
        f"Anyone can read a file in a public repository, and this one holds all that you uploaded or typed.{kept_out} "
        "Upload it again whenever you change the league here."
    )


analysis = analysis_with_rules()
heading("Publish")
show_schedule(analysis.season)
SECTIONS = {"One page": one_page, "A site": site}
SECTIONS[section(*SECTIONS)](analysis)
