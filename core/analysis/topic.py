"""What the parts of an analysis share: how an answer is cached, and how a slow one is worked out in the background."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial, wraps
from operator import attrgetter
from threading import RLock
from typing import TYPE_CHECKING, Any, cast

from ..league import League
from ..models import Options
from ..season.engine.season import Season
from ..serving.jobs import Job
from ..snapshot import Snapshot

if TYPE_CHECKING:
    from . import Analysis


# What an answer can depend on, as attributes of the analysis.
LISTED = ("league.sources", "league.renames")
DATA = (*LISTED, "league.typed_text")
SNAPSHOT = (*DATA, "cut_off")
SEASON = (*SNAPSHOT, "rulebook.own", "cut_off.today")
FIT = (*SNAPSHOT, "fitting.settings")
ADJUSTED = (*FIT, "fitting.adjustments")  # whatever uses `model`
FORECAST = (*ADJUSTED, "rulebook.own", "cut_off.today", "options")

# Work on more than this can take a gigabyte, so one visitor has it done at a time.
MANY_TEAMS, MANY_MATCHES = 400, 100_000
_LARGE_WORK = RLock()


@dataclass(frozen=True, eq=False)
class Topic:
    """The questions of one kind that an analysis can be asked."""

    analysis: Analysis

    @property
    def league(self) -> League:
        return self.analysis.league

    @property
    def model_name(self) -> str:
        return self.analysis.model_name

    @property
    def options(self) -> Options:
        return self.analysis.options

    @property
    def snapshot(self) -> Snapshot:
        return self.analysis.snapshot

    @property
    def season(self) -> Season:
        return self.analysis.season


def remembered[Asked: Callable[..., Any]](*inputs: str) -> Callable[[Asked], Asked]:
    """Cache a topic's method on its arguments, which are positional and hashable, and on the `inputs`."""
    getters = [attrgetter(name) for name in inputs]

    def decorate(method: Asked) -> Asked:
        def key(topic: Topic, *arguments: Hashable) -> Hashable:
            return method.__qualname__, *(get(topic.analysis) for get in getters), *arguments

        @wraps(method)
        def ask(topic: Topic, *arguments: Hashable) -> Any:
            analysis, is_after_reading = topic.analysis, "league.renames" in inputs
            turn = partial(_turn, analysis) if is_after_reading else nullcontext
            return analysis.cache.get(key(topic, *arguments), lambda: method(topic, *arguments), turn)

        vars(ask)["key"] = key
        return cast(Asked, ask)

    return decorate


def is_ready(question: Any, *arguments: Hashable) -> bool:
    """Whether a `remembered` method, such as `analysis.backtests.contest`, has its answer."""
    topic = question.__self__
    return question.key(topic, *arguments) in topic.analysis.cache


def start_job(question: Any, *arguments: Hashable) -> Job:
    """Work out that answer in the background."""
    topic = question.__self__

    def work(job: Job) -> None:
        reporting = replace(topic, analysis=replace(topic.analysis, working=job.working))
        question.__func__(reporting, *arguments)

    return topic.analysis.jobs.start(question.key(topic, *arguments), work)


def find_job(question: Any, *arguments: Hashable) -> Job | None:
    """The background work on that answer, whoever started it."""
    topic = question.__self__
    return topic.analysis.jobs.find(question.key(topic, *arguments))


@contextmanager
def _turn(analysis: Analysis) -> Iterator[None]:
    """Wait until no other large league is being worked on. A small one never waits."""
    reading = analysis.data.as_read
    matches = reading.with_history or reading.matches
    if len(matches.teams) <= MANY_TEAMS and len(matches) <= MANY_MATCHES:
        yield
        return
    while not _LARGE_WORK.acquire(timeout=0.1):
        with analysis.working("Waiting for other work on a large file"), _LARGE_WORK:
            pass
    try:
        yield
    finally:
        _LARGE_WORK.release()
