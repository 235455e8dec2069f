"""Chores for the project's maintainers."""
