"""The sidebar's choice of data: one of the visitor's own leagues, an open league, or the sample."""

from collections import Counter
from pathlib import Path
from typing import NoReturn

import streamlit as st

from core import Analysis, League, TouchlineError, sample_league
from core.analysis.migration import with_match_keys
from core.basics.text import counted, long_date
from core.clubs.index import TeamIndex
from core.league.teams import renamed, without_team
from core.serving.kept import Kept
from core.serving.store import is_key
from core.sources.downloads import published_seasons
from core.sources.menu import leagues

from .open_leagues import download_league
from .questions import ask, ask_about_doubts, offer_fresh_start
from .saving import ask_about_conflict, offer_deletion, offer_undo, say_where_kept
from .session import SAMPLE, analyse, current_league, keep, note_room_taken, on_show, own_store, visit
from .text import plain
from .uploads import ask_about_arrivals, list_files, offer_upload
from .widgets import keep_in_link, pick_afresh

_YOUR_DATA = Path(__file__).parents[1] / "your_data.py"
_SETTINGS_IN_LINK = ("rules", "adjust", "set")


def choose_league() -> Analysis:
    """Draw the top of the sidebar. Where the data cannot be read yet, say why in the main area and stop."""
    if not visit().slot:
        _arrive()
    problem = _open(visit().slot)
    note_room_taken()
    with st.sidebar:
        _pick()
    if problem:
        _stop_at_unreadable(problem)
    with st.sidebar:
        say_where_kept()
        offer_upload()
        list_files()
    _keep_link()
    for news in st.session_state.pop("news", []):
        st.toast(plain(news), duration="long")
    _say_what_was_lost()
    ask_about_conflict()
    ask_about_arrivals()
    return _from_openfootball() if current_league().is_open else _from_files()


def _public() -> dict[str, str]:
    """Each public league's title, which is what a link knows it by."""
    return {SAMPLE: "Sample: Premier League"} | {code: league.title for code, league in leagues().items()}


def _arrive() -> None:
    """Open the league of the link or, at the bare address, the one that was open last."""
    link, store = st.query_params.to_dict(), own_store()
    linked = link.get("league", "")
    slot = next((code for code, title in _public().items() if title == linked), SAMPLE)
    lost = "unsaved" in link
    if is_key(linked):
        for name in set(_SETTINGS_IN_LINK) & set(link):  # the saved league's own may be newer
            del st.query_params[name]
        lost = not (store and store.stamp(linked))
        slot = SAMPLE if lost else linked
    elif store and not link:
        slot = store.last_opened() or SAMPLE
    if lost:
        st.session_state["lost"] = (slot, is_key(linked))
    if slot in leagues() and link.get("download") in published_seasons(slot):
        visit().held[slot] = Kept(League(leagues()[slot].name, (), code=slot, up_to=link["download"]), store)
    visit().slot = slot


def _open(slot: str) -> TouchlineError | None:
    """Have this league in hand, as it is now saved, or return why it cannot be."""
    store = own_store()
    if slot in visit().held:
        visit().held[slot].catch_up()
    elif store and is_key(slot):
        try:
            visit().held[slot] = Kept.load(store, slot)
        except TouchlineError as problem:
            return problem
    else:
        league = League(leagues()[slot].name, (), code=slot) if slot in leagues() else sample_league()
        visit().held[slot] = Kept(league, store)
    if store and on_show().saved and st.session_state.get("noted") != slot:
        store.note_opened(slot)
        st.session_state["noted"] = slot
    return None


def _pick() -> None:
    store, slot = own_store(), visit().slot
    names = (store.names() if store else {}) | {
        key: kept.league.name for key, kept in visit().held.items() if is_key(key)
    }
    titles, uses = {}, Counter[str]()
    for key, name in names.items():
        uses[name] += 1
        titles[key] = f"Yours: {name}" + (f" (copy {uses[name]})" if uses[name] > 1 else "")
    titles |= _public()
    help = "Your own come first. The sample is built in. The others download from openfootball when you pick them."
    if (chosen := pick_afresh("League", titles, slot, help)) != slot:
        visit().slot = chosen
        st.rerun()


def _keep_link() -> None:
    """A link names a saved league by its key, and says if a reload would lose something."""
    kept, store = on_show(), own_store()
    league = kept.league
    if kept.saved:
        linked = kept.key
    elif league.is_open:
        linked = _public()[league.code]
    else:  # the bare address would open the last saved league
        linked = _public()[SAMPLE] if league.is_sample and store and store.last_opened() else ""
    keep_in_link("league", linked)
    keep_in_link("download", league.up_to if not kept.saved else "")
    keep_in_link("unsaved", "yes" if not kept.saved and (kept.is_touched or league.own_files) else "")


def _say_what_was_lost() -> None:
    slot, was_saved = st.session_state.get("lost", (None, False))
    if slot != visit().slot or on_show().earlier:
        st.session_state.pop("lost", None)
        return
    if was_saved:
        why = "The league of this link is not saved here. Upload its league file to open it."
    elif own_store():
        why = (
            "Your upload was not saved, so it went when the page was reloaded. Upload it again. "
            "It is saved as soon as you name it under Manage leagues, or change anything in it."
        )
    else:
        why = (
            "What you uploaded or typed went when the page was reloaded, since this server saves nothing. "
            "Upload it again. To keep a league, download its file from the sidebar."
        )
    st.warning(why)
    st.button("Dismiss", on_click=st.session_state.pop, args=("lost", None), type="tertiary")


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
    try:
        return _summarised()
    except TouchlineError as problem:
        ask(problem)
        _stop()


def _from_openfootball() -> Analysis:
    try:
        download_league()
        return _summarised()
    except TouchlineError as problem:
        st.error(plain(problem))
        st.markdown("The sample, and any file that you upload, work without a connection.")
        offer_fresh_start()
        _stop()


def _summarised() -> Analysis:
    """Say in the sidebar what was read. If there are doubts about it, ask in the main area and stop."""
    on_show().league = with_match_keys(analyse(current_league()))
    analysis = analyse(current_league())
    reading = analysis.reading
    matches = reading.matches
    newest = f", the newest on {long_date(day)}" if (day := matches.latest_day.item()) else ""
    alike = " Some names may be the same team." if analysis.data.listed.near_names else ""
    st.sidebar.caption(f"{counted(matches.played.sum(), 'result')} read{newest}.{alike}")
    notes = f" ({counted(len(matches.notices), 'note')})" if matches.notices else ""
    icon = ":material/warning:" if notes or alike else ":material/check_circle:"
    st.sidebar.page_link(_YOUR_DATA, label=f"See what was read{notes}", icon=icon)
    if reading.doubts:
        ask_about_doubts(reading.doubts)
        _stop()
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
    with st.container(horizontal=True):
        offer_undo("stopped")
        if on_show().saved:
            offer_deletion(on_show().key, current_league().name)
    st.stop()
