"""The sidebar's choice of data: one of the visitor's own leagues, an open league, or the sample."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import streamlit as st

from core import Analysis, League, TouchlineError
from core.analysis.migration import with_match_keys
from core.analysis.overview import overview
from core.basics.text import counted, long_date
from core.clubs.index import TeamIndex
from core.league.teams import renamed, without_team
from core.league.value import UNNAMED
from core.report.provenance import GOALS_ALONE, could_use_more_than_goals
from core.serving.opened import OpenedLeague
from core.serving.store import is_key

from .arrival import PUBLIC, arrive, keep_link, open_public, say_what_was_lost
from .browser import ask_about_browser, exchange
from .card import show_card
from .history import ask_about_stale_edits, offer_way_back
from .open_leagues import fetch_sources
from .saving import ask_if_deleted, offer_deletion, say_where_kept
from .session import SAMPLE, analyse, current_league, keep, note_room_taken, on_show, own_store, visit
from .text import plain
from .uploads import ask_about_arrivals, list_files, offer_upload
from .widgets import pick_afresh

_YOUR_DATA = Path(__file__).parents[1] / "your_data.py"


def choose_league() -> Analysis:
    """Draw the top of the sidebar. Where the data cannot be read yet, say why in the main area and stop."""
    if not visit().slot and not arrive():
        exchange(None)
        st.stop()
    problem = _open(visit().slot)
    if not own_store():
        exchange(on_show())
    note_room_taken()
    with st.sidebar:
        _pick()
    if problem:
        _stop_at_unreadable(problem)
    with st.sidebar:
        say_where_kept()
        offer_upload()
        list_files()
    keep_link()
    for news in st.session_state.pop("news", []):
        st.toast(plain(news), duration="long")
    say_what_was_lost()
    ask_if_deleted()
    ask_about_stale_edits()
    if not own_store():
        ask_about_browser()
    ask_about_arrivals()
    _fetch()
    return _from_files()


def _open(slot: str) -> TouchlineError | None:
    """Have this league in hand, as it is now saved, or return why it cannot be."""
    now, store = visit(), own_store()
    if slot not in now.held and slot in PUBLIC:
        open_public(slot)
    opened = now.held.get(now.slot) or OpenedLeague(League(UNNAMED, ()), store, slot)
    try:
        opened.refresh()
    except TouchlineError as problem:
        now.held.pop(now.slot, None)
        now.slot = opened.key
        return problem
    if opened.is_own:
        now.show(opened)
    elif now.slot not in now.held:  # it has been deleted since the list was drawn
        open_public(SAMPLE)
    if store and opened.is_saved and st.session_state.get("noted") != opened.key:
        store.note_opened(opened.key)
        st.session_state["noted"] = opened.key
    return None


def _pick() -> None:
    store, slot = own_store(), visit().slot
    names = (store.names() if store else {}) | {
        key: opened.league.name for key, opened in visit().held.items() if is_key(key)
    }
    titles, uses = {}, Counter[str]()
    for key, name in names.items():
        uses[name] += 1
        titles[key] = f"Yours: {name}" + (f" (copy {uses[name]})" if uses[name] > 1 else "")
    titles |= PUBLIC
    help = "Your own come first. The sample is built in. The others download from openfootball when you pick them."
    if (chosen := pick_afresh("League", titles, slot, help)) != slot:
        visit().slot = chosen
        st.rerun()


def _stop_at_unreadable(problem: TouchlineError) -> None:
    st.header("This league cannot be opened", anchor=False)
    st.error(plain(problem))
    st.markdown("The file has been left as it is. Pick another league in the sidebar.")
    offer_deletion(visit().slot, "this league")
    st.stop()


def _from_files() -> Analysis:
    if not current_league().files:
        st.header(plain(current_league().name), anchor=False)
        st.info("This league has no results or fixtures. Upload or paste some in the sidebar.")
        _stop()
    problems, as_read = overview(analyse(current_league()))
    if problems:
        _stop_at_questions(as_read, problems)
    return _summarised()


def _stop_at_questions(as_read: Analysis | None, problems: Sequence[TouchlineError] = ()) -> NoReturn:
    """The sidebar has no season to offer yet, so the card is about the one that it would open on."""
    usual = as_read and as_read.at(competition=as_read.data.usual_competition)
    if usual:
        show_card(usual, problems, usual.reading.doubts, usual.data.leagues_to_choose_from)
    else:
        show_card(None, problems, ())
    _stop()


def check_season(analysis: Analysis, stops: bool) -> None:
    """Show the card, if it is due or the season on show raises a question. Unless the page mends those, it `stops`."""
    reading = analysis.keeping.whole_season.reading
    is_unchosen = analysis.cut_off.competition == analysis.data.usual_competition
    leagues = analysis.data.leagues_to_choose_from if is_unchosen else []
    show_card(analysis, (), (*reading.doubts, *reading.doubts_beside), leagues)
    has_picked_one = leagues and analysis.cut_off.competition and not analysis.league.predates_checks
    if stops and (reading.doubts or has_picked_one):
        _stop()


def _fetch() -> None:
    try:
        fetch_sources()
    except TouchlineError as problem:
        st.error(plain(problem))
        st.markdown("The sample, and any file that you upload, work without a connection.")
        _stop()


def _summarised() -> Analysis:
    """Say in the sidebar what was read. If there are doubts about it, ask in the main area and stop."""
    if current_league().results_first:
        on_show().upgrade(with_match_keys(analyse(current_league())))
    analysis = analyse(current_league())
    reading = analysis.data.edited
    matches = reading.matches
    newest = f", the newest on {long_date(day)}" if (day := matches.latest_day.item()) else ""
    alike = " Some names may be the same team." if analysis.data.listed.near_names else ""
    st.sidebar.caption(f"{counted(matches.played.sum(), 'result')} read{newest}.{alike}")
    notes = f" ({counted(len(matches.notices), 'note')})" if matches.notices else ""
    icon = ":material/warning:" if notes or alike else ":material/check_circle:"
    st.sidebar.page_link(_YOUR_DATA, label=f"See what was read{notes}", icon=icon)
    if could_use_more_than_goals(analysis):
        st.sidebar.caption("Goals alone. Upload shots, xG or odds for better forecasts.", help=GOALS_ALONE)
    if reading.doubts:
        _stop_at_questions(analysis)
    if analysis.data.resolved.strays:
        _ask_about_strays(analysis)
        _stop()
    return analysis


def _ask_about_strays(analysis: Analysis) -> None:
    league, teams = analysis.data.resolved.under_present_names(), list(analysis.data.listed.matches.teams)
    st.header("Has a team changed its name?", anchor=False)
    for stray in analysis.data.resolved.strays:
        with st.container(border=True):
            st.markdown(f"You have a result or a ruling for **{plain(stray)}**, and the data now have no such team.")
            row = st.container(horizontal=True, vertical_alignment="bottom")
            likely = TeamIndex(teams).suggest(stray)
            team = row.selectbox("It is now", teams, teams.index(likely) if likely else None, key=f"stray-{stray}")
            if row.button("It is this team", f"is-{stray}", disabled=not team, type="primary") and team:
                keep(renamed(league, stray, team))
                st.rerun()
            row.button("Remove what I entered", f"drop-{stray}", on_click=keep, args=[without_team(league, stray)])


def _stop() -> NoReturn:
    """No page can be shown, so the ways out that they offer are here."""
    offer_way_back()
    if on_show().is_own:
        offer_deletion(on_show().key, current_league().name)
    st.stop()
