"""The rules. A state and a move go in, and the next state comes out.

States never change, and nothing here reads a clock, rolls a die or prints.
"""
