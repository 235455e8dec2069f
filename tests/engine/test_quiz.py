"""Each answer is checked against a search that is written out here, or really run."""

import io
import random
from contextlib import redirect_stdout

import pytest

from guessbot.engine.bugs import BUGS, Line
from guessbot.engine.grading import grade
from guessbot.engine.questions import broken_run, set_quiz
from guessbot.engine.quiz import Ask, Subject
from guessbot.engine.search import trace
from guessbot.engine.span import Span, true_hint
from guessbot.wording import quiz as wording
from guessbot.wording.language import LANGUAGES, language
from guessbot.wording.watching import listing

QUIZZES = [set_quiz(random.Random(seed).randrange) for seed in range(200)]


def questions(ask):
    found = [q for quiz in QUIZZES for q in quiz.questions if q.ask is ask]
    assert len(found) > 50
    return found


def longest_search(size):
    return 0 if size == 0 else 1 + longest_search(size // 2)


def test_every_quiz_has_six_questions_on_five_subjects():
    for quiz in QUIZZES:
        assert len(quiz.questions) == 6 and {q.ask.subject for q in quiz.questions} == set(Subject)
    assert len(set(QUIZZES)) == len(QUIZZES)


def test_growth():
    for _ask, (size,), answer, _choices in questions(Ask.MOST_GUESSES):
        assert answer == longest_search(size)
    for _ask, (guesses,), answer, _choices in questions(Ask.MOST_NUMBERS):
        assert (longest_search(answer), longest_search(answer + 1)) == (guesses, guesses + 1)


def test_the_next_step():
    for _ask, (low, high), answer, _choices in questions(Ask.NEXT_LOW):
        assert answer == trace(Span(low, high), high)[1].low
    for _ask, (low, high), answer, _choices in questions(Ask.NEXT_HIGH):
        assert answer == trace(Span(low, high), low)[1].high
    for _ask, (low, high, higher), answer, _choices in questions(Ask.NEXT_MID):
        assert answer == trace(Span(low, high), high if higher else low)[1].mid


def test_a_sorted_list():
    def search(items, wanted):
        if not items:
            return ()
        mid = (len(items) - 1) // 2
        rest = items[:mid] if wanted < items[mid] else items[mid + 1 :]
        return (items[mid], *(() if items[mid] == wanted else search(rest, wanted)))

    asked = questions(Ask.LOOKS)
    for _ask, (wanted, *items), answer, choices in asked:
        assert choices[answer] == search(items, wanted) and len(set(choices)) == 4
    assert {q.given[0] in q.given[1:] for q in asked} == {True, False}
    assert {q.answer for q in asked} == {0, 1, 2, 3}
    for _ask, (wanted, *items), answer, _choices in questions(Ask.LINEAR):
        assert items[answer - 1] == wanted


def really_run(line, high, secret):
    program, asked = listing(Span(1, high)).splitlines(), []
    indent = program[line - 1].removesuffix(program[line - 1].lstrip())
    program[line - 1] = indent + BUGS[line].code

    def player(prompt):
        asked.append(int(prompt.rstrip("? ")))
        return "c" if asked.count(asked[-1]) == 3 else true_hint(secret, asked[-1])

    with redirect_stdout(io.StringIO()):
        exec("\n".join(program), {"input": player})
    return asked


def test_only_the_broken_line_makes_the_lessons_program_do_that():
    for _ask, (high, secret), answer, choices in questions(Ask.BROKEN_LINE):
        shown = broken_run(Line(choices[answer][0]), high, secret)
        assert [line for line in Line if really_run(line, high, secret) == shown] == [
            *choices[answer]
        ]
        assert shown != [row.mid for row in trace(Span(1, high), secret)]


def test_questions_not_reached_are_wrong():
    quiz = QUIZZES[0]
    quiz = quiz.reply(quiz.question.answer).reply(-1)
    assert grade([quiz.reply(quiz.question.answer)]).mark(1) * 6 == 2


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_question_can_be_worded(code):
    for quiz in QUIZZES[:40]:
        while not quiz.won:
            quiz = quiz.reply(0)
            assert 0 < len(wording.describe(language(code), quiz).body) < 900
