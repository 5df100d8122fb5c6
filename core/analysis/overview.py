"""What an upload holds, and every question about it at once."""

from dataclasses import replace
from typing import NamedTuple

from ..basics import TouchlineError
from ..reading import Answers
from ..reading.problems import AmbiguousDates, BadLines, Question, SeveralSheets
from . import Analysis

_MOST_QUESTIONS = 12


class Overview(NamedTuple):
    problems: list[TouchlineError]  # each question that stops the reader, and last any error that nothing gets past
    as_read: Analysis | None  # with the likeliest answer standing in for each, if the files can then be read


def overview(analysis: Analysis) -> Overview:
    """The reader stops at its first question, so each is answered for now to find the next."""
    problems: list[TouchlineError] = []
    while len(problems) < _MOST_QUESTIONS:
        try:
            return Overview(problems, analysis if analysis.data.edited else None)
        except TouchlineError as problem:
            problems.append(problem)
            if not isinstance(problem, Question) or not (for_now := _likeliest_answer(problem)):
                break
            answered = replace(problem.file, answers=problem.file.answers | for_now)
            analysis = replace(analysis, league=analysis.league.replacing(problem.file, answered))
    return Overview(problems, None)


def _likeliest_answer(question: Question) -> Answers | None:
    match question:
        case AmbiguousDates():
            return Answers(date_order="day-first")
        case SeveralSheets():
            return Answers(sheet=question.sheets[:1])
        case BadLines():
            return Answers(skip_bad_lines=True)
    return None
