"""Messages that people type, in a DM or in a racing channel."""
