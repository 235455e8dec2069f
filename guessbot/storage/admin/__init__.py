"""Opening, checking, upgrading, copying and restoring a whole database."""
