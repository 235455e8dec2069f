"""What beginners use and the sandbox lacks, or would leave to chance.

Its own modules can't be changed, so a program's uses of them are renamed, each on its own line.
"""

import re

TYPED = "\x1e"  # Printed wherever a reply was typed, to tell one screen from the next.

# These run in the sandbox, before the program. There, `_typed` holds the replies that are known
# already, and `_wait` and `_drew` are calls to the host.
_ALWAYS = f"""\
def input(*prompt):
    if len(prompt) > 1:
        raise TypeError(f"input expected at most 1 argument, got {{len(prompt)}}")
    print(*prompt, end="")
    reply = _typed.pop() if _typed else _wait()
    print(end={TYPED!r})
    return reply
def exit(code=None):
    print(end=code if type(code) is str else "")
    raise SystemExit
quit = exit
EOFError = IOError = OSError
"""
_IF_USED = """\
import random as _random
_seconds = [0.0]
def _clock():
    _seconds[0] += 0.1
    return _seconds[0]
def _nothing(*arguments):
    return 0
def _write(text):
    print(end=text)
def _readline():
    return input() + "\\n"
def _draw(low, high, by_chance):
    return _drew(low, high, len(_typed)) if _chosen else by_chance
def _randint(a, b):
    return _draw(a, b, _random.randint(a, b))
def _randrange(start, stop=None, step=1):
    if stop is None:
        start, stop = 0, start
    number = _random.randrange(start, stop, step)
    return _draw(start, stop - 1, number) if step == 1 else number
def _choice(seq):
    item = _random.choice(seq)
    if type(item) is int and list(seq) == list(range(seq[0], seq[0] + len(seq))):
        return _draw(seq[0], seq[-1], item)
    return seq[0] if _chosen else item
"""
_STAND_INS = {
    "random": {"randint": "_randint", "randrange": "_randrange", "choice": "_choice"},
    "secrets": {"randbelow": "_randrange", "choice": "_choice"},
    "sys": {"exit": "_exit", "stdin.readline": "_readline"}
    | {"stdout.write": "_write", "stdout.flush": "_nothing"},
    "os": {"system": "_nothing", "_exit": "_exit"},
    "time": {"time": "_clock", "monotonic": "_clock", "perf_counter": "_clock"},
}
_IMPORT = re.compile(r"(?:^|(?<=[;:]))( *)(?:from +(\w+) +)?import +([\w*][\w*., ]*)", re.MULTILINE)


def prepared(source: str) -> tuple[str, int]:
    """The text to run, and how many lines come before the program's first."""
    modules: dict[str, str] = {}

    def imported(statement: re.Match[str]) -> str:
        indent, origin, names = statement.groups()
        pairs = [(words[0], words[-1]) for name in names.split(",") if (words := name.split())]
        if origin is None:
            modules.update({alias: name for name, alias in pairs if name in _STAND_INS})
            return re.sub(r"\bsecrets\b( +as\b)?", _as_random, statement[0])
        if origin not in _STAND_INS:
            return statement[0]
        return indent + "; ".join(_from_import(origin, name, alias) for name, alias in pairs)

    def used(name: re.Match[str]) -> str:
        return _STAND_INS.get(modules.get(name[1], ""), {}).get(name[2], name[0])

    text = _IMPORT.sub(imported, source)
    text = re.sub(r"(?<![\w.])(\w+)\.((?:std(?:in|out)\.)?\w+)", used, text)
    before = _ALWAYS + (_IF_USED + "_exit = exit\n" if text != source else "")
    # Ending on a statement keeps the value of the program's last line from being sent to us.
    return f"{before}{text}\npass", before.count("\n")


def _as_random(secrets: re.Match[str]) -> str:
    return "random as" if secrets[1] else "random as secrets"


def _from_import(module: str, name: str, alias: str) -> str:
    stand_ins = _STAND_INS[module]
    if name == "*":
        ours = (f"{each} = {ours}" for each, ours in stand_ins.items() if each.isalpha())
        return "; ".join([f"from {module} import *", *ours])
    if name in stand_ins:
        return f"{alias} = {stand_ins[name]}"
    return f"from {module} import {name} as {alias}"
