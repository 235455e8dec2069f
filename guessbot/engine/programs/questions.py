"""Finding the guess in a guesser's question, and whether it understands the answers."""

from dataclasses import dataclass

from guessbot.engine.programs.printed import Number, numbers, shape, tail
from guessbot.engine.programs.runs import Run, Screen
from guessbot.engine.programs.tasks import Words
from guessbot.engine.span import Hint, Span

_NONSENSE = "zqzq"


@dataclass(frozen=True, slots=True)
class Questions:
    """How one program asks, learnt by giving each of the three answers to its first question."""

    first: Run
    words: Words
    span: Span
    place: int  # Of the guess among a screen's numbers, counting back from -1.
    tails: frozenset[str]  # What it prints after a guess.

    @classmethod
    def learn(cls, first: Run, words: Words, span: Span) -> "Questions":
        answered = (first.reply(word).screen for word in (words.higher, words.lower))
        later = [each.printed for each in answered if each.waiting and numbers(each.printed)]
        opening = numbers(first.screen.printed)
        # Fixed text ("1 for higher") never changes, and a count of tries changes alike for both.
        places = (
            _changing(later)
            or _changing([first.screen.printed, *later[:1]])
            or range(-1, -len(opening) - 1, -1)
        )
        # Of a guess and the bounds printed beside it, the guess starts nearest the middle.
        place = min(
            places, key=lambda n: off_middle(opening[n], span) if -n <= len(opening) else span.size
        )
        tails = (tail(text, place) for text in later or [first.screen.printed])
        return cls(first, words, span, place, frozenset(each for each in tails if each is not None))

    def asked(self, screen: Screen) -> Number | None:
        """The guess, if this is the program's usual question."""
        if screen.waiting and tail(screen.printed, self.place) in self.tails:
            return numbers(screen.printed)[self.place]
        return nearest_middle(screen, self.span) if screen == self.first.screen else None

    def guess(self, screen: Screen, left: Span) -> Number | None:
        """It may also ask in other words, or announce the only number that is left."""
        usual = self.asked(screen)
        if usual is not None or screen.trouble or not (screen.waiting or left.size == 1):
            return usual
        said = numbers(screen.printed)
        named = {number for number in said if left.low <= number <= left.high}
        if len(named) > 1:  # Only the one in the usual place can be trusted.
            named &= set(said[self.place :][:1])
        return min(named, default=None)

    def after(self, hint: Hint) -> Screen:
        return self.first.reply(self.words.of(hint)).screen

    def offers_another_game(self, screen: Screen) -> bool:
        won = self.after(Hint.CORRECT)
        return won.waiting and shape(won.last_line) == shape(screen.last_line)

    def goes_the_wrong_way(self) -> bool:
        first, up, down = map(self.asked, (self.first.screen, *map(self.after, list(Hint)[:2])))
        return first is not None and up is not None and down is not None and up < first < down

    def ignores(self, hint: Hint) -> bool:
        """Whether it takes this word as it takes nonsense, and not because it ends in `else`."""
        word, screen = self.words.of(hint), self.after(hint)
        if screen.own_fault:
            return False
        other = self.first.reply(_NONSENSE).screen
        echoed = other.printed.lower().replace(_NONSENSE, word.lower())
        if (echoed, other.trouble) != (screen.printed.lower(), screen.trouble):
            return False
        if screen.trouble:
            return True
        if hint is Hint.CORRECT:
            return self.asked(screen) is not None
        unmoved = None, self.asked(self.first.screen), self.asked(self.after(hint.opposite))
        return self.asked(screen) in unmoved


def off_middle(number: Number, span: Span) -> float:
    return abs(float(number) - span.mid)


def nearest_middle(screen: Screen, span: Span) -> Number | None:
    return min(reversed(numbers(screen.printed)), key=lambda n: off_middle(n, span), default=None)


def takes_answers(run: Run, words: Words) -> bool:
    """Whether the three answers lead different ways, as they don't when it asks for a name."""
    if run.reply(words.higher).screen.overran:  # Trying the others would take as long again.
        return True
    screens = (run.reply(word).screen for word in words)
    return len({(each.waiting, each.trouble, *numbers(each.printed)) for each in screens}) > 1


def _changing(texts: list[str]) -> list[int]:
    columns = zip(*(reversed(numbers(text)) for text in texts), strict=False)
    return [-nth for nth, column in enumerate(columns, 1) if len(set(column)) > 1]
