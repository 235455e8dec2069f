"""Programs that players write."""
