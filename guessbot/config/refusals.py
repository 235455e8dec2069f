"""Why the bot will not start as it is set up."""


class BadSetting(Exception):
    """The message tells the host what to change. It never repeats a secret."""
