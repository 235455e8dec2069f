"""What `/code` says: its tasks, its findings, and the words for each symptom."""
