"""Races, giveaways and duels."""
