"""What a class had in common, for the teacher to talk about."""

from collections import Counter, defaultdict
from fractions import Fraction

from guessbot.engine.guessing import Guessing
from guessbot.engine.plays import Kind
from guessbot.engine.quiz import Quiz, Subject
from guessbot.engine.skill import judge_move
from guessbot.service.classes.results import Results
from guessbot.wording import twists
from guessbot.wording.histograms import beside_perfect_play
from guessbot.wording.language import Language
from guessbot.wording.layout import lines, paragraphs, span_text
from guessbot.wording.practice import SLIPS
from guessbot.wording.quiz import SUBJECTS


def debrief(say: Language, results: Results) -> str | None:
    if not (plays := results.plays):
        return None
    match results.round.activity:
        case Kind.GUESS | Kind.SNEAKY:
            return _guesses(say, results, [play for play in plays if isinstance(play, Guessing)])
        case Kind.PRACTICE:
            return _slips(say, results)
        case Kind.QUIZ:
            return _answers(say, [play for play in plays if isinstance(play, Quiz)])
        case Kind.THINK | Kind.LIES:
            return None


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
        twists.idea(say, twist),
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
