"""Fights, for every game: their rules, targets and defences, and how one is likely to end."""
