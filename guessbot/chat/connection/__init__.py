"""The line to Discord: its clock, its limits and its logins. No feature imports it."""
