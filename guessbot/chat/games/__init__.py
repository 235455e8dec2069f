"""The cards, controls, presses and review that games of every mode share."""
