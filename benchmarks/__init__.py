"""Real bot processes against a stand-in for Discord on loopback: speed, and faults."""
