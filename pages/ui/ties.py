"""What a knockout waits for on Results: who won a level tie, a draw, or what to do after a correction."""

from collections.abc import Callable
from functools import partial
from secrets import choice, randbits
from typing import Any

import streamlit as st

from core import Analysis, Answers, League, TouchlineError
from core.analysis.ties import KeyedTie
from core.basics.text import counted, first_few, listed
from core.league.entries import sides_of
from core.league.teams import with_answers
from core.report.headlines import outcome
from core.season.answers.progress import Misfits, OpenDraw, open_draw

from .drawing_up import ask_ties
from .session import keep, on_show, tell
from .text import plain

_MOST_NAMED = 8


def ask_what_next(analysis: Analysis, on_show_now: str) -> None:
    """The one thing that the competition waits for or, failing that, the way to the round that has become known."""
    season, ties = analysis.season, analysis.ties
    waiting = next((this for this in season.stages if this.dead_heat), None)
    if ties.misfit():  # which is asked about first
        return
    if level := ties.level():
        for keyed in level[:_MOST_NAMED]:
            _ask_who_won(analysis, keyed)
    elif waiting:
        _ask_who_is_ahead(analysis, list(season.names[list(waiting.dead_heat)]), waiting.stage.name)
    elif draw := open_draw(season):
        _ask_for_draw(analysis, draw)
    else:
        _show_next(analysis, on_show_now)


def _offer(label: str, about: str, change: Callable[[], League], what: str = "", then: str = "", **look: Any) -> None:
    """A button that changes the league, and `then` shows a round. It is then gone, so a second click is lost."""

    def make() -> None:
        try:
            keep(change(), what)
        except TouchlineError as problem:
            tell(str(problem))
        else:
            st.session_state.update({"round": then} if then else {})

    st.button(plain(label), f"{label}-{about}-{on_show().history.head}", on_click=make, **look)


def _ask_who_won(analysis: Analysis, level: KeyedTie) -> None:
    ties, first = analysis.ties, level.matches[0]
    st.warning(plain(f"{level.name} is level{' on aggregate' if len(level.matches) > 1 else ''}. Who went through?"))
    with st.container(horizontal=True):
        for team in (first.home, first.away):
            _offer(f"{team}, on penalties", level.name, partial(ties.league_with_shoot_out, level, team))
        if not level.stage.best_of:
            _offer("There is a replay", level.name, partial(ties.league_with_replay, level))


def _ask_who_is_ahead(analysis: Analysis, teams: list[str], stage: str) -> None:
    st.warning(plain(f"No tie-break separates {listed(teams)}, and it matters for the next stage. Who is ahead?"))
    with st.container(horizontal=True):
        for team in teams:
            _offer(f"{team} is ahead", stage, partial(analysis.ties.league_with_ahead, team), f"{team} placed ahead")
        by_lot = choice(teams)
        _offer("Draw lots", stage, partial(analysis.ties.league_with_ahead, by_lot), f"{by_lot} placed ahead by lot")


def _ask_for_draw(analysis: Analysis, draw: OpenDraw) -> None:
    ties, name = analysis.ties, analysis.season.stages[draw.stage].stage.name
    hat, what = list(analysis.season.names[draw.hat]), f"The draw: {name}"
    with st.container(border=True):
        st.markdown(f"**{plain(name)}: the draw is due.** In the hat: {plain(first_few(hat, 2 * _MOST_NAMED))}.")
        day = None
        if analysis.keeping.listing.dated:
            day = st.date_input(
                "Date of the ties, if known", None, key=f"draw-day-{name}", format="DD/MM/YYYY", width=220
            )

        def by_lot() -> League:
            return ties.league_with_draw(draw, ties.drawn(draw, randbits(64)), day)

        _offer("Make the draw", name, by_lot, what, then=name, type="primary")
        st.markdown("Or type in one that has been made:")
        picked = ask_ties(f"draw-{on_show().key}-{name}", hat, draw.ties)
        is_whole = bool(picked) and len(picked) % 2 == 0
        typed = partial(ties.league_with_draw, draw, picked, day)
        _offer("Add these ties", name, typed, what, then=name, disabled=not is_whole)


def ask_about_misfit(analysis: Analysis, misfit: Misfits) -> None:
    ties, names = analysis.ties, analysis.season.names
    unfit, later = (
        first_few([ties.keyed[tie].name for tie in own], _MOST_NAMED) for own in (misfit.ties, misfit.later)
    )
    cause = f"{listed(list(names[misfit.outsiders]))} did not go through" if misfit.outsiders else "The pairings differ"
    follow = f" What follows from that: {later}." if later else ""
    st.warning(plain(f"{cause} on the results as they now are, so this no longer fits: {unfit}.{follow}"))
    with st.container(horizontal=True):
        if len(misfit.outsiders) == len(misfit.left_out) == 1:
            (old,), (new,) = misfit.outsiders, misfit.left_out
            label = f"Put {names[new]} in place of {names[old]}"
            change = partial(ties.league_with_stand_in, misfit, old, new)
            _offer(label, "misfit", change, label, help="Dates and scores are kept.")
        cleared = [*misfit.ties, *misfit.later]
        label = f"Clear {counted(len(cleared), 'tie')}"
        _offer(label, "misfit", partial(ties.league_without, cleared), label, help="Their scores go too.")
        standing = partial(with_answers, analysis.league, Answers(settled=(ties.subject(misfit),)))
        _offer("Leave them as they are", "misfit", standing, f"{unfit} stands")


def _show_next(analysis: Analysis, on_show_now: str) -> None:
    book, season = analysis.keeping.scorebook, analysis.season
    following = book.round_in_hand
    if season.finished and season.knockouts:
        st.success(plain(f"It is all over: {outcome(season)}."))
    elif following != on_show_now and any(stage.name == following for stage in book.stages):
        first_legs = {frozenset(sides_of(line.now)): line.match for line in reversed(book.rounds[following])}
        pairs = [f"{match.home} v {match.away}" for match in reversed(first_legs.values())]
        st.info(plain(f"Next is {following}: {first_few(pairs, _MOST_NAMED)}."))
        st.button(plain(f"Go to {following}"), on_click=st.session_state.update, args=[{"round": following}])
