import io
import os
import subprocess
import sys

import pytest

from benchmarks.processes import BOT
from guessbot import __version__
from guessbot.cli import main


@pytest.fixture
def terminal(monkeypatch, capsys, tmp_path):
    def run(*arguments, typed="", code=0):
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        assert main(arguments) == code
        assert list(tmp_path.iterdir()) == []
        return "".join(capsys.readouterr())

    return run


def test_playing(terminal, draws):
    draws.append(8)
    screen = terminal("play", "--low", "0", "--high", "99", typed="35\n35\n7.5\n15\n10\n5\n7\n8\n")
    assert "Too High!\nYou guessed 35." in screen
    assert "already tried" in screen and "“7.5” is not a whole number" in screen
    assert "5 → 7 → 8\nNot very impressive." in screen


def test_the_end_of_input_ends_a_game_cleanly(terminal, draws):
    assert "My number was -1,000." in terminal("play", "--low", "-1,000")
    assert "Is your number 75?" in terminal("think", typed="h")


def test_thinking_with_a_slip_and_an_undo(terminal):
    screen = terminal("think", "--high", "3", typed="what\nHigher\nh\nu\nc\n")
    assert "Type h (higher)" in screen and "inconsistent" in screen
    assert "Yay! I guessed your number!\nIt was 3, and I needed 2 guesses." in screen


def test_watching(terminal):
    assert " 72    74   73  correct\n" in terminal("watch", "--secret", "73")
    assert "Worst case: 7 guesses. Mean: 5.8." in terminal("watch", "--all")
    billion = terminal("watch", "--all", "--high", "1,000,000,000")
    assert "Worst case: 30 guesses. Mean: 28.93." in billion and "463,129,089" in billion


def test_bad_arguments_name_their_cause(terminal):
    assert "outside the range" in terminal("watch", "--secret", "101", code=2)
    assert "two numbers or more" in terminal("play", "--low", "500", code=2)


def test_help_and_version(capsys):
    for flag, words in [("--help", "copy-db"), ("--version", __version__)]:
        with pytest.raises(SystemExit, match="0"):
            main([flag])
        assert words in capsys.readouterr().out


def test_a_pipe_in_an_old_windows_code_page():
    command = [sys.executable, BOT, "play", "--high", "1000000000000"]
    ran = subprocess.run(
        command,
        input=b"\x81\n5\n",
        capture_output=True,
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert (ran.returncode, ran.stderr) == (0, b"") and b"Too Low!" in ran.stdout
