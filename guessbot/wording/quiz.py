"""A quiz's questions, and the working that follows each."""

from collections.abc import Sequence

from guessbot.engine.bugs import BUGS, Line, Symptom
from guessbot.engine.questions import broken_run, looks
from guessbot.engine.quiz import Ask, Question, Quiz, Subject
from guessbot.engine.span import Hint, Move, Span
from guessbot.wording.language import Language, _
from guessbot.wording.layout import Passage, code_block, lines, paragraphs
from guessbot.wording.thinking import ANSWERS
from guessbot.wording.watching import listing

SUBJECTS = {
    Subject.GROWTH: _("how it grows"),
    Subject.NEXT_STEP: _("the next step"),
    Subject.SORTED_LIST: _("a sorted list"),
    Subject.LINEAR: _("linear search"),
    Subject.BROKEN_LINE: _("the broken line"),
}
_WHY = {
    Line.LOOP: _("That stops with one number still left."),
    Line.MID: _("That rounds up, as its first guess shows."),
    Line.LOW: _("After “higher”, that keeps mid in the range."),
    Line.HIGH: _("After “lower”, that keeps mid in the range."),
}


def describe(say: Language, quiz: Quiz) -> Passage:
    before = None
    if quiz.moves:
        last = quiz.questions[len(quiz.moves) - 1]
        right, wrong = _("✅ **Question {nth} was right!**"), _("❌ **Question {nth} was wrong.**")
        verdict = say(right if quiz.right[-1] else wrong, nth=len(quiz.moves))
        before = lines(verdict, working(say, last))
    if quiz.won:
        ticks = (
            f"{'✅' if right else '❌'} {say(SUBJECTS[question.ask.subject])}"
            for question, right in zip(quiz.questions, quiz.right, strict=True)
        )
        title = say("{right} of {total} right", right=sum(quiz.right), total=len(quiz.questions))
        return Passage(title, paragraphs(before, lines(*ticks)))
    title = say("Question {nth} of {total}", nth=len(quiz.moves) + 1, total=len(quiz.questions))
    return Passage(title, paragraphs(before, asking(say, quiz.question)))


def choice_label(say: Language, question: Question, choice: Sequence[int]) -> str:
    return say("Line {nth}", nth=choice[0]) if question.ask is Ask.BROKEN_LINE else _listed(choice)


def asking(say: Language, question: Question) -> str:
    first, *rest = question.given
    match question.ask:
        case Ask.MOST_GUESSES:
            return say(
                "Binary search looks for one of **{size}** numbers. "
                "**How many guesses** can it need at most?",
                size=first,
            )
        case Ask.MOST_NUMBERS:
            return say(
                "You have **{guesses}** guesses, and must be sure to hit the number. "
                "**How many numbers** can you search at most?",
                guesses=first,
            )
        case Ask.NEXT_LOW | Ask.NEXT_HIGH | Ask.NEXT_MID:
            span, hint = _step(question)
            return say(
                "low is {low}, high is {high} and mid is {mid}. The answer is “{answer}”. "
                "**What is {name} next?**",
                low=span.low,
                high=span.high,
                mid=span.mid,
                answer=say(ANSWERS[hint]),
                name=question.ask.removeprefix("next_"),
            )
        case Ask.LOOKS:
            task = say(
                "Binary search looks for **{wanted}** in this list. Of two middle items it takes "
                "the left. **Which items does it look at?**",
                wanted=first,
            )
            return paragraphs(task, code_block(" ".join(map(str, rest))))
        case Ask.LINEAR:
            task = say.plural(
                "Binary search finds **{wanted}** here in {n} look. A linear search goes one by "
                "one from the left. **How many looks** does that need?",
                "Binary search finds **{wanted}** here in {n} looks. A linear search goes one by "
                "one from the left. **How many looks** does that need?",
                len(looks(rest, first)),
                wanted=first,
            )
            return paragraphs(task, code_block(" ".join(map(str, rest))))
        case Ask.BROKEN_LINE:
            return _broken_program(say, question)


def _broken_program(say: Language, question: Question) -> str:
    high, secret = question.given
    broken = list(Line)[question.answer]
    asked, symptom = broken_run(broken, high, secret), BUGS[broken].symptom
    if symptom is None:
        does = _("For {secret}, the copy asks {asked}.")
    elif symptom is Symptom.REPEATS:
        does = _("For {secret}, the copy asks {asked} … for ever.")
    else:
        does = _("For {secret}, the copy asks {asked}, and then just stops.")
    shown = listing(Span(1, high)).splitlines()[: max(Line)]
    return paragraphs(
        say("This program is right. In a copy, one line is wrong. **Which line?**"),
        code_block(lines(*(f"{nth} {line}" for nth, line in enumerate(shown, 1)), "…"), "python"),
        say(does, secret=secret, asked=_listed(asked)),
    )


def working(say: Language, question: Question) -> str:
    (first, *rest), answer = question.given, question.answer
    match question.ask:
        case Ask.MOST_GUESSES:
            sizes = " → ".join(say.number(first >> nth) for nth in range(answer))
            return say(
                "Each guess halves them: {sizes}. So **{n}** guesses.", sizes=sizes, n=answer
            )
        case Ask.MOST_NUMBERS:
            sizes = " → ".join(say.number(2**nth - 1) for nth in range(1, first + 1))
            return say(
                "Each guess doubles them and adds one: {sizes}. So **{n}** numbers.",
                sizes=sizes,
                n=answer,
            )
        case Ask.NEXT_LOW:
            return f"low = mid + 1 = {answer - 1} + 1 = **{answer}**"
        case Ask.NEXT_HIGH:
            return f"high = mid − 1 = {answer + 1} − 1 = **{answer}**"
        case Ask.NEXT_MID:
            span, hint = _step(question)
            left = span.after([Move(span.mid, hint)])
            return say(
                "{low} to {high} is left: ({low} + {high}) ÷ 2, rounded down, is **{mid}**.",
                low=left.low,
                high=left.high,
                mid=answer,
            )
        case Ask.LOOKS:
            return search_in_list(say, rest, first)
        case Ask.LINEAR:
            return say(
                "It looks at {items}: **{n}** looks.", items=_listed(rest[:answer]), n=answer
            )
        case Ask.BROKEN_LINE:
            line = list(Line)[answer]
            code, why = BUGS[line].code, _WHY[line]
            return f"{choice_label(say, question, [line.value])}: `{code}` {say(why)}"


def search_in_list(say: Language, items: Sequence[int], wanted: int) -> str:
    steps = [
        say("**{item}** is too small: go right.", item=item)
        if item < wanted
        else say("**{item}** is too big: go left.", item=item)
        if item > wanted
        else say("**{item}**: found!", item=item)
        for item in looks(items, wanted)
    ]
    gone = [] if wanted in items else [say("Nothing is left, so it isn't there.")]
    return " ".join(steps + gone)


def _step(question: Question) -> tuple[Span, Hint]:
    low, high, *higher = question.given
    is_higher = higher[0] if higher else question.ask is Ask.NEXT_LOW
    return Span(low, high), Hint.HIGHER if is_higher else Hint.LOWER


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))
