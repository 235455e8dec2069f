"""An event's life: opening, deadlines, boards and ending."""
