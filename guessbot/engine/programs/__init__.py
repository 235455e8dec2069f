"""Judging a student's program by playing it. `judge.judge` is the way in.

The judge is a player. It sees only what the program prints, and decides what to type next. A
verdict must hold under every reading that fits what was printed, or else the judge can't tell.
"""
