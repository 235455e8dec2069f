"""Finding the guess in a guesser's question."""

from dataclasses import dataclass
from math import inf

from guessbot.engine.bugs import Symptom
from guessbot.engine.programs.printed import Number, numbers, shape, tail
from guessbot.engine.programs.runs import Run, Screen
from guessbot.engine.programs.tasks import Words
from guessbot.engine.span import Span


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
        opening, said = numbers(first.screen.printed), [numbers(text) for text in later]

        def unlikelihood(place: int) -> tuple[bool, bool, bool, float]:
            if -place > len(opening):
                return len({each[place] for each in said}) < 2, True, True, inf
            steps = [each[place] - opening[place] for each in said]
            # Fixed text never changes, a bound stays after one answer, and a count steps alike.
            is_steered = len(set(steps)) > 1 and all(steps)
            jumps = not any(-1 <= step <= 1 for step in steps)
            is_a_word = str(opening[place]) in words and not any(steps)
            return not is_steered, not jumps, is_a_word, off_middle(opening[place], span)

        shown = min((len(each) for each in said), default=len(opening))
        place = min(range(-1, -shown - 1, -1), key=unlikelihood, default=-1)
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

    def why_no_guess(self, screen: Screen) -> Symptom:
        """If it waits, it may be offering another game, as it does after a win."""
        won = self.first.reply(self.words.correct).screen
        if screen.waiting and not (won.waiting and shape(won.last_line) == shape(screen.last_line)):
            return Symptom.NOT_FOLLOWED
        return screen.trouble or Symptom.STOPS_SHORT


def off_middle(number: Number, span: Span) -> float:
    return abs(float(number) - span.mid)


def nearest_middle(screen: Screen, span: Span) -> Number | None:
    return min(reversed(numbers(screen.printed)), key=lambda n: off_middle(n, span), default=None)
