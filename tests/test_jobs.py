"""Background work runs once for each key, a bounded number at a time, and says why it failed."""

import subprocess
import sys
from threading import Event

import pytest

from core import TouchlineError
from core.serving.jobs import Jobs

from .conftest import ROOT

PATIENCE = 60  # seconds, so that a fault fails and does not hang


class Work:
    """Gets half-way, and stays there until it is let go."""

    def __init__(self):
        self.runs, self.begun, self.let_go = 0, Event(), Event()

    def __call__(self, job):
        self.runs += 1
        with job.working("Training") as progress:
            progress(0.5)
            self.begun.set()
            assert self.let_go.wait(PATIENCE)


def test_a_key_runs_once_and_is_found_though_nobody_holds_it():
    jobs, work = Jobs(), Work()
    jobs.start("key", work)
    assert work.begun.wait(PATIENCE)
    job = jobs.find("key")
    assert (job.doing, job.share) == ("Training", 0.5)
    assert jobs.start("key", work) is job
    work.let_go.set()
    assert job.ended.wait(PATIENCE)
    assert (work.runs, job.failure) == (1, "")


def test_one_waits_its_turn_and_one_too_many_is_refused():
    jobs, first, second = Jobs(most_running=1, most_waiting=1), Work(), Work()
    running = jobs.start(1, first)
    assert first.begun.wait(PATIENCE)
    waiting = jobs.start(2, second)
    with pytest.raises(TouchlineError, match="Too much"):
        jobs.start(3, Work())
    assert not second.begun.wait(0.05)
    first.let_go.set()
    second.let_go.set()
    assert running.ended.wait(PATIENCE) and waiting.ended.wait(PATIENCE)
    assert jobs.start(3, second).ended.wait(PATIENCE)


@pytest.mark.parametrize(("error", "said"), [(TouchlineError("Too few."), "Too few."), (KeyError("x"), "unexpected")])
def test_a_failure_is_told_and_can_be_tried_again(error, said):
    def fail(_job):
        raise error

    jobs = Jobs(most_running=1, most_waiting=0)
    failed = jobs.start("key", fail)
    assert failed.ended.wait(PATIENCE) and said in failed.failure
    again = jobs.start("key", lambda _job: None)
    assert again.ended.wait(PATIENCE) and not again.failure


def test_a_program_that_ends_does_not_wait_for_the_whole_job():
    script = """
from core.serving.jobs import Jobs

def endless(job):
    with job.working("Training") as progress:
        while True:
            progress(0.5)

Jobs().start("key", endless)
"""
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, timeout=PATIENCE)
    assert (run.returncode, run.stderr) == (0, b"")


def test_stopping_the_server_under_a_job_with_threads_prints_nothing():
    script = """
import threading, time
from concurrent.futures import ThreadPoolExecutor
from core.serving.jobs import Jobs
begun = threading.Event()
def work(job):
    with ThreadPoolExecutor() as pool:
        while True:
            list(pool.map(time.sleep, [0.01] * 4))
            begun.set()
Jobs().start("key", work)
begun.wait()
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120, cwd=ROOT)
    assert (ended.returncode, ended.stderr) == (0, "")
