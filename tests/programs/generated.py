"""Programs made from beginners' habits and at most one bug, so that their verdicts are known."""

from tests.programs.samples import changed, indented

# Its words for higher, lower and correct, what it says of them, and whether that is plain.
ANSWERS = [
    (("h", "l", "c"), "", True),
    (("h", "l", "c"), "(h/l/c)", True),
    (("h", "l", "c"), "Is yours higher (h), lower (l) or correct (c)?", True),
    (("l", "h", "c"), "Too high (h), too low (l) or correct (c)?", True),
    (("higher", "lower", "correct"), "", True),
    (("too low", "too high", "yes"), "", True),
    (("up", "down", "yes"), "up, down or yes?", True),
    (("+", "-", "="), "+ if yours is bigger, - if yours is smaller, = if I won", True),
    (("2", "1", "3"), "1 = too high, 2 = too low, 3 = right", True),
    ((">", "<", "="), "", False),
    (("meer", "minder", "goed"), "meer, minder, goed?", False),
]
# Each with the check that it fails first.
GUESSER_BUGS = {
    "none": (None, ()),
    "keeps the guess": ("finds", ("low = mid + 1", "low = mid", "high = mid - 1", "high = mid")),
    "steps over": ("finds", ("mid + 1", "mid + 2")),
    "stops early": ("finds", ("low <= high", "low < high")),
    "divides": ("finds", ("//", "/")),
    "swapped": (
        "listens",
        ("low = mid + 1", "X", "high = mid - 1", "low = mid + 1", "X", "high = mid - 1"),
    ),
    "misspelt": ("listens", ("high = mid", "hihg = mid")),
    "stuck": ("listens", ("mid = (low + high) // 2", "mid = middle")),
    "crash on a win": ("stops", ('"Got it:", mid', '"Got it:" + mid')),
    "no break": ("stops", ("break", "pass")),
    "creeps": ("quick", ("(low + high) // 2", "low + (high - low) // 9")),
}


def _wrapped(dice, program):
    greeting = dice.choice(["", 'name = input("Name? ")\n', 'input("Press Enter")\n'])
    return greeting + dice.choice(
        [
            program,
            f"def main():\n{indented(program)}\nmain()",
            f'while True:\n{indented(program)}\n    if input("Again? ") != "y":\n        break',
        ]
    )


def a_guesser(dice):
    """Its text, and the first check that it fails."""
    failed, bug = GUESSER_BUGS[dice.choice(["none"] * 5 + [*GUESSER_BUGS])]
    words, help, _ = dice.choice([each for each in ANSWERS if each[2] or failed != "listens"])
    low, high, intro = dice.choice(
        [
            (1, 100, ""),
            (1, 100, "Think of 1 to 100"),
            (1, 200, "Pick from 1 to 200"),
            (1, 64, "1-64"),
        ]
    )
    question = dice.choice(["Is it {mid}?", "Guess {tries}: is it {mid}?", "{mid} ({low}-{high})"])
    read = dice.choice(["{}", "{}.lower()", "{}.strip()"]).format(f'input(f"{question} {help} ")')
    higher, lower, correct = map(repr, words)
    if words[0].isdigit() and dice.random() < 0.5:
        read, (higher, lower, correct) = f"int({read})", words
    last = dice.choice([f"elif reply == {lower}", f"elif reply in [{lower}]", "else"])
    program = f"""\
print({intro!r})
low, high, tries = {low}, {high}, 0
middle = {(low + high) // 2}
while low <= high:
    mid = (low + high) // 2
    tries += 1
    reply = {read}
    if reply == {correct}:
        print("Got it:", mid)
        break
    elif reply == {higher}:
        low = mid + 1
    {last if failed != "listens" else f"elif reply == {lower}"}:
        high = mid - 1"""
    return _wrapped(dice, changed(program, *bug)), failed


# What it says to a guess too high and to one too low.
HINTS = [
    ("Too High", "Too Low"),
    ("Go lower!", "Go higher!"),
    ("My number is smaller", "My number is bigger"),
    ("Your guess is too big, try lower", "Your guess is too small, try higher"),
    ("Zu hoch!", "Zu niedrig!"),
]
GAME_BUGS = {
    "none": (None, ()),
    "swapped": ("hints", ("guess > secret", "guess < secret")),
    "one out": ("hints", ("guess > secret", "guess > secret + 1")),
    "both hints": ("hints", ("    else:\n        print(LOW)", "    print(LOW)")),
    "new secret": ("hints", ("    tries += 1", "    tries += 1\n    secret = DRAW")),
    "a limit": ("ending", ("while True", "while tries < 4")),
    "no break": ("ending", ("break", 'print("Yes!")\n        continue')),
    "one too many": ("count", ("(tries)", "(tries + 1)")),
    "no count": ("count", ("str(tries)", '"some"')),
    "four": ("verdicts", ("<= 5", "< 5")),
    "six": ("verdicts", ("<= 5", "<= 6")),
    "two at once": ("verdicts", ("elif tries <=", "if tries <=")),
    "none at six": ("verdicts", ("else:\n    print(SLOW)", "elif tries > 6:\n    print(SLOW)")),
    "never lucky": ("verdicts", ("tries == 1", "tries == 0")),
}


def a_game(dice):
    failed, bug = GAME_BUGS[dice.choice(["none"] * 6 + [*GAME_BUGS])]
    draw, intro = dice.choice(
        [
            ("random.randint(0, 99)", "From 1 to 99"),
            ("random.randrange(100)", ""),
            ("random.randint(1, 20)", "Between 1 and 20"),
            ("random.choice(range(1, 101))", "1-100"),
        ]
    )
    program = f"""\
print({intro!r})
secret = DRAW
tries = 0
while True:
    guess = int(input({dice.choice(['"Guess: "', 'f"Guess {tries + 1}: "', ""])}))
    tries += 1
    {dice.choice(["pass", 'print("Attempt", tries)'])}
    if guess == secret:
        break
    if guess > secret:
        print(HIGH)
    else:
        print(LOW)
print({dice.choice(['"Tries: " + str(tries)', 'f"{secret} it is, in " + str(tries) + " goes"'])})
if tries == 1:
    print(LUCKY)
elif tries <= 5:
    print(GOOD)
else:
    print(SLOW)
{dice.choice(["pass", 'print("Bye!")', 'print("A record!" if tries < 4 else "")'])}"""
    messages = dice.choice(
        [("That was lucky!", "Good Job.", "Not very impressive."), ("Wow", "Nice one", "Slow one")]
    )
    program = changed(program, *bug).replace("DRAW", draw)
    texts = *dice.choice(HINTS), *messages
    for name, text in zip(("HIGH", "LOW", "LUCKY", "GOOD", "SLOW"), texts, strict=True):
        program = program.replace(f"({name})", f"({text!r})")
    return "import random\n" + _wrapped(dice, program), failed
