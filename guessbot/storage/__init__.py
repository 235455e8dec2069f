"""Tables, queries and transactions. The database is the bot's only state.

Queries are plain synchronous functions that take a connection. Times are seconds since 1970.
"""
