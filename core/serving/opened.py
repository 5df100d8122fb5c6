"""A league that a tab has open. The tab never saves its own copy: it sends edits to the league as that is stored."""

from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from threading import RLock

from ..basics import TouchlineError
from ..league import League
from ..league.edits import Edit, is_stale, new_id, with_slots
from ..league.history import History
from ..league.wording import edit_in_words
from ..reading import File
from .store import Stamp, Store

_UPGRADE = "upgrade"


@dataclass(eq=False)
class OpenedLeague:
    league: League  # as this tab last saw it
    store: Store | None  # None where the server saves nothing, so that this is the stored league
    key: str = field(default_factory=new_id)
    history: History = field(default_factory=History)
    is_own: bool = False  # it has been made or changed by hand, and so is to be kept
    stamp: Stamp | None = None  # of the store's copy, once there is one
    questions: list[Edit] = field(default_factory=list)  # the stale edits, for the user to choose
    unsaved: list[Edit] = field(default_factory=list)  # those that the disk refused, which only this tab shows
    failure: str = ""  # why it did
    _stored: History = field(default_factory=History)  # the history as the store has it
    _lock: RLock = field(default_factory=RLock)  # a tab's next run may start while its last is still saving

    @property
    def is_saved(self) -> bool:
        return self.stamp is not None

    @property
    def is_deleted(self) -> bool:
        """In another tab."""
        return bool(self.store and self.stamp and not self.store.stamp(self.key))

    @property
    def files(self) -> list[File]:
        """All of the user's that it holds on to, for Undo too."""
        return [*self.league.own_files, *self.history.files]

    def refresh(self) -> None:
        """Take in whatever has been saved since this tab last looked."""
        with self._lock:
            if not self.store or self.store.stamp(self.key) in (None, self.stamp):
                return
            league, self._stored, self.stamp = self.store.load(self.key)
            self.take(league, self._stored)
            waiting, self.unsaved = self.unsaved, []
            for edit in waiting:
                self._apply_here(edit)

    def take(self, league: League, history: History) -> None:
        """Show this as the stored league. What has been downloaded for it stays."""
        self.league = league.with_download(self.league) if league.is_open and self.league.is_open else league
        self.history, self.is_own = history, True

    def apply(self, *edits: Edit) -> None:
        """Apply each edit to the league as it is stored now, under a lock, and save it. With none, just save."""
        with self._lock:
            waiting = list(edits)
            try:
                with self.store.locked() if self.store else nullcontext():
                    self.refresh()
                    while waiting:
                        self._apply_here(waiting.pop(0))
                    if self.unsaved or not edits:
                        self._save()
            except (TouchlineError, OSError) as error:
                self.failure = getattr(error, "strerror", None) or str(error)
                for edit in waiting:
                    self._apply_here(edit)

    def upgrade(self, league: League) -> None:
        """Store this migration of the league. It is no step of the user's, so it is not in the history."""
        self.apply(Edit.between(self.league, league, what=_UPGRADE))

    def answer(self, edit: Edit, keeps_own: bool) -> None:
        """Settle one of the `questions`. If the slot has changed yet again, that is a new question."""
        if edit in self.questions:
            self.questions.remove(edit)
            if keeps_own:
                self.apply(replace(edit.over(self.league), burst=""))

    def ask(self, edit: Edit) -> None:
        """Put a stale edit to the user, in place of any earlier one about the same slots."""
        self.questions = [other for other in self.questions if other.changes.keys() != edit.changes.keys()] + [edit]

    def _apply_here(self, edit: Edit) -> None:
        needed = edit.over(self.league)
        if edit.id in self.history or not needed.changes:
            return
        if is_stale(edit, self.league):
            self.ask(edit)
            return
        self.league = with_slots(self.league, {slot: change.wanted for slot, change in needed.changes.items()})
        if edit.what != _UPGRADE:
            self.history = self.history.with_edit(replace(needed, what=edit.what or edit_in_words(needed)))
        self.unsaved.append(edit)
        self.is_own = True

    def _save(self) -> None:
        self.is_own = True
        if self.store:
            if self.is_deleted and self.unsaved:
                return  # the user is asked whether to save it again
            stored = self._stored if self.store.stamp(self.key) else History()
            self.stamp = self.store.save(self.key, self.league.without_download(), self.history, stored)
        self._stored, self.unsaved, self.failure = self.history, [], ""

    def save_again(self) -> None:
        """After it has been deleted in another tab."""
        self.stamp = None
        self.apply()
