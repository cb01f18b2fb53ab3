"""The table page itself, which puts the other features' parts together."""
