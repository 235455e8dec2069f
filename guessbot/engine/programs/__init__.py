"""Judging a student's program by playing it. `judge.judge` is the way in.

The judge is a player. It sees only what the program prints, and decides what to type next. Where
it can't tell whether the program or its own reading is at fault, it says so and blames nobody.
"""
