"""Races: one secret for the whole channel."""
