"""Programs as beginners write them, and a short way to judge one."""

from guessbot.engine.programs.tasks import Task, assign
from guessbot.engine.span import DEFAULT_SPAN
from guessbot.sandbox.pool import judge_source
from guessbot.sandbox.source import read_paste
from guessbot.wording.watching import listing

GUESSER = listing(DEFAULT_SPAN)
GAME = """\
import random
secret = random.randint(0, 99)
print("I have a number from 0 to 99.")
count = 0
while True:
    guess = int(input("Your guess: "))
    count += 1
    if guess > secret:
        print("Too High")
    elif guess < secret:
        print("Too Low")
    else:
        break
print("Guesses:", count)
if count == 1:
    print("Lucky!")
elif count <= 5:
    print("Good job")
else:
    print("Keep practising")"""


def changed(program, *changes):
    """With each first text of a pair replaced by the second."""
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in program, old
        program = program.replace(old, new)
    return program


def indented(program):
    return "\n".join(f"    {line}" for line in program.splitlines())


def guesser(program, **options):
    return judge_source(read_paste(program), assign(Task.GUESSER, **options))


def game(program, **options):
    return judge_source(read_paste(program), assign(Task.GAME, **options))


def failed_checks(findings):
    return [check for check, state in findings.checks.items() if state == "failed"]


LOW_IS_MID = changed(GUESSER, "mid + 1", "mid", "mid - 1", "mid")
SWAPPED = changed(GUESSER, '== "h"', '== "x"', '== "l"', '== "h"', '== "x"', '== "l"')
COUNTS_UP = """\
for n in range(1, 101):
    if input(f"Is it {n}? ") == "c":
        break"""
AT_RANDOM = "import random\n" + changed(GUESSER, "(low + high) // 2", "random.randint(low, high)")
