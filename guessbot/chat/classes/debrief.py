"""What a class had in common, for the teacher to talk about."""

from collections import Counter, defaultdict
from fractions import Fraction

from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Activity
from guessbot.engine.programs.findings import Findings, Ruling
from guessbot.engine.quiz import Quiz, Subject
from guessbot.engine.skill import judge_move
from guessbot.service.classes.results import Results
from guessbot.wording import twists
from guessbot.wording.histograms import beside_perfect_play
from guessbot.wording.language import Language
from guessbot.wording.layout import lines, paragraphs, span_text
from guessbot.wording.practice import SLIPS
from guessbot.wording.programs import findings
from guessbot.wording.quiz import SUBJECTS

SYMPTOMS_SHOWN = 5


def debrief(say: Language, results: Results) -> str | None:
    plays = results.plays
    if not (plays or results.findings):
        return None
    match results.round.activity:
        case Activity.GUESS:
            return _guesses(say, results, [play for play in plays if isinstance(play, Guessing)])
        case Activity.PRACTICE:
            return _slips(say, results)
        case Activity.QUIZ:
            return _answers(say, [play for play in plays if isinstance(play, Quiz)])
        case Activity.GUESSER | Activity.GAME:
            return _symptoms(say, results.findings)


def _guesses(say: Language, results: Results, games: list[Guessing]) -> str:
    wins = Counter(len(game.moves) for game in games if game.won)
    openings = Counter(game.moves[0].guess for game in games).most_common(3)
    ruled_out = sum(student.grade.ruled_out for student in results.students)
    guesses, twist = sum(len(game.moves) for game in games), games[0].twist
    facts = lines(
        say(
            "**Favourite openings:** {openings}. The best are {best}.",
            openings=", ".join(f"{say.number(guess)} ({times}×)" for guess, times in openings),
            best=span_text(say, judge_move(games[0], 0).best),
        ),
        say(
            "**Guesses already ruled out:** {ruled_out} of {guesses} ({share}).",
            ruled_out=ruled_out,
            guesses=guesses,
            share=say.percent(Fraction(ruled_out, guesses)),
        )
        if ruled_out
        else None,
        twists.idea(say, twist, results.round.span),
    )
    if not wins or twist.skewed:  # The chart's perfect play is halving.
        return facts
    caption = say("**Games won, beside perfect play**")
    return paragraphs(caption, beside_perfect_play(say, wins, results.round.span), facts)


def _slips(say: Language, results: Results) -> str:
    slips = results.slips.most_common()
    if not slips:
        return say("Nobody made a slip.")
    return lines(say("**Commonest slips**"), *(f"{n}× {say(SLIPS[slip])}" for slip, n in slips))


def _answers(say: Language, quizzes: list[Quiz]) -> str:
    marked: defaultdict[Subject, list[bool]] = defaultdict(list)
    for quiz in quizzes:
        for question, right in zip(quiz.questions, quiz.right, strict=False):
            marked[question.ask.subject].append(right)
    shares = (
        f"{say.percent(Fraction(sum(answers), len(answers)))} · {say(SUBJECTS[subject])}"
        for subject, answers in marked.items()
    )
    return lines(say("**Answers right**"), *shares)


def _symptoms(say: Language, found: list[Findings]) -> str | None:
    """In our words alone, as a student's own could name them, or be rude."""
    judged = [each for each in found if each.symptom and each.mark is not None]
    counts = Counter(each.symptom for each in judged if each.symptom)
    if not counts:
        return None
    listed = (f"{n}× {findings.label(say, s)}" for s, n in counts.most_common(SYMPTOMS_SHOWN))
    failing = (each for each in judged if each.moves and each.ruling is Ruling.FAILED)
    example = max(
        failing, key=lambda f: (f.symptom and counts[f.symptom], -len(f.moves)), default=None
    )
    return paragraphs(
        lines(say("**Commonest symptoms**"), *listed),
        lines(say("**What went wrong here?**"), findings.anonymous_game(say, example))
        if example
        else None,
    )
