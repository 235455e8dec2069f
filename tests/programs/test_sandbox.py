import ast
import asyncio
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import guessbot
from guessbot.cli import main
from guessbot.engine.bugs import Symptom
from guessbot.engine.programs import limits
from guessbot.engine.programs.findings import Ruling
from guessbot.engine.programs.runs import Screen
from guessbot.engine.programs.tasks import Assignment, Task
from guessbot.engine.refusals import Refused
from guessbot.sandbox import pool
from guessbot.sandbox.reading import parsed
from guessbot.sandbox.worker import Worker
from tests.programs.samples import AT_RANDOM, GAME, GUESSER, changed, game, guesser, indented

PACKAGE = Path(guessbot.__file__).parent
ASKED = Assignment(Task.GUESSER)
PAST_A_LIMIT = {
    "while True: pass": {Symptom.ENDLESS_LOOP},
    "while True:\n    try:\n        while True: pass\n    except: pass": {Symptom.ENDLESS_LOOP},
    "while True: print('Too High ' * 9)": {Symptom.ENDLESS_PRINTING},
    "print('x' * 10**6)": {Symptom.ENDLESS_PRINTING},
    "big = [0] * 10**9": {Symptom.TOO_MUCH_MEMORY},
    "big = 9**9**9": {Symptom.TOO_MUCH_MEMORY},
    "n = 9\nwhile True: n *= n": {Symptom.ENDLESS_LOOP, Symptom.TOO_MUCH_MEMORY},
    "def down(): down()\ndown()": {Symptom.CRASH},
}


def workers():
    return [child for child in psutil.Process().children() if child.name().startswith("monty")]


@pytest.mark.parametrize("judged", [guesser, game])
@pytest.mark.parametrize("program", PAST_A_LIMIT)
def test_a_program_is_stopped_at_its_limits(judged, program):
    findings = judged(program)
    assert findings.symptom in PAST_A_LIMIT[program] and findings.mark == 0


def test_a_guesser_that_hangs_in_many_games_is_not_played_in_all():
    findings = guesser(changed(GUESSER, "    reply =", "    while low == high: pass\n    reply ="))
    assert findings.symptom is Symptom.ENDLESS_LOOP and findings.untried > 80


@pytest.mark.parametrize(
    ("judged", "program", "line"),
    [
        (guesser, GUESSER, 'if reply == "h":'),
        (game, GAME, "count += 1"),
        (game, GAME, 'print("Too Low")'),
        (game, GAME, "break"),
    ],
)
def test_a_hang_is_waited_for_only_a_few_times(monkeypatch, judged, program, line):
    screen_after, screens = Worker.screen_after, []
    monkeypatch.setattr(
        Worker, "screen_after", lambda *given: screens.append(screen_after(*given)) or screens[-1]
    )
    indent = next(each for each in program.splitlines() if line in each).removesuffix(line)
    findings = judged(changed(program, line, f"big = [0] * 10**9\n{indent}{line}"))
    assert findings.symptom is Symptom.TOO_MUCH_MEMORY
    assert sum(screen.overran for screen in screens) <= 8


def test_a_game_that_never_reads_again():
    ask = 'guess = int(input("Your guess: "))\n'
    findings = game(changed(GAME, f"while True:\n    {ask}", f"{ask}while True:\n"))
    assert findings.symptom is Symptom.ENDLESS_PRINTING


@pytest.mark.parametrize(
    "deep", ["-" * 9000 + "1", "(" * 9000 + ")" * 9000, "1" + "+1" * 9000, "a" + ".a" * 9000]
)
def test_deep_nesting_harms_nothing(deep):
    assert guesser(deep).symptom in (Symptom.SYNTAX_ERROR, Symptom.UNSUPPORTED)


def test_nested_finally_blocks_are_compiled_only_in_the_sandbox():
    """Each doubles the code, so the bot's own Python would need gigabytes."""
    nested = "".join(f"{' ' * n}try: pass\n{' ' * n}finally:\n" for n in range(19))
    assert isinstance(parsed(f"global x\n{nested}{' ' * 19}pass"), ast.Module)


def test_a_vast_last_value_stays_in_the_worker():
    assert guesser("x = [1]\nfor _ in range(60): x = [x, x]\nx").symptom is Symptom.SILENT


def test_all_the_games_together_have_a_limit(monkeypatch):
    monkeypatch.setattr(limits, "MOST_SECONDS", -1)
    assert guesser(GUESSER).symptom is Symptom.OUT_OF_TIME


def on_the_third_reply(monkeypatch, act, times=1000):
    screen_after, left = Worker.screen_after, iter(range(times))

    def interrupted(self, typed, secret):
        if len(typed) == 3 and next(left, None) is not None:
            act(*workers())
        return screen_after(self, typed, secret)

    monkeypatch.setattr(Worker, "screen_after", interrupted)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stop_signal_costs_no_mark(monkeypatch, stop):
    def stopped(worker):
        worker.send_signal(stop)
        psutil.wait_procs([worker], 0.1)

    on_the_third_reply(monkeypatch, stopped, times=1)
    assert guesser(GUESSER).mark == 100


def test_nor_does_a_host_that_runs_out_the_wall_clock(monkeypatch):
    readings = iter([0, 0, 0])
    monkeypatch.setattr("guessbot.sandbox.worker.monotonic", lambda: next(readings, 60))
    assert guesser(GUESSER).mark == 100


def test_without_processor_time_a_hang_must_happen_twice(monkeypatch):
    stalls, once = [Screen("", trouble=Symptom.ENDLESS_LOOP)], Worker._screen_after
    monkeypatch.setattr("guessbot.sandbox.worker._BY_PROCESSOR_TIME", False)
    monkeypatch.setattr(Worker, "_screen_after", lambda *a: stalls.pop() if stalls else once(*a))
    assert guesser(GUESSER).mark == 100


def test_a_program_has_16_mb():
    assert guesser(f"big = 'x' * 12_000_000\n{GUESSER}").mark == 100
    assert guesser(f"big = 'x' * 20_000_000\n{GUESSER}").symptom is Symptom.TOO_MUCH_MEMORY


@pytest.mark.parametrize(("high", "judged"), [("10**15", True), ("10**15 + 1", False)])
def test_a_draw_has_the_bounds_of_any_range(high, judged):
    findings = game(changed(GAME, "(0, 99)", f"(0, {high})", " from 0 to 99", ""))
    assert (findings.ruling is Ruling.PASSED) == judged


@pytest.mark.parametrize("worker", ["missing", "blocked"])
def test_a_worker_that_cannot_start_is_named_at_a_prompt(monkeypatch, tmp_path, capsys, worker):
    (tmp_path / "blocked").touch()
    (program := tmp_path / "mine.py").write_text(GUESSER)
    monkeypatch.setenv("MONTY_BIN", str(tmp_path / worker))
    assert main(["code", "guesser", str(program)]) == 2
    said = capsys.readouterr().err
    assert "sandbox does not start" in said and str(tmp_path / worker) in said


def test_a_killed_worker_is_nobodys_failure(monkeypatch):
    on_the_third_reply(
        monkeypatch, lambda worker: (worker.kill(), psutil.wait_procs([worker], 0.1))
    )
    findings = guesser(GUESSER)
    assert (findings.ruling, findings.symptom) == (Ruling.NOT_JUDGED, Symptom.SANDBOX_STOPPED)


def test_a_worker_that_a_busy_host_keeps_waiting_is_nobodys_failure(monkeypatch):
    monkeypatch.setattr("guessbot.sandbox.worker._PATIENCE", 0.5)
    on_the_third_reply(monkeypatch, lambda worker: worker.suspend())
    assert guesser(GUESSER).symptom is Symptom.SANDBOX_STOPPED


def test_a_worker_has_no_environment_and_goes_when_it_is_done(monkeypatch):
    seen = []
    monkeypatch.setenv("DISCORD_TOKEN", "not for programs")
    on_the_third_reply(monkeypatch, lambda worker: seen.append((worker, worker.environ())))
    assert guesser(GUESSER).mark == 100
    assert seen and not any(environment for _worker, environment in seen)
    assert psutil.wait_procs([seen[0][0]], 5)[1] == []


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("import numpy", "numpy"),
        ("from string import digits", "string"),
        ("open('scores.txt')", "open"),
        ("import os; os.getenv('HOME')", "getenv"),
        ("x = [1]; del x[0]", "del"),
        ("class Cheat(Exception): pass", "Exception"),
        ("callable(1)", "callable"),
        ("print.__doc__", "__doc__"),
        ("reversed(range(10**12))", "reversed"),
        ("'a'.translate({})", "translate"),
        ("import sys; sys.setrecursionlimit(99)", "setrecursionlimit"),
    ],
)
def test_what_the_sandbox_lacks_is_named_and_is_no_failure(line, named):
    findings = guesser(f"# mine\n{line}\n{GUESSER}")
    assert (findings.ruling, findings.symptom) == (Ruling.NOT_JUDGED, Symptom.UNSUPPORTED)
    assert findings.error.line == 2 and named in findings.error.code[-1]


@pytest.mark.parametrize(
    ("program", "line", "message"),
    [
        (changed(GUESSER, "<= high:", "<= high"), 2, "SyntaxError: expected ':'"),
        (" x = 1\ny = 2", 1, "IndentationError: unexpected indent"),
        ("def f():\n    x = 1\n    global x", 3, "assigned to before global"),
        ("x = 1\nbreak", 2, "SyntaxError: 'break' outside loop"),
        ("import random\nrandom.radint(1, 9)", 2, "no attribute 'radint'"),
        ("x = 1\ninput('Is it', x)", 2, "TypeError: input expected at most 1 argument, got 2"),
        ("x = 1\nprnt(x)", 2, "NameError: name 'prnt' is not defined"),
        ("try:\n    1 / 0\nexcept ValueError:\n    pass", None, "ZeroDivisionError"),
        (f"def f():\n{indented('x = 1')}\n    x / 0\nf()", 3, "ZeroDivisionError"),
    ],
)
def test_an_error_has_its_line_and_pythons_words(program, line, message):
    findings = guesser(program)
    assert findings.ruling is Ruling.FAILED
    assert findings.error.line == line and message in findings.error.message


@pytest.mark.parametrize("seeding", ["", "random.seed()", "random.seed(time.time())"])
def test_equal_programs_get_equal_results(seeding):
    program = changed(AT_RANDOM, "import random", f"import random, time\n{seeding}")
    assert guesser(program) == guesser(program) != guesser(GUESSER)


def test_nothing_of_a_program_is_logged_or_printed(capfd, caplog):
    caplog.set_level("DEBUG")
    script = (
        "from tests.programs.samples import guesser\n"
        r"""print(guesser('print("\\d mine")\n1if 1 else 2\nif').symptom)"""
    )
    done = subprocess.run(
        [sys.executable, "-Wdefault", "-c", script], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("syntax_error\n", "")
    guesser("import sys\nprint('mine', file=sys.stderr)\nprint('mine')\n1 / 0")
    assert capfd.readouterr() == ("", "") and not caplog.records


async def test_a_class_at_once_and_one_run_each(monkeypatch):
    monkeypatch.setattr(pool, "MOST_WAITING", 6)
    programs = pool.Pool()
    sources = ["while True: pass", *[GUESSER] * 5]

    async def judge(person, source, asked):
        with programs.place_for(person):
            return await programs.judge(source, asked)

    runs = [asyncio.create_task(judge(n, text, ASKED)) for n, text in enumerate(sources)]
    await asyncio.sleep(0)
    with pytest.raises(Refused, match="still running"):
        await judge(0, GUESSER, ASKED)
    with pytest.raises(Refused, match="Too many"):
        await judge(6, GUESSER, ASKED)
    assert [findings.mark for findings in await asyncio.gather(*runs)] == [0, *[100] * 5]
    assert (await judge(0, GUESSER, ASKED)).mark == 100
    programs.close()


def test_the_sandbox_is_not_loaded_until_it_is_needed():
    script = (
        "import sys, guessbot.terminal.programs, guessbot.sandbox.pool as p; p.Pool()\n"
        "print('pydantic_monty' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


RUNS_CODE = ("exec", "eval", "compile", "__import__")
STARTS_PROCESSES = (
    *("subprocess", "multiprocessing", "pty", "runpy", "code", "codeop", "ctypes"),
    *("os.system", "os.popen", "os.fork", "os.exec", "os.spawn", "os.posix_spawn"),
    *("asyncio.create_subprocess", "asyncio.subprocess", "concurrent.futures.ProcessPool"),
)


def ways_to_run_code(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Name(name) if name in RUNS_CODE:
                yield name
                continue
            case ast.Import(names):
                used = [alias.name for alias in names]
            case ast.ImportFrom(module, names):
                used = [f"{module}.{alias.name}" for alias in names]
            case ast.Attribute(ast.Name("os" | "asyncio" as module), name):
                used = [f"{module}.{name}"]
            case _:
                continue
        for name in used:
            if name.startswith("pydantic_monty"):
                yield "pydantic_monty"
            elif any(
                name.startswith(w) if "." in w else name.split(".")[0] == w
                for w in STARTS_PROCESSES
            ):
                yield name


def test_only_the_sandbox_runs_code():
    found = {
        (path.relative_to(PACKAGE).as_posix(), way)
        for path in PACKAGE.rglob("*.py")
        for way in ways_to_run_code(path.read_text(encoding="utf-8"))
    }
    assert found == {("sandbox/worker.py", "pydantic_monty")}


@pytest.mark.parametrize(
    "source", ["exec(x)", "f = eval", "import subprocess", "from os import system", "os.execv(x)"]
)
def test_that_check_sees_each_way(source):
    assert list(ways_to_run_code(source))
