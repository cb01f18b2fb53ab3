"""Taking pictures and files in, within each player's limits."""
