"""Databases that earlier releases wrote, each beside the buttons that it had posted.

They are never changed or removed: every later release must open them and play on.
"""
