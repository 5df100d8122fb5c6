"""Slow work that carries on in the background, whether or not anyone waits for it."""

import logging
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock, Semaphore, Thread, main_thread
from weakref import WeakValueDictionary

from ..basics import Progress, TouchlineError

MOST_RUNNING = 2
MOST_WAITING = 6


@dataclass(eq=False)
class Job:
    """How one piece of work is getting on. Its result goes to the cache."""

    doing: str = "Waiting for other training to finish"
    share: float = 0.0  # of `doing`
    failure: str = ""
    ended: Event = field(default_factory=Event)

    @contextmanager
    def working(self, what: str) -> Iterator[Progress]:
        def progress(share: float) -> None:
            if not main_thread().is_alive():
                raise SystemExit  # the server has been stopped, and is waiting only for this thread
            self.doing, self.share = what, min(share, 1.0)

        progress(0)
        yield progress


class Jobs:
    """Runs each key once, a few at a time. A job is known until it has ended and nobody holds it."""

    def __init__(self, most_running: int = MOST_RUNNING, most_waiting: int = MOST_WAITING) -> None:
        self._jobs: WeakValueDictionary[Hashable, Job] = WeakValueDictionary()
        self._turns = Semaphore(most_running)
        self._places = Semaphore(most_running + most_waiting)
        self._lock = Lock()

    def find(self, key: Hashable) -> Job | None:
        return self._jobs.get(key)

    def start(self, key: Hashable, work: Callable[[Job], object]) -> Job:
        """A new job, unless the one for this key is still under way."""
        with self._lock:
            job = self.find(key)
            if job and not job.ended.is_set():
                return job
            if not self._places.acquire(blocking=False):
                raise TouchlineError("Too much is being trained already. Try again in a few minutes.")
            job = self._jobs[key] = Job()
        # Not a daemon, because JAX crashes a program that ends while it is at work.
        Thread(target=self._run, args=(job, work), daemon=False).start()
        return job

    def _run(self, job: Job, work: Callable[[Job], object]) -> None:
        try:
            with self._turns:
                job.doing = "Starting"
                work(job)
        except TouchlineError as error:
            job.failure = str(error)
        except Exception:
            main_thread().join(timeout=0.5)  # thread pools refuse work a moment before a stopped server ends
            if main_thread().is_alive():
                logging.getLogger(__name__).exception("A background job failed")
            job.failure = "Training stopped on an unexpected error, which is in the server's log."
        finally:
            self._places.release()
            job.ended.set()
