"""What a player can do. Each function is one transaction: load, apply the rules, save."""
