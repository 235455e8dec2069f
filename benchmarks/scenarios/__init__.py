"""Each scenario takes an empty folder and a size, and most return figures that a test can count."""
