"""Discord: the client, the one place that answers, and each feature's commands and cards."""
