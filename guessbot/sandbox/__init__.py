"""The only place that runs a student's code, which it does in pydantic-monty's workers.

A worker is a process with no files, network or environment. Nothing here logs a program.
"""
