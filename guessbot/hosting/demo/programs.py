"""What the classmates hand in. The first is right, and each of the others has a bug of its own."""

from guessbot.engine.programs.tasks import Assignment, Task
from guessbot.wording.watching import listing

GAME = """\
import random
secret = random.randint({low}, {high})
count = 1
guess = int(input("Guess my number: "))
while guess != secret:
    print("Too High" if guess > secret else "Too Low")
    guess = int(input("Try again: "))
    count += 1
print("Guesses:", count)
print("Lucky!" if count == 1 else "Good job" if count <= 5 else "Keep practising")
"""
SLIPS = {
    Task.GUESSER: [("mid + 1", "mid"), ("<=", "<"), ("//", "/"), ('f"{mid}? "', 'mid + "? "')],
    Task.GAME: [
        ("count = 1\n", "count = 0\n"),
        ("guess > secret", "guess < secret"),
        ("randint", "randrange"),
        ('int(input("Try again: "))', 'input("Try again: ")'),
    ],
}


def handed_in(asked: Assignment, nth: int) -> str:
    span = asked.secrets
    is_guesser = asked.task is Task.GUESSER
    right = listing(span) if is_guesser else GAME.format(low=span.low, high=span.high)
    return right.replace(*SLIPS[asked.task][nth - 1]) if nth else right
