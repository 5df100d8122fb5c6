"""Putting a change of the rules in force, or saying why it cannot be."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from core import TouchlineError
from core.league.wording import ruling_in_words
from core.season import Rules
from core.season.rules.value import Award, Deduction, Withdrawal

from ..rules import set_rules
from ..session import current_analysis, on_show, tell
from ..text import plain
from ..widgets import restart

Change = Callable[[Rules], Rules]


def attempt(place: str, change: Change) -> None:
    """For a widget's callback. If the change is refused, `show_refusal` says why at that place on the page."""
    try:
        set_rules(change(current_analysis().rules))
    except TouchlineError as error:
        st.session_state[f"refused-{place}"] = str(error)
    else:
        st.session_state.pop(f"refused-{place}", None)


def show_refusal(place: str) -> None:
    if message := st.session_state.pop(f"refused-{place}", ""):
        st.error(plain(message))


class Fields:
    """Widgets that need no button. They are put in force together, so one may wait for another to make it valid."""

    def __init__(self, place: str, change: Callable[[Rules, dict[str, Any]], Rules]) -> None:
        self.place, self.change = place, change
        self.in_force: dict[str, Any] = {}

    def bind(self, name: str, value: Any) -> dict[str, Any]:
        """A widget's arguments. It shows `value` whenever that changes, and otherwise keeps what was typed."""
        key = f"rules-{name}"
        self.in_force[name] = value
        st.session_state.setdefault(key, value)
        restart(key, (current_analysis().title, value), value)
        return {"key": key, "on_change": self._take}

    def show_refusal(self) -> None:
        """For as long as what is typed is not in force."""
        if self._typed() != self.in_force and (message := st.session_state.get(f"refused-{self.place}")):
            st.error(plain(f"This is not in force. {message}"))

    def _typed(self) -> dict[str, Any]:
        return {name: st.session_state[f"rules-{name}"] for name in self.in_force}

    def _take(self) -> None:
        attempt(self.place, lambda rules: self.change(rules, self._typed()))


def list_rulings(kind: str) -> None:
    """List the rules' deductions, awards or withdrawals. Each button is its ruling's own, and removes no other."""
    rulings = getattr(current_analysis().rules, kind)
    for index, ruling in enumerate(rulings):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(ruling_in_words(ruling))
            key = f"remove-{ruling}-{rulings[: index + 1].count(ruling)}"
            st.button("Remove", key=key, type="tertiary", on_click=set_ruling, args=(kind, ruling, False))


def set_ruling(kind: str, ruling: Deduction | Award | Withdrawal, is_wanted: bool) -> None:
    """Add or remove one, whatever another tab has done to the other rules."""

    def changed(rules: Rules) -> Rules:
        rulings = list(getattr(rules, kind))
        if is_wanted and ruling not in rulings:
            rulings.append(ruling)
        elif is_wanted:
            tell(f"The rules already have this: {ruling_in_words(ruling)}.")
        elif ruling in rulings:
            rulings.remove(ruling)
        parts: dict[str, Any] = {kind: tuple(rulings)}
        return replace(rules, **parts)

    on_show().refresh()
    attempt(kind, changed)
