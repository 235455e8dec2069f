"""What every feature stands on: a call, its way in and out, buttons, cards and refusals."""
