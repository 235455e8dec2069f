"""What the games say, and how typed text is read. It knows nothing of Discord or the database."""
