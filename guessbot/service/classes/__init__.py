"""Class rounds, for the teacher and for the students."""
